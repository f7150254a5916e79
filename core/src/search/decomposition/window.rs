//! Keeping to a piece of the board, so that the cost of a route follows its length.

use crate::geometry::{Board, Square};
use crate::level::Cell;

/// The room that a route has around the squares that it joins: enough to get round a box.
const MARGIN: u8 = 2;

/// A rectangle of cells, by two of its corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) first: Cell,
    pub(super) last: Cell,
}

impl Window {
    pub(super) const WHOLE: Self = Self {
        first: Cell::new(0, 0),
        last: Cell::new(u8::MAX, u8::MAX),
    };

    /// The least that holds `squares`.
    pub(super) fn of(board: &Board, squares: &[Square]) -> Self {
        let empty = Self {
            first: Self::WHOLE.last,
            last: Self::WHOLE.first,
        };
        squares.iter().fold(empty, |window, &square| {
            let (first, last) = (board.cell(square), board.cell(square));
            window.with(Self { first, last })
        })
    }

    /// The least that holds both.
    pub(super) fn with(self, Self { first, last }: Self) -> Self {
        let (top, bottom) = (self.first.row.min(first.row), self.last.row.max(last.row));
        Self {
            first: Cell::new(top, self.first.column.min(first.column)),
            last: Cell::new(bottom, self.last.column.max(last.column)),
        }
    }

    /// Whether `cell` is in it, or within the margin.
    #[inline]
    pub(super) fn is_near(self, Cell { row, column }: Cell) -> bool {
        let is_near =
            |at: u8, first, last| at + MARGIN >= first && at.saturating_sub(MARGIN) <= last;
        is_near(row, self.first.row, self.last.row)
            & is_near(column, self.first.column, self.last.column)
    }
}
