//! The positions on which no deadlock test may fire.

use alloc::vec::Vec;
use std::{fs, sync::LazyLock};

use super::{Oracle, in_checkout, random_level_within};
use crate::format::Collection;
use crate::level::{Level, Position};
use crate::solve::Goal;

/// Small levels from the seeds below `count`, or below `SOKOSCOPE_SEEDS` for a longer run.
pub(crate) fn levels(count: u64) -> impl Iterator<Item = Level> {
    let count = std::env::var("SOKOSCOPE_SEEDS").map_or(count, |count| count.parse().unwrap());
    (0..count).map(|seed| random_level_within(seed, 5, [3, 3, 4, 3, 4, 3, 4, 5][seed as usize % 8]))
}

/// Levels with all their solvable positions.
pub(crate) static SOLVABLE: LazyLock<Vec<(Level, Vec<Position>)>> = LazyLock::new(|| {
    let with_positions = |level| {
        let oracle = Oracle::new(&level);
        let solvable = oracle
            .positions(Goal::Pushes)
            .filter_map(|(position, cost)| cost.and(Some(position)));
        (level, solvable.collect())
    };
    // Random levels seldom have rooms behind doors, where corrals matter most.
    let microban = in_checkout("static/levels/microban.sok")
        .map(|path| Collection::from_bytes(&fs::read(path).unwrap()).unwrap());
    let designed = (microban.iter())
        .flat_map(|microban| &microban.entries()[..40])
        .map(|entry| entry.level().unwrap());
    let designed =
        designed.filter(|level| level.cells().count() <= 128 && level.goals().count() <= 3);
    designed.chain(levels(300)).map(with_positions).collect()
});
