//! The picture or text with its grid, and the board that was read from it.

use sokoscope_core::level::{Cell, Direction};
use sokoscope_pictures::{Grid, Key, Label, Quad, Reading};
use web_sys::Element;
use yew::prelude::*;

use super::state::{Event, State};
use crate::components::Zoom;

/// What a figure shows: its left, top, width and height.
pub type Frame = [f32; 4];

/// How much shows around a board, in cells.
const MARGIN: f32 = 1.0 / 3.0;

pub struct Photo<'a> {
    pub address: &'a AttrValue,
    pub size: [u32; 2],
}

impl Photo<'_> {
    pub fn image(&self) -> Html {
        let [width, height] = self.size.map(|side| side.to_string());
        html! { <image href={self.address} {width} {height} preserveAspectRatio="none" /> }
    }
}

/// What was read.
pub enum Original<'a> {
    Photo(&'a Photo<'a>),
    Text(&'a Key),
}

/// The least frame that holds `quad`.
fn frame(Quad(corners): Quad) -> Frame {
    let Quad([start, _, end, _]) = Quad::holding(corners).unwrap_or(Quad(corners));
    [start[0], start[1], end[0] - start[0], end[1] - start[1]]
}

pub fn words(numbers: &[f32]) -> String {
    let words: Vec<String> = numbers
        .iter()
        .map(|number| ((number * 100.0).round() as i32).to_string() + "e-2")
        .collect();
    words.join(" ")
}

/// Where in the picture a pointer is.
pub fn point(event: &MouseEvent, [x, y, width, height]: Frame) -> [f32; 2] {
    let svg = event
        .target_unchecked_into::<Element>()
        .closest("svg")
        .ok()
        .flatten();
    svg.map_or([x, y], |svg| {
        let area = svg.get_bounding_client_rect();
        let across = (f64::from(event.client_x()) - area.left()) / area.width();
        let down = (f64::from(event.client_y()) - area.top()) / area.height();
        [x + width * across as f32, y + height * down as f32]
    })
}

/// The lines that part `outline` into columns and rows.
pub fn lines(outline: &Quad, counts: [usize; 2]) -> String {
    let line = |axis: usize, at: usize| {
        let mut ends = [[0.0; 2], [1.0; 2]];
        (ends.iter_mut()).for_each(|end| end[axis] = at as f32 / counts[axis] as f32);
        format!("M{}", words(ends.map(|end| outline.at(end)).as_flattened()))
    };
    (0..2)
        .flat_map(|axis| (0..=counts[axis]).map(move |at| line(axis, at)))
        .collect()
}

pub fn path(class: &'static str, d: String) -> Html {
    html! { <path {class} {d} /> }
}

/// The cells of `grid` for which `is_drawn` holds, when it fills `outline`.
fn squares(
    class: &'static str,
    (grid, outline): (&Grid, &Quad),
    is_drawn: &dyn Fn(usize) -> bool,
) -> Html {
    let share = |[x, y]: [usize; 2]| {
        [
            x as f32 / grid.columns.count as f32,
            y as f32 / grid.rows.count as f32,
        ]
    };
    let square = |cell: usize| {
        let place = grid.place(cell);
        let Quad(corners) = outline.part(share(place), share(place.map(|at| at + 1)));
        format!("M{}z", words(corners.as_flattened()))
    };
    path(
        class,
        (0..grid.size())
            .filter(|&cell| is_drawn(cell))
            .map(square)
            .collect(),
    )
}

pub fn arrow(event: &KeyboardEvent) -> Option<Direction> {
    let key = event.key();
    let way = key.strip_prefix("Arrow")?;
    Direction::from_letter(way.chars().next()?)
}

/// What stands for `label` in a cell of size 1.
pub fn sprite(label: Label, [x, y]: [usize; 2]) -> Html {
    let href = match label {
        Label::Wall | Label::Floor => return Html::default(),
        Label::Goal => "#sprite-goal",
        Label::Box => "#sprite-box",
        Label::BoxOnGoal => "#sprite-packed",
        Label::Player => "#sprite-player",
        Label::PlayerOnGoal => "#sprite-player-on-goal",
    };
    html! { <use {href} x={x.to_string()} y={y.to_string()} /> }
}

