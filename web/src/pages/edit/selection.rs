//! Selecting, moving and copying a rectangle of the canvas.
//!
//! A selection floats: what it is dragged over comes back when it moves on.

use sokoscope_core::level::{Cell, Direction, MAX_SIDE};

use super::canvas::Canvas;
use crate::board::Stroke;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Copy,
    Cut,
    Paste,
    Erase,
    Nudge(Direction),
    Release,
}

#[derive(Clone, PartialEq)]
struct Selection {
    piece: Canvas,
    corner: Cell,
    /// The canvas without it.
    under: Canvas,
}

impl Selection {
    fn new(canvas: &Canvas, one: Cell, other: Cell) -> Self {
        let (piece, corner) = canvas.part(one, other);
        Self {
            under: canvas.covered(&piece.blank(), corner),
            piece,
            corner,
        }
    }

    fn canvas(&self) -> Canvas {
        self.under.covered(&self.piece, self.corner)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (Cell { row, column }, Canvas { width, height, .. }) = (self.corner, &self.piece);
        let (width, count) = (*width, width * height);
        (0..count).map(move |at| Cell::new(row + (at / width) as u8, column + (at % width) as u8))
    }

    /// Moves it as near to this row and column as keeps it on the canvas.
    fn place(&mut self, row: i32, column: i32) {
        let within = |at: i32, side: usize, piece: usize| {
            at.clamp(0, side.min(MAX_SIDE).saturating_sub(piece) as i32) as u8
        };
        self.corner = Cell::new(
            within(row, self.under.height, self.piece.height),
            within(column, self.under.width, self.piece.width),
        );
    }

    fn shift(&mut self, rows: i32, columns: i32) {
        self.place(
            i32::from(self.corner.row) + rows,
            i32::from(self.corner.column) + columns,
        );
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    /// From this cell, and whether a second tap would finish the rectangle.
    Spanning(Cell, bool),
    /// From the pointer to the selection's corner, in rows and columns.
    Dragging(i32, i32),
}

/// What the user holds. Each method takes the canvas as it is, and gives it as it is to be.
#[derive(Clone, Default, PartialEq)]
pub struct Hand {
    selection: Option<Selection>,
    gesture: Gesture,
    copy: Option<Canvas>,
}

impl Hand {
    pub fn has_copy(&self) -> bool {
        self.copy.is_some()
    }

    /// The selected cells. Any other change of the canvas ends a selection.
    pub fn cells(&self, canvas: &Canvas) -> Vec<Cell> {
        let current = self.selection.iter().filter(|it| it.canvas() == *canvas);
        current.flat_map(Selection::cells).collect()
    }

    fn held(&mut self, canvas: &Canvas) -> Option<&mut Selection> {
        self.selection.take_if(|it| it.canvas() != *canvas);
        self.selection.as_mut()
    }

    fn result(&self, canvas: &Canvas) -> Canvas {
        (self.selection.as_ref()).map_or_else(|| canvas.clone(), Selection::canvas)
    }

    pub fn stroke(&mut self, Stroke { cell, is_first, .. }: Stroke, canvas: &Canvas) -> Canvas {
        let (row, column, gesture) = (i32::from(cell.row), i32::from(cell.column), self.gesture);
        match (is_first, gesture, self.held(canvas)) {
            (true, _, Some(held)) if held.cells().any(|it| it == cell) => {
                let corner = held.corner;
                self.gesture = Gesture::Dragging(
                    i32::from(corner.row) - row,
                    i32::from(corner.column) - column,
                );
            }
            (true, Gesture::Spanning(first, true), Some(held)) => {
                *held = Selection::new(canvas, first, cell);
                self.gesture = Gesture::Spanning(cell, false);
            }
            (true, ..) => {
                self.selection = Some(Selection::new(canvas, cell, cell));
                self.gesture = Gesture::Spanning(cell, true);
            }
            (false, Gesture::Spanning(first, _), Some(held)) => {
                *held = Selection::new(canvas, first, cell);
                self.gesture = Gesture::Spanning(first, false);
            }
            (false, Gesture::Dragging(rows, columns), Some(held)) => {
                held.place(row + rows, column + columns);
            }
            _ => {}
        }
        self.result(canvas)
    }

