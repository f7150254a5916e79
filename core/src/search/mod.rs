//! The searches. Each is a value that its owner steps.

mod classic;
mod engine;
pub(crate) mod fess;
mod optimal;
pub(crate) mod tree;

pub(crate) use classic::{Classic, Fate};
pub use engine::{Counts, Goal, Insight, Phase};
pub(crate) use engine::{Search, Step};
pub(crate) use optimal::{AStar, Ensemble, Space, variants};