/// A box of the right shape for `frame`, around `svg`.
pub fn figure([.., width, height]: Frame, svg: Html) -> Html {
    html! { <div class="figure" style={format!("--shape: {}", words(&[width / height]))}><Zoom>{svg}</Zoom></div> }
}

/// The original and the reading, side by side.
pub fn comparison(
    state: &State,
    reading: &Reading,
    original: Original,
    send: &Callback<Event>,
) -> Html {
    let (grid, extent, counts) = (&reading.grid, reading.extent(), reading.counts());
    let label = |cell: usize| reading.cells[cell].label;
    let margins = counts.map(|count| MARGIN / count as f32);
    let view = |outline: Quad, scene: Html| {
        let frame = frame(outline.part(margins.map(|it| -it), margins.map(|it| 1.0 + it)));
        let onclick =
            send.reform(move |event: MouseEvent| Event::Tap(outline.locate(point(&event, frame))));
        let doubts = squares("doubt", (grid, &outline), &|cell| {
            extent[cell] && reading.cells[cell].is_doubtful
        });
        let cursor = squares("cursor", (grid, &outline), &|cell| cell == state.cursor);
        figure(
            frame,
            html! { <svg viewBox={words(&frame)} {onclick} aria-hidden="true" translate="no">{scene}{doubts}{cursor}</svg> },
        )
    };
    // The board is drawn in cells, and a photo in its pixels.
    let flat = Quad::upright([0.0; 2], counts.map(|count| count as f32));
    let (outline, shown) = match original {
        Original::Photo(photo) => (reading.outline(), photo.image()),
        Original::Text(key) => (flat, symbols(reading, key)),
    };
    let board = html! {
        <g>
            {squares("beyond", (grid, &flat), &|cell| !extent[cell] && label(cell) == Label::Wall)}
            {squares("floor", (grid, &flat), &|cell| extent[cell] && label(cell) != Label::Wall)}
            {squares("wall", (grid, &flat), &|cell| extent[cell] && label(cell) == Label::Wall)}
            {for (0..grid.size()).filter(|&cell| extent[cell]).map(|cell| sprite(label(cell), grid.place(cell)))}
        </g>
    };
    let sender = send.clone();
    let onkeydown = move |event: KeyboardEvent| {
        sender.emit(match (arrow(&event), event.key().as_str()) {
            (Some(direction), _) => Event::Step(direction),
            (_, " " | "Enter") => Event::PaintCursor,
            _ => return,
        });
        event.prevent_default();
    };
    let [column, row] = grid.place(state.cursor);
    html! {
        <div class={classes!("panes", (counts[0] > counts[1]).then_some("wide"))} tabindex="0" role="application" {onkeydown}
            aria-label="The original and its reading. Arrow keys choose a cell, and Enter relabels it"
            data-testid="reading" data-xsb={reading.xsb()}>
            {view(outline, html! { <>{shown}{path("lines", lines(&outline, counts))}</> })}
            {view(flat, board)}
            <p class="unseen" aria-live="polite">{format!("{}: {}", Cell::new(row as u8, column as u8), label(state.cursor).name())}</p>
        </div>
    }
}

/// The symbols of a text, each in its cell. Browsers draw no font as small as a cell of size 1.
fn symbols(reading: &Reading, key: &Key) -> Html {
    let symbol = |cell: usize| {
        let [x, y] = reading
            .grid
            .place(cell)
            .map(|at| (20 * at + 10).to_string());
        let symbol = key.symbols[usize::from(reading.cells[cell].group)].clone();
        let is_word = symbol.len() > 2 && symbol.is_ascii();
        html! { <text {x} {y} textLength={is_word.then_some("18")} lengthAdjust="spacingAndGlyphs">{symbol}</text> }
    };
    html! { <g class="symbols" transform="scale(0.05)">{for (0..reading.cells.len()).map(symbol)}</g> }
}