    /// `None` without a selection.
    pub fn turn(&mut self, turn: fn(&Canvas) -> Canvas, canvas: &Canvas) -> Option<Canvas> {
        let held = self.held(canvas)?;
        held.piece = turn(&held.piece);
        held.shift(0, 0);
        Some(held.canvas())
    }

    pub fn obey(&mut self, command: Command, canvas: &Canvas) -> Canvas {
        self.gesture = Gesture::None;
        let held = self.held(canvas).cloned();
        if let (Command::Copy | Command::Cut, Some(held)) = (command, &held) {
            self.copy = Some(held.piece.clone());
        }
        match (command, held, &self.copy) {
            (Command::Cut | Command::Erase, Some(held), _) => {
                self.selection = None;
                return held.under;
            }
            (Command::Paste, held, Some(copy)) => {
                let mut pasted = Selection {
                    // There is only one player.
                    piece: if canvas.has_player() {
                        copy.without_player()
                    } else {
                        copy.clone()
                    },
                    corner: held.as_ref().map(|it| it.corner).unwrap_or_default(),
                    under: canvas.clone(),
                };
                // Over its original it would not be seen.
                let aside = i32::from(held.is_some_and(|it| it.piece == *copy));
                pasted.shift(aside, aside);
                self.selection = Some(pasted);
            }
            (Command::Nudge(way), Some(mut held), _) => {
                let (rows, columns) = [(0, -1), (0, 1), (-1, 0), (1, 0)][way as usize];
                held.shift(rows, columns);
                self.selection = Some(held);
            }
            (Command::Release, ..) => self.selection = None,
            _ => {}
        }
        self.result(canvas)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drag(hand: &mut Hand, canvas: &mut Canvas, cells: &[(u8, u8)]) -> String {
        for (index, &(row, column)) in cells.iter().enumerate() {
            let stroke = Stroke {
                cell: Cell::new(row, column),
                is_first: index == 0,
                erases: false,
            };
            *canvas = hand.stroke(stroke, canvas);
        }
        canvas.to_string()
    }

    #[test]
    fn a_selection_floats_over_the_canvas_and_stays_on_it() {
        let (mut hand, mut canvas) = (Hand::default(), Canvas::read("@$.#  \n######"));
        let mut drag = |cells: &[_]| drag(&mut hand, &mut canvas, cells);
        assert_eq!(drag(&[(0, 1), (0, 0)]), "@$.#  \n######");
        assert_eq!(drag(&[(0, 0), (0, 1), (0, 2)]), "  @$  \n######");
        assert_eq!(drag(&[(0, 2), (0, 5)]), "  .#@$\n######");
    }

    #[test]
    fn two_taps_select_and_a_copy_has_no_second_player() {
        let (mut hand, mut canvas) = (Hand::default(), Canvas::read("+$  \n    "));
        drag(&mut hand, &mut canvas, &[(0, 0)]);
        drag(&mut hand, &mut canvas, &[(0, 1)]);
        for command in [
            Command::Copy,
            Command::Paste,
            Command::Nudge(Direction::Right),
        ] {
            canvas = hand.obey(command, &canvas);
        }
        canvas = hand.turn(Canvas::mirrored, &canvas).unwrap();
        assert_eq!(canvas.to_string(), "+$  \n  $.");
        assert_eq!(hand.obey(Command::Cut, &canvas).to_string(), "+$  \n    ");

        // Another level, too small for the copy.
        assert_eq!(
            hand.obey(Command::Paste, &Canvas::read("#")).to_string(),
            "$."
        );
        assert_eq!(hand.cells(&canvas), []);
    }
}
