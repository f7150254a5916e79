//! How far a square lies from the goals as a whole.

use crate::geometry::{Board, DistanceCache, FAR, Motion, SquareMap};
use crate::kit::mix::mix;
use crate::search::fess::tuning::{JITTER_PERCENT, MOST_REMOTENESS_ENTRIES};

/// For each square, the pushes to each goal that it can reach, summed over a sample of the goals.
pub(crate) fn remoteness(
    board: &Board,
    distances: &mut DistanceCache,
    seed: u64,
) -> SquareMap<u32> {
    let mut sums = board.map(0);
    let stride = (board.goals().len() * board.len()).div_ceil(MOST_REMOTENESS_ENTRIES);
    for &goal in board.goals().iter().step_by(stride.max(1)) {
        for (sum, &distance) in sums
            .iter_mut()
            .zip(distances.by(board, Motion::Pull, goal).iter())
        {
            *sum += if distance == FAR { 0 } else { distance.into() };
        }
    }
    for (square, sum) in sums.iter_mut().enumerate() {
        *sum += (u64::from(*sum) * (mix(mix(seed) ^ square as u64) % JITTER_PERCENT) / 100) as u32;
    }
    sums
}
