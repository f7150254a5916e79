//! Mobility: whether boxes have room to move, and how one more box changes that.

use crate::geometry::{Board, Layout, Square};
use crate::level::Direction;

/// A layout with one more box, which may be on the wall to add none.
#[derive(Clone, Copy)]
pub(crate) struct Sketch<'a> {
    pub(crate) board: &'a Board,
    layout: &'a Layout,
    extra: Square,
}

impl<'a> Sketch<'a> {
    #[inline]
    pub(crate) fn of(board: &'a Board, layout: &'a Layout) -> Self {
        let extra = Square::WALL;
        Self {
            board,
            layout,
            extra,
        }
    }

    #[inline]
    pub(crate) fn is_free(self, square: Square) -> bool {
        square != self.extra && self.layout.is_free(square)
    }

    #[inline]
    pub(crate) fn has_box(self, square: Square) -> bool {
        !square.is_wall() && !self.is_free(square)
    }

    /// Whether there is room to pull a box off `square`, or to push one onto it, once any box
    /// right beside it is out of the way.
    #[inline]
    pub(crate) fn has_run_up(self, square: Square) -> bool {
        Direction::ALL
            .into_iter()
            .any(|way| self.is_free(self.board.next(self.board.next(square, way), way)))
    }

    /// How a box on `square` changes the number of squares that are `flawed`. Only the squares up
    /// to two steps from it in a line may depend on it.
    #[inline]
    pub(crate) fn change(self, square: Square, flawed: impl Fn(Sketch, Square) -> bool) -> i16 {
        let (board, before, mut after) = (self.board, self, self);
        after.extra = square;
        let difference = |at: Square| i16::from(flawed(after, at)) - i16::from(flawed(before, at));
        Direction::ALL
            .into_iter()
            .fold(difference(square), |sum, way| {
                let near = board.next(square, way);
                sum + difference(near) + difference(board.next(near, way))
            })
    }
}
