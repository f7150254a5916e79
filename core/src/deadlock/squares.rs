//! The detectors that look at one box: corners and dead squares.

use crate::geometry::{Board, FAR, Motion, Square, SquareMap, Trips};

/// Whether `square` is no goal and has walls on two perpendicular sides.
#[inline]
pub(super) fn is_corner(board: &Board, square: Square) -> bool {
    let [left, right, up, down] = board.neighbours(square).map(Square::is_wall);
    (left | right) & (up | down) & !board.is_goal(square)
}

/// The squares from which a lone box reaches no goal, wherever the player stands; and the wall.
pub(super) fn dead_squares(board: &Board, trips: &mut Trips) -> SquareMap<bool> {
    trips.spread(board, Motion::Pull, board.goals());
    let mut dead = board.map(true);
    for square in board.squares() {
        dead[square] = trips.distance(square) == FAR;
    }
    dead
}
