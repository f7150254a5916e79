//! The solver: choose [`Options`], make a [`Solver`], and step it for as long as you like.
//! With the `std` feature, `solve` does so in one call.

mod course;
mod goal_error;
pub(crate) mod optimizer;
#[cfg(test)]
mod optimizer_tests;
mod options;
mod portfolios;
mod progress;
mod race;
mod restarts;
mod rivals;
mod role;
mod run;
mod solver;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "std"))]
mod timed;

#[doc(hidden)]
pub use crate::search::Insight;
pub use crate::search::{BoxHeuristic, Counts, Goal, Method, Phase};
#[doc(hidden)]
pub use course::{Course, Shortening};
pub use goal_error::GoalError;
pub use options::Options;
#[doc(hidden)]
pub use progress::Progress;
#[doc(hidden)]
pub use race::News;
pub use solver::{Solver, Status};
#[cfg(any(test, feature = "std"))]
pub use timed::{Outcome, solve};
