//! The duplicate table: which positions a search has reached.
//!
//! It has a row for each arrangement of boxes, and in the row an entry for each square that the
//! player may be on. So a move that pushes nothing costs no hashing.

use alloc::{vec, vec::Vec};

use super::State;
use crate::geometry::Board;
use crate::kit::arena::Arena;
use crate::kit::bits;
use crate::kit::budget::{Budget, OutOfMemory};

#[derive(Debug)]
pub(super) struct Reached {
    /// Whether an entry is a number, which is the fewest moves so far, or just a bit.
    has_moves: bool,
    rows: Arena<u32>,
    empty_row: Vec<u32>,
    /// A position reached in `g` moves has the entry `top - g`, so that 0 means "not reached".
    top: u32,
}

impl Reached {
    /// For the searches that never take a position twice.
    pub(super) fn at_all(board: &Board, budget: &Budget) -> Self {
        Self::new(false, bits::words_for(board.len()), budget)
    }

    /// For those that take it again when they find a shorter way to it.
    pub(super) fn with_moves(board: &Board, budget: &Budget) -> Self {
        Self::new(true, board.len(), budget)
    }

    fn new(has_moves: bool, words: usize, budget: &Budget) -> Self {
        Self {
            has_moves,
            rows: Arena::new(words, budget),
            empty_row: vec![0; words],
            top: u32::MAX / 2,
        }
    }

    #[inline]
    fn row(&self, state: State) -> Option<&[u32]> {
        (state.arrangement < self.rows.len()).then(|| self.rows.get(state.arrangement))
    }

    /// The fewest moves in which `state` has been reached, if the table keeps them.
    #[inline]
    pub(super) fn moves(&self, state: State) -> Option<u32> {
        let entry = self.has_moves.then(|| self.row(state))??[state.player.index()];
        (entry != 0).then(|| self.top - entry)
    }

    /// Whether reaching `state` in `g` moves is nothing new.
    #[inline]
    pub(super) fn within(&self, state: State, g: u32) -> bool {
        if self.has_moves {
            self.moves(state).is_some_and(|moves| moves <= g)
        } else {
            (self.row(state)).is_some_and(|row| bits::contains(row, state.player.index()))
        }
    }

    #[inline]
    pub(super) fn record(&mut self, state: State, g: u32) -> Result<(), OutOfMemory> {
        while self.rows.len() <= state.arrangement {
            self.rows.push(&self.empty_row)?;
        }
        let row = self.rows.get_mut(state.arrangement);
        if self.has_moves {
            row[state.player.index()] = self.top - g;
        } else {
            bits::insert(row, state.player.index());
        }
        Ok(())
    }

    /// Adds one to the moves of every position. A new round of IDA* then enters each by its
    /// shortest known way, and by no other.
    ///
    /// The IDA* of the books has no table at all. Here it would try every one of the countless
    /// walks between two pushes, and never finish even a small room.
    pub(super) fn admit_each_once_more(&mut self) {
        self.top += 1;
    }
}
