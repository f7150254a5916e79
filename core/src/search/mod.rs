//! The searches. Each is a value that its owner steps.

pub(crate) mod bidirectional;
pub(crate) mod bitboard;
mod blackboard;
pub(crate) mod dead_start;
pub(crate) mod decomposition;
pub(crate) mod fess;
mod goal;
mod method;
pub(crate) mod optimal;
pub(crate) mod rerouting;
mod rule;
mod statistics;
pub(crate) mod textbook;
pub(crate) mod tree;

pub(crate) use blackboard::Blackboard;
pub use goal::{Goal, Prefer};
pub use method::Method;
pub use rule::{Counterexample, Demand, DrawnRule, Fit, RuleError, RuleSet, Soundness};
pub(crate) use statistics::View;
pub use statistics::{Counts, Insight, Phase};
pub use textbook::BoxHeuristic;

/// The most work in a step: enough that a search's tables stay in the cache.
pub(crate) const SLICE: u64 = crate::work::MS / 2;

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Running,
    /// The goal is met.
    Solved,
    /// Proved by a complete search.
    Unsolvable,
    /// It has nothing more to add.
    GaveUp,
    OutOfMemory,
}

/// A search, a test or a whole portfolio of them. It reads what the others have found from what
/// they share, and adds its own findings, node counts and work.
pub(crate) trait Search<Shared = Blackboard>: Send {
    /// Does up to about a [`SLICE`] of work.
    fn step(&mut self, shared: &mut Shared) -> Step;

    fn view(&self) -> Option<View> {
        None
    }
}

/// A new search, or how it would end at once.
pub(crate) type Started = Result<alloc::boxed::Box<dyn Search>, Step>;

/// Steps `search` to its end.
#[cfg(test)]
pub(crate) fn finish<S>(search: &mut (impl Search<S> + ?Sized), shared: &mut S) -> Step {
    let mut steps = core::iter::repeat_with(|| search.step(shared));
    steps.find(|&step| step != Step::Running).unwrap()
}
