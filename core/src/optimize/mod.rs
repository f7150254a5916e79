//! Shortening a solution.

mod optimizer;

pub use optimizer::{NotASolution, Optimizer, Prefer};
