//! Deadlocks of backward search: positions that no pushes from the start lead to.

use alloc::vec::Vec;

use crate::geometry::{Board, Layout, Motion, Square, SquareMap, SquareSet, Trips};
use crate::level::Direction;

/// The quick tests for pulling boxes back to where they start.
#[derive(Debug)]
pub(crate) struct PullTests {
    is_start: SquareMap<bool>,
    /// The starts from which a box can get to each square; `None` if they outnumber the bits.
    origins: Option<SquareMap<u128>>,
    /// The floor that the player has reached, and the boxes that have been taken away.
    opened: SquareSet,
    stack: Vec<Square>,
}

impl PullTests {
    pub(crate) fn new(board: &Board) -> Self {
        let fits = board.starts().len() <= u128::BITS as usize;
        Self {
            is_start: board.marks(board.starts()),
            origins: fits
                .then(|| Trips::new(board).origins(board, Motion::Push, board.starts(), &mut 0)),
            opened: SquareSet::new(board),
            stack: Vec::new(),
        }
    }

    /// Takes away every box that could be pulled, over and over. What is left never moves, so the
    /// position is dead if that holds a box off the starts or shuts the player out of his own.
    pub(crate) fn is_stuck(
        &mut self,
        board: &Board,
        layout: &Layout,
        player: Square,
        work: &mut u64,
    ) -> bool {
        self.opened.clear();
        self.opened.insert(player);
        self.stack.push(player);
        while let Some(square) = self.stack.pop() {
            *work += 1;
            for direction in Direction::ALL {
                let next = board.next(square, direction);
                if self.opened.contains(next) {
                    // Two open squares in a line free the box at either end.
                    let ends = [
                        board.next(next, direction),
                        board.next(square, direction.opposite()),
                    ];
                    self.stack.extend(
                        ends.into_iter()
                            .filter(|&end| layout.has_box(end) && self.opened.insert(end)),
                    );
                } else if layout.is_free(next) {
                    self.opened.insert(next);
                    self.stack.push(next);
                }
            }
        }
        let is_stranded =
            |&square: &Square| !self.opened.contains(square) && !self.is_start[square];
        !self.opened.contains(board.player()) || layout.boxes().iter().any(is_stranded)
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
