//! A search with a blackboard of its own.

use alloc::boxed::Box;
use core::mem::take;

use crate::search::{Blackboard, Search, Step};

pub(super) struct Run {
    pub(super) shared: Blackboard,
    pub(super) search: Box<dyn Search>,
    /// How the last step ended.
    pub(super) step: Step,
    /// The work asked for so far.
    due: u64,
    /// The revision of the incumbent that other teams know.
    pub(super) told: u32,
}

impl Run {
    pub(super) fn new(shared: Blackboard, search: impl Search + 'static) -> Self {
        Self::boxed(shared, Box::new(search))
    }

    pub(super) fn boxed(shared: Blackboard, search: Box<dyn Search>) -> Self {
        Self {
            told: shared.revision(),
            shared,
            search,
            step: Step::Running,
            due: 0,
        }
    }

    /// Does about `work` units of work, and always some. Steps are the same whatever is asked for,
    /// so how a driver slices the work changes no result.
    pub(super) fn work(&mut self, work: u64) -> Step {
        self.due = self.due.saturating_add(work).max(self.shared.work + 1);
        while self.step == Step::Running && self.shared.work < self.due {
            self.step = self.search.step(&mut self.shared);
        }
        self.step
    }

    /// Takes a step as a part of another search, which gets its counts and its work.
    pub(super) fn step_within(&mut self, outer: &mut Blackboard) -> Step {
        self.step = self.search.step(&mut self.shared);
        outer.counts += take(&mut self.shared.counts);
        outer.work += take(&mut self.shared.work);
        self.step
    }
}
