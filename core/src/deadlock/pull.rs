//! Deadlocks of backward search: positions that no pushes from the start lead to.

use super::peel::Peel;
use crate::geometry::{Board, Layout, LoneBox, Motion, Square, SquareMap};
use crate::kit::bipartite::Bipartite;

/// The quick tests for pulling boxes back to where they start.
#[derive(Debug)]
pub(crate) struct PullTests {
    is_start: SquareMap<bool>,
    /// The starts from which a box can get to each square; `None` if they outnumber the bits.
    origins: Option<SquareMap<u128>>,
    matching: Bipartite<Square>,
    peel: Peel,
}

impl PullTests {
    pub(crate) fn new(board: &Board, live: &SquareMap<bool>) -> Self {
        let fits = board.starts().len() <= u128::BITS as usize;
        Self {
            is_start: board.marks(board.starts()),
            origins: fits
                .then(|| LoneBox::new(board).origins(board, Motion::Push, board.starts(), &mut 0)),
            matching: Bipartite::new(u128::BITS as usize, Square::WALL),
            peel: Peel::new(board, live),
        }
    }

    /// Whether boxes that can never be pulled stand off the starts, or keep the player from the
    /// square on which the level begins. If the box that has come to `moved` can be pulled on, the
    /// position is no worse than the one before.
    pub(crate) fn is_stuck(
        &mut self,
        board: &Board,
        layout: &Layout,
        moved: Square,
        player: Square,
        work: &mut u64,
    ) -> bool {
        let opened = self.peel.open(board, layout, player, |_| true, moved, work);
        if opened.contains(moved) {
            return false;
        }
        let is_stranded = |&square: &Square| !opened.contains(square) && !self.is_start[square];
        !opened.contains(board.player()) || layout.boxes().iter().any(is_stranded)
    }

    /// Whether it is impossible to give each of `boxes` a start of its own, leaving out those whose
    /// places in the board's list are the bits of `taken`.
    pub(crate) fn is_unmatched(
        &mut self,
        boxes: impl Iterator<Item = Square>,
        taken: u128,
        work: &mut u64,
    ) -> bool {
        let Some(origins) = &self.origins else {
            return false;
        };
        let starts = |square: Square| {
            let mask = origins[square] & !taken;
            [0, 32, 64, 96].map(|shift| (mask >> shift) as u32)
        };
        self.matching.clear();
        boxes.into_iter().any(|square| {
            let (is_matched, asked) = match self.matching.take_free(square, &starts(square)) {
                true => (true, 0),
                false => self.matching.make_room(square, starts),
            };
            *work += 1 + asked as u64;
            !is_matched
        })
    }
}
