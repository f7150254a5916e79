//! The whole picture, with the four corners of its board to drag.

use sokoscope_core::level::{Direction, MAX_SIDE};
use sokoscope_pictures::Quad;
use web_sys::Element;
use yew::prelude::*;

use super::figures::{Frame, Photo, arrow, figure, lines, path, point, words};
use super::state::{Event, FEWEST_CELLS, Placing};
use crate::browser::value_of;

const CORNERS: [&str; 4] = ["Top left", "Top right", "Bottom right", "Bottom left"];
/// The magnifier's side as a share of the picture's longer one, and how much it enlarges.
const LOUPE: f32 = 0.34;
const POWER: f32 = 3.0;

pub fn overview(placing: Option<&Placing>, photo: &Photo, send: &Callback<Event>) -> Html {
    let [width, height] = photo.size.map(|side| side as f32);
    // Room for the handles of a board that fills the picture.
    let margin = width.max(height) / 20.0;
    let frame = [
        -margin,
        -margin,
        width + 2.0 * margin,
        height + 2.0 * margin,
    ];
    let grab = |corner: Option<usize>| {
        send.reform(move |event: PointerEvent| {
            let _ =
                (event.target_unchecked_into::<Element>()).set_pointer_capture(event.pointer_id());
            Event::Grab(corner, point(&event, frame))
        })
    };
    let handle = |(corner, place): (usize, &[f32; 2])| {
        let send = send.clone();
        let onkeydown = move |event: KeyboardEvent| {
            let nudge = |way: Direction| send.emit(Event::Nudge(corner, way));
            arrow(&event)
                .map(nudge)
                .inspect(|()| event.prevent_default());
        };
        html! {
            <path class="handle" d={format!("M{}h0", words(place))} tabindex="0" role="button" {onkeydown}
                aria-label={format!("{} corner. Arrow keys move it", CORNERS[corner])} onpointerdown={grab(Some(corner))} />
        }
    };
    let controls = placing.map(|placing| {
        let corners = &placing.corners;
        let grid = path("lines", lines(corners, placing.counts.map(|it| it.unwrap_or(1))));
        html! {
            <>
                {grid.clone()}
                <path class="body" d={format!("M{}z", words(corners.0.as_flattened()))} onpointerdown={grab(None)} />
                {for corners.0.iter().enumerate().map(handle)}
                if let Some(corner) = placing.held_corner() {
                    {loupe(corners, corner, frame, html! { <>{photo.image()}{grid}</> })}
                }
            </>
        }
    });
    let onpointermove = send.reform(move |event: PointerEvent| Event::Drag(point(&event, frame)));
    let release = send.reform(|_| Event::Release);
    let svg = html! {
        <svg viewBox={words(&frame)} role="group" aria-label="The picture" {onpointermove} onpointerup={&release} onpointercancel={&release}>
            {photo.image()}{controls.unwrap_or_default()}
        </svg>
    };
    html! { <div class={classes!("panes", "whole", placing.map(|_| "placing"))}>{figure(frame, svg)}</div> }
}

/// What lies under the finger, enlarged, at the top and on the other side from it.
fn loupe(corners: &Quad, corner: usize, [left, top, width, height]: Frame, scene: Html) -> Html {
    let ([x, y], side) = (
        corners.0[corner],
        (LOUPE * width.max(height)).min(width / 2.0).min(height),
    );
    let start = if x - left < width / 2.0 {
        left + width - side
    } else {
        left
    };
    let reach = side / POWER;
    let seen = [x - reach / 2.0, y - reach / 2.0, reach, reach];
    let rim = format!(
        "M{}h{reach}v{reach}h-{reach}z",
        words(&seen[..2]),
        reach = words(&[reach])
    );
    html! {
        <svg class="loupe" x={words(&[start])} y={words(&[top])} width={words(&[side])} height={words(&[side])}
            viewBox={words(&seen)} data-testid="magnifier">
            {path("ground", rim.clone())}{scene}{path("rim", rim)}
        </svg>
    }
}

pub fn counts(placing: &Placing, send: &Callback<Event>) -> Html {
    let field = |axis: usize, name: &'static str| {
        let onchange = send.reform(move |event| Event::Count(axis, value_of(&event).parse().ok()));
        let value = placing.counts[axis].map_or(String::new(), |count| count.to_string());
        html! {
            <label class="field">
                <span>{name}</span>
                <input type="number" min={FEWEST_CELLS.to_string()} max={MAX_SIDE.to_string()} placeholder="Auto" {value} {onchange} />
            </label>
        }
    };
    html! {
        <div class="row grid-size">
            <p class="muted">{"Drag the corners to fit around the board, outer walls included. If its cells come out wrong, count them too."}</p>
            {field(0, "Columns")}
            {field(1, "Rows")}
        </div>
    }
}
