//! The solver: choose [`Options`], make a [`Solver`], and step it for as long as you like.

mod options;
mod portfolio;
mod progress;
mod shortest;
mod solver;
#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use crate::search::Insight;
pub use crate::search::{BoxHeuristic, Counts, Goal, Method, Phase};
pub use options::Options;
#[doc(hidden)]
pub use progress::Progress;
pub use solver::{Solver, Status};
