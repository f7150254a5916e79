//! Goals filled in an order that makes the rest impossible to fill.
//!
//! Played backward, any solution pulls its way from a solved position to the present one without
//! moving the boxes that are frozen now. If that cannot empty the goals that are empty now, there
//! is no solution.

use alloc::{vec, vec::Vec};

use super::freeze::Freeze;
use super::peel::Peel;
use crate::geometry::{Board, Layout, Square, SquareMap, SquareSet};
use crate::work;

/// With more regions in the solved position the test is too slow to pay.
const MOST_REGIONS: usize = 12;
const CACHE_SLOTS: usize = 1 << 12;

#[derive(Debug)]
pub(crate) struct Ending {
    freeze: Freeze,
    frozen: SquareSet,
    peel: Peel,
    solved: Layout,
    /// A square of each region in which the player can end.
    players: Vec<Square>,
    /// The hashes of frozen sets that hinder nothing.
    harmless: Vec<u64>,
}

impl Ending {
    /// `players` has a square of each region of the solved position that a push can end in.
    pub(crate) fn new(board: &Board, live: &SquareMap<bool>, players: &[Square]) -> Self {
        let solved = Layout::of(board, board.goals());
        Self {
            freeze: Freeze::new(board, board.map_with(|square| !live[square])),
            frozen: SquareSet::new(board),
            peel: Peel::new(board, live),
            solved,
            players: players.to_vec(),
            harmless: vec![0; CACHE_SLOTS],
        }
    }

    /// Whether the box that has come to `moved` is frozen and spoils the ending.
    pub(crate) fn is_spoilt(
        &mut self,
        board: &Board,
        layout: &Layout,
        moved: Square,
        work: &mut u64,
    ) -> bool {
        if !board.is_goal(moved)
            || self.players.len() > MOST_REGIONS
            || self.freeze.around(board, layout, moved, work).is_empty()
        {
            return false;
        }
        self.frozen.clear();
        let mut hash = 0;
        for &square in self.freeze.all(board, layout) {
            self.frozen.insert(square);
            hash ^= board.box_key(square);
        }
        *work += work::TEST_BOX.of(layout.boxes().len());
        let slot = &mut self.harmless[hash as usize % CACHE_SLOTS];
        if *slot == hash {
            return false;
        }
        !self.players.iter().any(|&player| {
            let opened = self.peel.open(
                board,
                &self.solved,
                player,
                |square| !self.frozen.contains(square),
                Square::WALL,
                work,
            );
            let mut left = board.goals().iter().filter(|&&goal| !opened.contains(goal));
            if left.clone().all(|&goal| self.frozen.contains(goal)) {
                *slot = hash;
            }
            left.all(|&goal| layout.has_box(goal))
        })
    }
}
