//! Pushing and pulling as two cases of one rule.

use super::{Board, Square};
use crate::level::Direction;

/// How boxes move: forward in time by pushes, or backward by pulls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Push,
    Pull,
}

impl Motion {
    pub(crate) const fn reversed(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }

    /// Where the boxes must end.
    pub(crate) fn targets(self, board: &Board) -> &[Square] {
        match self {
            Self::Push => board.goals(),
            Self::Pull => board.starts(),
        }
    }

    /// With the player on `side` of a box on `square`: where the box goes, and the square that
    /// must be free for it. Either way the player ends on the same side of the box.
    #[inline(always)]
    pub(crate) fn step(self, board: &Board, square: Square, side: Direction) -> (Square, Square) {
        match self {
            Self::Push => {
                let to = board.next(square, side.opposite());
                (to, to)
            }
            Self::Pull => {
                let to = board.next(square, side);
                (to, board.next(to, side))
            }
        }
    }
}
