//! The solver: choose [`Options`], make a [`Solver`], and step it for as long as you like.
//! With the `std` feature, `solve` does so in one call.

mod goal_error;
mod options;
mod portfolio;
mod progress;
mod shortest;
mod solver;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "std"))]
mod timed;

#[doc(hidden)]
pub use crate::search::Insight;
pub use crate::search::{BoxHeuristic, Counts, Goal, Method, Phase};
pub use goal_error::GoalError;
pub use options::Options;
pub(crate) use portfolio::Portfolio;
#[doc(hidden)]
pub use progress::Progress;
pub use solver::{Solver, Status};
#[cfg(any(test, feature = "std"))]
pub use timed::{Outcome, solve};
