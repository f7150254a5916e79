//! Practice sets: exercises made from a name.

use sokoscope_core::level::Level;
use sokoscope_core::watch::{checksum, mix};

use crate::Task;
use crate::posing::{Dice, exercise};

/// The tasks of a set, in order.
pub const PRACTICE_SET: [Task; 9] = {
    use Task::{Guilty, Judge, SafePush};
    [
        Judge, Judge, Judge, Guilty, Guilty, Guilty, SafePush, SafePush, SafePush,
    ]
};

/// Exercise `index` of the set called `seed`.
pub fn practice(seed: &str, is_hard: bool, index: usize) -> Level {
    let mut dice = Dice(checksum(seed.as_bytes()) ^ mix(2 * index as u64 + u64::from(is_hard)));
    exercise(&mut dice, PRACTICE_SET[index % PRACTICE_SET.len()], is_hard)
}
