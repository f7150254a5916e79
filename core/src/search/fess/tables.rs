//! What follows from the level alone. It is read-only once built.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::features::Hotspots;
use super::tuning::MOST_ENDINGS;
use crate::geometry::{
    Board, DistanceCache, FAR, Layout, Motion, Reach, Square, SquareMap, Symmetry,
};
use crate::level::Direction;

#[derive(Debug)]
pub(crate) struct Tables {
    pub(crate) board: Board,
    pub(crate) hotspots: Hotspots,
    /// The pushes from each square to the nearest goal.
    pub(crate) to_goal: SquareMap<u16>,
    /// The squares that a box can get to from a start and leave for a goal.
    pub(crate) live: SquareMap<bool>,
    /// The middle squares of tunnels, where stopping a box is rarely of use.
    pub(crate) is_passage: SquareMap<bool>,
    /// The lowest square of each region of the solved position in which a push can end, or
    /// only of that with the exit.
    pub(crate) endings: Vec<Square>,
    symmetries: OnceCell<Vec<Symmetry>>,
}

impl Tables {
    pub(crate) fn new(board: Board, exit: Option<Square>, distances: &mut DistanceCache) -> Self {
        let to_goal = distances.nearest(&board, Motion::Pull, board.goals());
        let from_start = distances.nearest(&board, Motion::Push, board.starts());
        let is_start = board.marks(board.starts());
        let is_tunnel = board.map_with(|square| {
            let [left, right, up, down] = board.neighbours(square).map(|next| next.is_wall());
            left == right && up == down && left != up && !board.is_goal(square) && !is_start[square]
        });
        let goes_on = |next: Square| next.is_wall() || is_tunnel[next];
        Self {
            hotspots: Hotspots::new(&board),
            live: board.map_with(|square| to_goal[square] != FAR && from_start[square] != FAR),
            is_passage: board
                .map_with(|at| is_tunnel[at] && board.neighbours(at).into_iter().all(goes_on)),
            endings: endings(&board, exit),
            symmetries: OnceCell::new(),
            to_goal,
            board,
        }
    }

    pub(crate) fn symmetries(&self) -> &[Symmetry] {
        self.symmetries.get_or_init(|| Symmetry::all(&self.board))
    }
}

fn endings(board: &Board, exit: Option<Square>) -> Vec<Square> {
    let (solved, mut reach) = (Layout::of(board, board.goals()), Reach::new(board));
    let (mut endings, mut is_covered) = (Vec::new(), board.map(false));
    for &goal in board.goals() {
        for (to, needed) in Direction::ALL.map(|side| Motion::Pull.step(board, goal, side)) {
            if solved.is_free(to) && solved.is_free(needed) && !is_covered[to] {
                let name = reach.flood(board, &solved, to);
                endings.extend(exit.is_none_or(|at| reach.contains(at)).then_some(name));
                reach.squares().iter().for_each(|&at| is_covered[at] = true);
            }
        }
    }
    endings.truncate(MOST_ENDINGS);
    endings
}
