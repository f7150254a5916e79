//! What a beam counts against a board.
//!
//! A beam needs no lower bound, only a good order, and Manhattan distance is a poor one: it settles
//! the easy tiles first, and leaves the rest to be fetched through them. These weights come from a
//! logistic regression on random 6×6 boards, of which board in a layer led to the solution. They
//! serve every size.

/// For the square of a tile's columns from home, and of its rows. Far tiles go first, while the
/// others are still cheap to disturb; and a straight way costs more than a diagonal one.
const SQUARE: i32 = 33;
/// For each step from home, and for not being there.
const STEP: i32 = -8;
const AWAY: i32 = 15;
/// How much more a step counts for the tile furthest from the blank's home than for the nearest.
const OUTER: i32 = 42;
/// For each step of the blank from its home, which should be finished last.
pub(super) const BLANK: i32 = -9;
/// For two tiles that are in their own lane in the wrong order.
pub(super) const CONFLICT: i32 = 91;

/// For two neighbours, by the ways that they must go. The blank moves tiles in trains, so those that
/// follow each other are cheap, and those that face each other dear.
///
/// The rows say what the first and the second must do along the line that joins them. The columns
/// say which must go across it: both the same way, both opposite ways, the first, the second, none.
const NEIGHBOURS: [[u8; 5]; 6] = [
    [60, 59, 38, 72, 30],      // The first leads, and the second follows.
    [51, 44, 42, 45, 42],      // The first leaves, and the second stays.
    [40, 33, 42, 42, 39],      // They part.
    [89, 97, 70, 135, 105],    // The first stays, in the way of the second.
    [83, 59, 57, 57, 52],      // Both stay.
    [112, 133, 134, 134, 183], // They face each other.
];

// The rest were tuned by the lengths found.

/// Beyond so many steps a square grows no faster, or it would drown the rest on a long board.
const FAR: i32 = 9;
/// For each tile after the first that is not home, from the outside in; and for each step of the
/// blank from that tile's home. They keep a beam from leaving work behind it.
pub(super) const UNFINISHED: i32 = 10;
pub(super) const ASTRAY: i32 = 2;
/// For each move that the pattern tables add to Manhattan distance, in each view.
pub(super) const DETOUR: i32 = 30;

/// For a tile that has `way` to go, in columns and rows. Its home is `depth` steps from the blank's,
/// of at most `deepest`.
pub(super) fn tile(way: [i32; 2], depth: i32, deepest: i32) -> i32 {
    let [x, y] = way.map(i32::abs);
    let square = |steps: i32| steps * steps - (steps - FAR).max(0).pow(2);
    let step = STEP + OUTER * depth / deepest - OUTER / 2;
    AWAY * i32::from(x + y > 0) + step * (x + y) + SQUARE * (square(x) + square(y))
}

/// For two neighbours, given the signs of the ways of each: along the line from the first to the
/// second, and across it.
pub(super) fn neighbours(first: [i32; 2], second: [i32; 2]) -> u8 {
    let row = match (first[0], second[0]) {
        (-1, along) => along + 1,
        (0, -1) => 3,
        (0, 0) => 4,
        (1, -1) => 5,
        // Seen from the other end, it is one of the above.
        _ => return neighbours([-second[0], second[1]], [-first[0], first[1]]),
    };
    let column = match (first[1], second[1]) {
        (0, 0) => 4,
        (0, _) => 3,
        (_, 0) => 2,
        (one, other) => usize::from(one != other),
    };
    NEIGHBOURS[row as usize][column]
}
