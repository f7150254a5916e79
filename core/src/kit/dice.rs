//! Random numbers that are the same on every platform.

use crate::kit::mix::mix;

pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    /// A number below `count`, or 0 if there is none.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0 = mix(self.0);
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    /// A number from `least` to `most`.
    pub(crate) fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below((most + 1).saturating_sub(least))
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
