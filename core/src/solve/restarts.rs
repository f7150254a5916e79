//! Solving a level from scratch within another search, for a first solution.

use super::portfolios::any;
use super::run::Run;
use super::{Goal, Options};
use crate::kit::budget::Budget;
use crate::level::Level;
use crate::search::{Blackboard, Search, Step};

/// The search for any solution. It gives the dead sets that it learns and takes none, so that it
/// needs the same work as it would alone.
pub(super) struct FirstSolution(Run);

impl FirstSolution {
    pub(super) fn new(level: &Level, options: Options, budget: &Budget) -> Self {
        let shared = Blackboard::new(level, Goal::Any, budget);
        Self(Run::new(shared, any(options, None, budget)))
    }
}

impl Search for FirstSolution {
    fn step(&mut self, shared: &mut Blackboard) -> Step {
        let step = self.0.step_within(shared);
        shared.dead_sets.join(&self.0.shared.dead_sets.exchange([]));
        if let Some(found) = self.0.shared.incumbent() {
            shared.post(found.directions());
        }
        match step {
            Step::Running | Step::Unsolvable => step,
            _ => Step::GaveUp,
        }
    }
}
