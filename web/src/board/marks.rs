//! What can be drawn over a position.

use sokoscope_core::deadlock::Verdict;
use sokoscope_core::level::{Cell, Direction};
use yew::prelude::*;

use super::route;
use super::scene::{Terrain, cell_path};

/// What a mark means, which sets its colour and, for arrows, its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    Warning,
    Accent,
    Neutral,
}

impl Tone {
    /// The class that sets the style variable `--tone`.
    pub const fn class(self) -> &'static str {
        [
            "tone-good",
            "tone-bad",
            "tone-warning",
            "tone-accent",
            "tone-neutral",
        ][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// Tints floor or walls.
    Shade(Vec<Cell>, Tone),
    /// Stripes floor, as for dead squares.
    Hatch(Vec<Cell>),
    /// Tints a cell by a share from 0 to 1.
    Heat(Cell, f32),
    /// Boxes that are not in the position, drawn faintly.
    Faded(Vec<Cell>),
    /// Frames each cell, as for guilty boxes.
    Ring(Vec<Cell>, Tone),
    /// A push of the box on a cell, with its tooltip. A click on it comes as `on_drag`.
    Arrow(Cell, Direction, Tone, AttrValue),
    /// A few characters just beyond such an arrow.
    Cost(Cell, Direction, AttrValue),
    /// A few characters on a cell.
    Label(Cell, AttrValue),
    /// A few characters along a cell's top edge, which leave in view what stands there.
    Tag(Cell, AttrValue),
    /// A place in an order, in the corner of a cell.
    Turn(Cell, usize),
    /// The cells that a box will go over, its own first.
    Route(Vec<Cell>),
    /// The same, for a way that was taken and was worse.
    Trail(Vec<Cell>),
}

impl Mark {
    /// The marks that explain a deadlock.
    pub fn of_verdict(verdict: &Verdict) -> Vec<Self> {
        vec![
            Self::Shade(verdict.area.clone(), Tone::Warning),
            Self::Shade(verdict.walls.clone(), Tone::Bad),
            Self::Ring(verdict.goals.clone(), Tone::Warning),
            Self::Ring(verdict.boxes.clone(), Tone::Bad),
        ]
    }

    pub(super) fn cells_mut(&mut self) -> &mut [Cell] {
        match self {
            Self::Shade(cells, _)
            | Self::Hatch(cells)
            | Self::Faded(cells)
            | Self::Ring(cells, _)
            | Self::Route(cells)
            | Self::Trail(cells) => cells,
            Self::Heat(cell, _)
            | Self::Arrow(cell, ..)
            | Self::Cost(cell, ..)
            | Self::Label(cell, _)
            | Self::Tag(cell, _)
            | Self::Turn(cell, _) => std::slice::from_mut(cell),
        }
    }

    /// The end of a route once more, over whatever stands there.
    pub(super) fn end(&self) -> Option<Html> {
        let Self::Route(cells) = self else {
            return None;
        };
        let [_, head] = route::paths(cells)?;
        Some(html! {
            <g class="route-end">
                {sprite("#sprite-berth", *cells.last()?)}
                <path transform="scale(.01)" d={head} />
            </g>
        })
    }

    /// Whether it lies under the boxes.
    pub(super) fn is_below(&self) -> bool {
        matches!(
            self,
            Self::Shade(..)
                | Self::Hatch(_)
                | Self::Heat(..)
                | Self::Faded(_)
                | Self::Route(_)
                | Self::Trail(_)
        )
    }

    pub(super) fn view(&self, terrain: &Terrain) -> Html {
        let cover = |class: Classes, cells: &[Cell], style: Option<String>| {
            html! { <path {class} {style} d={cell_path(cells.iter().copied())} /> }
        };
        match self {
            Self::Shade(cells, tone) => cover(classes!("shade", tone.class()), cells, None),
            Self::Hatch(cells) => cover("hatch".into(), cells, None),
            Self::Heat(cell, share) => {
                cover("heat".into(), &[*cell], Some(format!("--heat:{share}")))
            }
            Self::Faded(cells) => {
                let boxes = cells
                    .iter()
                    .map(|&cell| sprite(box_sprite(terrain, cell), cell));
                html! { <g class="faded">{for boxes}</g> }
            }
            Self::Ring(cells, tone) => {
                let rings = cells.iter().map(|&cell| sprite("#sprite-ring", cell));
                html! { <g class={classes!("rings", tone.class())}>{for rings}</g> }
            }
            Self::Arrow(cell, direction, tone, title) => {
                let href = match tone {
                    Tone::Bad => "#sprite-cross",
                    Tone::Neutral => "#sprite-open-arrow",
                    _ => "#sprite-arrow",
                };
                let angle = [180, 0, 270, 90][*direction as usize];
                let transform = format!("{} rotate({angle} .5 .5)", translate(*cell));
                html! {
                    <g class={classes!("arrow", tone.class())} {transform}>
                        <title>{title}</title>
                        <use {href} />
                    </g>
                }
            }
            Self::Cost(cell, direction, text) => {
                let transform = format!("{} scale(.02)", translate(*cell));
                let (x, y) =
                    [("-25", "30"), ("75", "30"), ("25", "-14"), ("25", "75")][*direction as usize];
                html! { <text class="tag cost" {transform} {x} {y}>{text}</text> }
            }
            Self::Label(cell, text) => {
                // Drawn large and scaled down, since browsers refuse very small type.
                let transform = format!("{} scale(.02)", translate(*cell));
                html! {
                    <g class="label" {transform}>
                        <circle cx="25" cy="24" r="13" />
                        <text x="25" y="29.5">{text}</text>
                    </g>
                }
            }
            Self::Turn(cell, turn) => {
                let transform = format!("{} scale(.02)", translate(*cell));
                let width = 10 + 9 * turn.to_string().len();
                html! {
                    <g class="turn" {transform}>
                        <rect x="1" y="1" width={width.to_string()} height="19" rx="4" />
                        <text x="6" y="16">{turn}</text>
                    </g>
                }
            }
            Self::Route(cells) | Self::Trail(cells) => html! {
                if let (Some([line, head]), Some(end)) = (route::paths(cells), cells.last()) {
                    <g class={if matches!(self, Self::Route(_)) { "route" } else { "trail" }}
                        transform="scale(.01)" data-to={end.to_string()}>
                        <path class="line" d={line} /><path class="head" d={head} />
                    </g>
                }
            },
            Self::Tag(cell, text) => {
                let transform = format!("{} scale(.02)", translate(*cell));
                html! { <text class="tag" {transform} x="25" y="11">{text}</text> }
            }
        }
    }
}

pub(super) fn box_sprite(terrain: &Terrain, cell: Cell) -> &'static str {
    if terrain.is_goal(cell) {
        "#sprite-packed"
    } else {
        "#sprite-box"
    }
}

pub(super) fn sprite(href: &'static str, cell: Cell) -> Html {
    html! { <use {href} transform={translate(cell)} /> }
}

fn translate(cell: Cell) -> String {
    format!("translate({} {})", cell.column, cell.row)
}
