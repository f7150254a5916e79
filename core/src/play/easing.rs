//! Making a solution easy to follow.

use alloc::vec::Vec;

use super::{Push, Router};
use crate::level::Level;
use crate::optimize::{Optimizer, Prefer};
use crate::work;

/// The most work for shortening a solution before it gives hints. A search's own solution moves
/// its boxes a little at a time, and would give many small hints.
const EASING: u64 = 200 * work::MS;

/// A solution on its way to fewer trips.
pub(super) struct Easing {
    level: Level,
    optimizer: Optimizer,
    work_left: u64,
}

impl Easing {
    /// `None` unless `pushes` solve `level`.
    pub(super) fn new(level: Level, pushes: &[Push], memory: usize) -> Option<Self> {
        let moves = Router::new(&level, level.start()).follow(pushes)?;
        Some(Self {
            optimizer: Optimizer::new(&level, moves, Prefer::Trips, memory).ok()?,
            level,
            work_left: EASING,
        })
    }

    /// Does about `work` units of work, and gives the solution once it is over.
    pub(super) fn step(&mut self, work: u64) -> Option<Vec<Push>> {
        self.work_left = self.work_left.saturating_sub(work);
        let goes_on = self.optimizer.step(work) && self.work_left > 0;
        (!goes_on).then(|| Push::of(&self.level, self.optimizer.solution()))
    }
}
