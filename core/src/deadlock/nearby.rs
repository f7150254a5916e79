//! The tests that both the searches and the corral detector make after a push.

use super::freeze::Freeze;
use super::sets::DeadSets;
use crate::geometry::{Board, Layout, Square};

#[derive(Debug)]
pub(super) struct Nearby {
    pub(super) freeze: Freeze,
    pub(super) sets: DeadSets,
}

impl Nearby {
    /// Whether the box on `moved` is frozen together with a box off goal.
    #[inline]
    pub(super) fn is_frozen(
        &mut self,
        board: &Board,
        layout: &Layout,
        moved: Square,
        work: &mut u64,
    ) -> bool {
        let frozen = self.freeze.around(board, layout, moved, work);
        frozen.iter().any(|&square| !board.is_goal(square))
    }

    /// Whether the box on `moved` is frozen off goal or completes a dead set.
    #[inline]
    pub(super) fn is_fatal(
        &mut self,
        board: &Board,
        layout: &Layout,
        moved: Square,
        player: Square,
        work: &mut u64,
    ) -> bool {
        self.is_frozen(board, layout, moved, work)
            || self.sets.find(layout, moved, player, work).is_some()
    }
}
