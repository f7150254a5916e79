//! Deadlocks of backward search: positions that no pushes from the start lead to.

use super::peel::Peel;
use crate::geometry::{Board, Layout, Motion, Square, SquareMap, Trips};

/// The quick tests for pulling boxes back to where they start.
#[derive(Debug)]
pub(crate) struct PullTests {
    is_start: SquareMap<bool>,
    /// The starts from which a box can get to each square; `None` if they outnumber the bits.
    origins: Option<SquareMap<u128>>,
    peel: Peel,
}

impl PullTests {
    pub(crate) fn new(board: &Board, live: &SquareMap<bool>) -> Self {
        let fits = board.starts().len() <= u128::BITS as usize;
        Self {
            is_start: board.marks(board.starts()),
            origins: fits
                .then(|| Trips::new(board).origins(board, Motion::Push, board.starts(), &mut 0)),
            peel: Peel::new(board, live),
        }
    }

    /// Whether boxes that can never be pulled stand off the starts, or keep the player from the
    /// square on which the level begins.
    pub(crate) fn is_stuck(
        &mut self,
        board: &Board,
        layout: &Layout,
        player: Square,
        work: &mut u64,
    ) -> bool {
        let opened = self.peel.open(board, layout, player, |_| true, work);
        let is_stranded = |&square: &Square| !opened.contains(square) && !self.is_start[square];
        !opened.contains(board.player()) || layout.boxes().iter().any(is_stranded)
    }

    /// Whether it is impossible to give each of `boxes` a start of its own, leaving out those whose
    /// places in the board's list are the bits of `taken`.
    pub(crate) fn is_unmatched(
        &self,
        boxes: impl Iterator<Item = Square>,
        taken: u128,
        work: &mut u64,
    ) -> bool {
        let Some(origins) = &self.origins else {
            return false;
        };
        let (mut holders, mut held) = ([0; u128::BITS as usize], 0);
        boxes.into_iter().any(|square| {
            !claim(
                origins[square] & !taken,
                &mut holders,
                &mut held,
                &mut 0,
                work,
            )
        })
    }
}

/// Finds a start among `choices`, moving earlier claimants on if need be. `holders` has the choices
/// of the claimant of each `held` start.
fn claim(
    choices: u128,
    holders: &mut [u128],
    held: &mut u128,
    tried: &mut u128,
    work: &mut u64,
) -> bool {
    *work += 1;
    let mut start = (choices & !*held).trailing_zeros();
    if start == u128::BITS {
        loop {
            start = (choices & !*tried).trailing_zeros();
            if start == u128::BITS {
                return false;
            }
            *tried |= 1 << start;
            if claim(holders[start as usize], holders, held, tried, work) {
                break;
            }
        }
    }
    *held |= 1 << start;
    holders[start as usize] = choices;
    true
}
