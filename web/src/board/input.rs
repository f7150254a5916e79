//! Turns pointers and keys into what the board's owner asked to hear.

use sokoscope_core::level::{Cell, Direction};
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::scene::Scene;
use super::{BoardProps, Mark, Stroke};

/// How far a finger must travel, in pixels, to make a swipe of a tap.
const SWIPE: i32 = 24;
/// How long a finger must rest on a box, in milliseconds, to drag it and not to swipe.
const HOLD_MS: f64 = 400.0;
/// How far from a box's edge, in cells, a click still counts as one on its arrow.
const ARROW_REACH: f64 = 0.36;

/// A place on the board, in cells from its top left corner.
#[derive(Clone, Copy)]
pub struct Point {
    x: f64,
    y: f64,
}

impl Point {
    /// Where `event` is on a board that is drawn in the middle of `svg`, as large as fits.
    pub fn new(event: &PointerEvent, svg: &Element, scene: &Scene) -> Self {
        let frame = svg.get_bounding_client_rect();
        let (width, height) = (scene.terrain.width as f64, scene.terrain.height as f64);
        let scale = (frame.width() / width).min(frame.height() / height);
        let x = f64::from(event.client_x()) - frame.left() - frame.width() / 2.0;
        let y = f64::from(event.client_y()) - frame.top() - frame.height() / 2.0;
        Self {
            x: x / scale + width / 2.0,
            y: y / scale + height / 2.0,
        }
    }

    fn cell(self, scene: &Scene) -> Option<Cell> {
        let cell = Cell::new(self.y as u8, self.x as u8);
        (self.x >= 0.0 && self.y >= 0.0 && scene.terrain.contains(cell)).then_some(cell)
    }

    fn is_on_arrow(self, from: Cell, direction: Direction) -> bool {
        let to = from.step(direction);
        let edge = |a: u8, b: u8| (f64::from(a) + f64::from(b) + 1.0) / 2.0;
        let (x, y) = (edge(from.column, to.column), edge(from.row, to.row));
        (self.x - x).abs().max((self.y - y).abs()) < ARROW_REACH
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Press {
    cell: Option<Cell>,
    pixel: (i32, i32),
    /// The time from which it drags a box. A finger that sets off before that never does.
    drags_from: f64,
}

impl Press {
    /// How far `event` is across and down from here, unless that is still a tap.
    fn stroke(self, event: &PointerEvent) -> Option<(i32, i32)> {
        let (across, down) = (
            event.client_x() - self.pixel.0,
            event.client_y() - self.pixel.1,
        );
        (across.abs().max(down.abs()) >= SWIPE).then_some((across, down))
    }
}

/// What the user is in the middle of.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Input {
    press: Option<Press>,
    /// The box being dragged, or tapped and waiting for a tap on its destination.
    pub held: Option<Cell>,
    /// The cell under a drag, or the keyboard's cursor.
    pub cursor: Option<Cell>,
}

impl Input {
    pub fn down(&mut self, event: &PointerEvent, point: Point, scene: &Scene, props: &BoardProps) {
        // A second finger zooms. The other buttons are the browser's, unless the right one erases.
        let is_pinch = is_touch(event) && !event.is_primary();
        if is_pinch || event.button() != 0 && props.on_paint.is_none() {
            return *self = Self::default();
        }
        let cell = point.cell(scene);
        let may_swipe = is_touch(event) && props.on_move.is_some() && self.held != cell;
        self.press = Some(Press {
            cell,
            drags_from: event.time_stamp() + if may_swipe { HOLD_MS } else { 0.0 },
            pixel: (event.client_x(), event.client_y()),
        });
        self.cursor = None;
        if let (Some(on_paint), Some(cell)) = (&props.on_paint, cell) {
            self.cursor = Some(cell);
            on_paint.emit(Stroke {
                cell,
                is_first: true,
                erases: event.button() == 2,
            });
        }
    }

    pub fn drag(&mut self, event: &PointerEvent, point: Point, scene: &Scene, props: &BoardProps) {
        if let Some(press) = &mut self.press
            && event.time_stamp() < press.drags_from
        {
            if press.stroke(event).is_some() {
                press.drags_from = f64::INFINITY;
            }
            return;
        }
        let (Some(press), Some(cell)) = (self.press, point.cell(scene)) else {
            return;
        };
        if let Some(on_paint) = &props.on_paint {
            // A quick stroke skips cells, so those between are filled in.
            let from = self.cursor.replace(cell).unwrap_or(cell);
            for cell in between(from, cell) {
                on_paint.emit(Stroke {
                    cell,
                    is_first: false,
                    erases: event.buttons() == 2,
                });
            }
        } else if props.on_drag.is_some()
            && !is_scrolling(event, props)
            && press.cell.is_some_and(|at| scene.boxes.contains(&at))
        {
            self.cursor = (press.cell != Some(cell)).then_some(cell);
            self.held = self.cursor.and(press.cell).or(self.held);
        }
    }

