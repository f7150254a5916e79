//! The searches. Each is a value that its owner steps.

mod engine;
pub(crate) mod fess;
mod method;
mod optimal;
mod rule;
pub(crate) mod textbook;
pub(crate) mod tree;

pub use engine::{Counts, Goal, Insight, Phase};
pub(crate) use engine::{Search, Step};
pub use method::Method;
pub(crate) use optimal::{AStar, Ensemble, Space, variants};
pub use rule::{Counterexample, Demand, DrawnRule, Fit, RuleError, RuleSet, Soundness};
pub use textbook::BoxHeuristic;
