//! The true number of moves left in every position of a small level.
//!
//! Breadth-first search runs backward from the solved positions, undoing steps and pushes. What it
//! reaches in `n` moves can be solved in `n` and no fewer, and what it never reaches is dead.

use alloc::vec::Vec;

use super::space::Arrangements;
use super::{Reached, State};
use crate::geometry::{Board, Square};
use crate::kit::budget::{Budget, Lease, OutOfMemory};
use crate::level::Direction;
use crate::work::UNDO_MOVES;

#[derive(Debug)]
pub(crate) struct Truth {
    arrangements: Arrangements,
    reached: Reached,
    /// The positions still to be undone, and those found so far that need `moves`, which is one more.
    layer: Vec<State>,
    next_layer: Vec<State>,
    moves: u32,
    lease: Lease,
}

impl Truth {
    pub(crate) fn new(board: &Board, budget: &Budget) -> Self {
        Self {
            arrangements: Arrangements::new(board, budget),
            reached: Reached::with_moves(board, budget),
            layer: Vec::new(),
            next_layer: Vec::new(),
            moves: 0,
            lease: budget.lease(),
        }
    }

    /// Once prepared: the fewest moves that solve a position, or `None` if it is dead.
    #[inline]
    pub(crate) fn moves_left(&self, boxes: &[Square], player: Square) -> Option<u32> {
        self.reached.moves(State {
            arrangement: self.arrangements.find(boxes)?,
            player,
        })
    }

    /// Searches a little further, adding to `work`, and tells whether the table is complete.
    pub(crate) fn prepare(&mut self, board: &Board, work: &mut u64) -> Result<bool, OutOfMemory> {
        const POSITIONS_A_CALL: usize = 256;
        if self.moves == 0 {
            let arrangement = self.arrangements.number(board.goals())?;
            for player in board.squares().filter(|&square| !board.is_goal(square)) {
                self.reach(State {
                    arrangement,
                    player,
                })?;
            }
        }
        if self.layer.is_empty() {
            core::mem::swap(&mut self.layer, &mut self.next_layer);
            self.moves += 1;
        }
        let mut boxes = Vec::new();
        for _ in 0..self.layer.len().min(POSITIONS_A_CALL) {
            *work += UNDO_MOVES.of(board.goals().len());
            if let Some(state) = self.layer.pop() {
                self.undo_each_move(board, state, &mut boxes)?;
            }
        }
        Ok(self.layer.is_empty() && self.next_layer.is_empty())
    }

    fn undo_each_move(
        &mut self,
        board: &Board,
        state: State,
        boxes: &mut Vec<Square>,
    ) -> Result<(), OutOfMemory> {
        for direction in Direction::ALL {
            let has_box = |square| self.arrangements.boxes(state.arrangement).contains(&square);
            let player = board.next(state.player, direction.opposite());
            let ahead = board.next(state.player, direction);
            if player.is_wall() || has_box(player) {
                continue;
            }
            // With a box ahead, the move may have been a push, or only a step up to the box.
            if has_box(ahead) {
                (self.arrangements).shifted(state.arrangement, ahead, state.player, boxes);
                let arrangement = self.arrangements.number(boxes)?;
                self.reach(State {
                    arrangement,
                    player,
                })?;
            }
            self.reach(State { player, ..state })?;
        }
        Ok(())
    }

    fn reach(&mut self, state: State) -> Result<(), OutOfMemory> {
        if !self.reached.within(state, self.moves) {
            self.reached.record(state, self.moves)?;
            self.lease.reserve(&mut self.next_layer, 1)?;
            self.next_layer.push(state);
        }
        Ok(())
    }
}
