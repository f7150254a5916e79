//! The noise that makes each sweep try other positions.

use crate::kit::mix::mix;

/// How many times a wild sweep halves its noise, and a calm one.
const DAMPING: [u64; 2] = [1, 4];

#[derive(Clone, Copy, Debug)]
pub(super) struct Chance {
    seed: u64,
    damping: u64,
}

impl Chance {
    /// Calm sweeps save moves, and the wild ones find new plans.
    pub(super) fn new(seed: u64, is_calm: bool) -> Self {
        let damping = DAMPING[usize::from(is_calm)];
        Self { seed, damping }
    }

    /// Whether whatever has this `name` is picked, as one in `odds` is.
    #[inline]
    pub(super) fn is_lucky(self, name: u64, odds: u32) -> bool {
        ((mix(self.seed ^ name) >> 32) * u64::from(odds)) >> 32 == 0
    }

    /// Some moves, fewer than `most`, to add to the rank of whatever has this `name`.
    #[inline]
    pub(super) fn moves(self, name: u64, most: u32) -> i32 {
        let share = mix(self.seed ^ name) >> 32;
        ((share * u64::from(most)) >> 32 >> self.damping) as i32
    }
}
