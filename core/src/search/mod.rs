//! The searches. Each is a value that its owner steps.

mod engine;

pub use engine::{Counts, Goal, Insight, Phase};
pub(crate) use engine::{Search, Step};