    pub fn up(&mut self, event: &PointerEvent, point: Point, scene: &Scene, props: &BoardProps) {
        let Self {
            press: Some(press),
            held,
            cursor,
        } = std::mem::take(self)
        else {
            return;
        };
        let stroke = press.stroke(event);
        if let (Some(on_drag), Some(from), Some(to)) = (&props.on_drag, held, cursor) {
            on_drag.emit((from, to));
        } else if stroke.is_none() {
            self.held = tap(point, held, scene, props);
        } else if let (Some(on_move), Some((across, down))) = (&props.on_move, stroke)
            && !is_scrolling(event, props)
        {
            on_move.emit(match (across.abs() > down.abs(), across > 0, down > 0) {
                (true, false, _) => Direction::Left,
                (true, true, _) => Direction::Right,
                (false, _, false) => Direction::Up,
                (false, _, true) => Direction::Down,
            });
        }
    }

    /// Arrows move the player, or else a cursor whose cell Enter or Space picks or paints.
    /// Returns whether the key was used.
    pub fn key(&mut self, event: &KeyboardEvent, scene: &Scene, props: &BoardProps) -> bool {
        let has_cursor = props.on_pick.is_some() || props.on_paint.is_some();
        let key = event.key();
        match (key_direction(event), &props.on_move, self.cursor) {
            (Some(direction), Some(on_move), _) => {
                *self = Self::default();
                on_move.emit(direction);
            }
            (Some(direction), None, cursor) if has_cursor => {
                let from = cursor
                    .or(scene.players.first().copied())
                    .unwrap_or_default();
                let to = from.step(direction);
                self.cursor = Some(if scene.terrain.contains(to) { to } else { from });
            }
            (None, None, Some(cell)) if ["Enter", " ", "Delete"].contains(&key.as_str()) => {
                match (&props.on_paint, &props.on_pick) {
                    (Some(on_paint), _) => {
                        on_paint.emit(Stroke {
                            cell,
                            is_first: true,
                            erases: key == "Delete",
                        });
                    }
                    (None, Some(on_pick)) => on_pick.emit(cell),
                    (None, None) => return false,
                }
            }
            _ => return false,
        }
        true
    }
}

fn is_touch(event: &PointerEvent) -> bool {
    event.pointer_type() == "touch"
}

fn is_scrolling(event: &PointerEvent, props: &BoardProps) -> bool {
    props.scrolls && is_touch(event)
}

/// Acts on a click or a tap, and returns the box that it picks up.
fn tap(point: Point, held: Option<Cell>, scene: &Scene, props: &BoardProps) -> Option<Cell> {
    let cell = point.cell(scene)?;
    if let Some(on_drag) = &props.on_drag {
        let arrow = props.marks.iter().find_map(|mark| match *mark {
            Mark::Arrow(from, way, ..) => {
                point.is_on_arrow(from, way).then(|| (from, from.step(way)))
            }
            _ => None,
        });
        let is_box = scene.boxes.contains(&cell);
        if let Some(drag) = arrow.or(held.filter(|_| !is_box).map(|from| (from, cell))) {
            on_drag.emit(drag);
            return None;
        }
        if is_box {
            return (held != Some(cell)).then_some(cell);
        }
    }
    props.on_pick.as_ref()?.emit(cell);
    None
}

/// The direction of an arrow key, or of W, A, S or D.
pub fn key_direction(event: &KeyboardEvent) -> Option<Direction> {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return None;
    }
    match event.key().as_str() {
        "ArrowLeft" | "a" | "A" => Some(Direction::Left),
        "ArrowRight" | "d" | "D" => Some(Direction::Right),
        "ArrowUp" | "w" | "W" => Some(Direction::Up),
        "ArrowDown" | "s" | "S" => Some(Direction::Down),
        _ => None,
    }
}

/// Z, with or without Ctrl, or Backspace.
pub fn is_undo_key(event: &KeyboardEvent) -> bool {
    !event.alt_key() && matches!(event.key().as_str(), "z" | "Backspace")
}

/// Y or Shift and Z, with or without Ctrl.
pub fn is_redo_key(event: &KeyboardEvent) -> bool {
    !event.alt_key() && matches!(event.key().as_str(), "y" | "Z")
}

/// The cells on a straight line, after `from` and up to `to`.
fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from
        .row
        .abs_diff(to.row)
        .max(from.column.abs_diff(to.column));
    (1..=steps).map(move |step| {
        let share = f32::from(step) / f32::from(steps);
        let mix =
            |a: u8, b: u8| (f32::from(a) * (1.0 - share) + f32::from(b) * share).round() as u8;
        Cell::new(mix(from.row, to.row), mix(from.column, to.column))
    })
}
