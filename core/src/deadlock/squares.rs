//! The detectors that look at one box: corners and dead squares.

use super::flaw::Flaw;
use crate::geometry::{Board, FAR, LoneBox, Motion, Square, SquareMap};

/// Whether `square` is no goal and has walls on two perpendicular sides.
#[inline]
pub(super) fn is_corner(board: &Board, square: Square) -> bool {
    let [left, right, up, down] = board.neighbours(square).map(Square::is_wall);
    (left | right) & (up | down) & (!board.is_goal(square) | Flaw::CornerIgnoresGoal.is_on())
}

/// The squares from which a lone box reaches no goal, wherever the player stands; and the wall.
pub(super) fn dead_squares(board: &Board, lone_box: &mut LoneBox) -> SquareMap<bool> {
    let skipped = usize::from(Flaw::DeadSquaresIgnoreAGoal.is_on()).min(board.goals().len());
    lone_box.spread(board, Motion::Pull, &board.goals()[skipped..]);
    let mut dead = board.map(true);
    for square in board.squares() {
        dead[square] = lone_box.distance(square) == FAR;
    }
    dead
}
