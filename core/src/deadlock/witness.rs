//! What a detector found, on the board's own terms.

use alloc::vec::Vec;

use crate::geometry::Square;

/// The argument that a witness makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Corner,
    DeadSquare,
    Freeze,
    Diagonal,
    /// The first so many boxes share too few goals; the others are frozen in their way.
    Crowded(usize),
    Corral,
    /// The boxes of a corral can stay on goals only by leaving a goal in it empty.
    SealedGoal,
    LocalPattern,
    DeadSet,
}

#[derive(Clone, Debug)]
pub(super) struct Witness {
    pub(super) reason: Reason,
    /// Dead by themselves, with the player where the player is. Some may come twice.
    pub(super) boxes: Vec<Square>,
    pub(super) area: Vec<Square>,
    pub(super) goals: Vec<Square>,
}

impl Witness {
    pub(super) fn new(reason: Reason, boxes: Vec<Square>) -> Self {
        Self {
            reason,
            boxes,
            area: Vec::new(),
            goals: Vec::new(),
        }
    }
}
