//! Which boxes stand in the way of which.

use alloc::vec::Vec;

use super::{Blocks, Board, LoneBox, Motion, Square, SquareMap};
use crate::kit::bits;
use crate::work;

/// The table takes time quadratic in the board, so larger boards do without.
const MOST_SQUARES: usize = 1200;

/// For each square off goal, the squares off goal from which a box reaches fewer goals if that
/// square is a wall.
#[derive(Clone, Debug)]
pub(crate) struct Hotspots {
    victims: SquareMap<Vec<u32>>,
    /// The goals that each square reaches on the empty board.
    goals: SquareMap<u128>,
    pending: Vec<Square>,
}

impl Hotspots {
    /// An empty table, to be filled by [`prepare`](Self::prepare).
    pub(crate) fn new(board: &Board) -> Self {
        let mut table = Self {
            victims: board.map(Vec::new()),
            goals: board.map(0),
            pending: Vec::new(),
        };
        if board.len() <= MOST_SQUARES {
            table.goals = LoneBox::new(board).origins(board, Motion::Pull, board.goals(), &mut 0);
            let is_loose = |&square: &Square| table.goals[square] != 0 && !board.is_goal(square);
            table.pending = board.squares().filter(is_loose).collect();
        }
        table
    }

    /// Fills in one square, adds to `work`, and tells whether all were done.
    pub(crate) fn prepare(
        &mut self,
        board: &Board,
        lone_box: &mut LoneBox,
        blocks: &mut Blocks,
        work: &mut u64,
    ) -> bool {
        let Some(blocker) = self.pending.pop() else {
            return true;
        };
        lone_box.set_walls(board, blocks, |square| square == blocker);
        let left = lone_box.origins(board, Motion::Pull, board.goals(), work);
        let is_victim = |&square: &Square| {
            square != blocker && !board.is_goal(square) && left[square] != self.goals[square]
        };
        for square in board.squares().filter(is_victim) {
            self.victims[blocker].resize(bits::words_for(board.len()), 0);
            bits::insert(&mut self.victims[blocker], square.index());
        }
        *work += work::SET_WALLS.of(board.len());
        false
    }

    /// The squares that a box on `blocker` hinders, as a bit set that is empty if there is none.
    #[inline]
    pub(crate) fn victims(&self, blocker: Square) -> &[u32] {
        &self.victims[blocker]
    }
}
