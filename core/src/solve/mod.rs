//! The solver: choose [`Options`], make a [`Solver`], and step it for as long as you like.

mod crew;
mod options;
mod portfolio;
mod progress;
mod roster;
mod shortest;
mod solver;
mod team;
#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use crate::search::Insight;
pub use crate::search::{Counts, Goal, Phase};
pub use options::{Method, Options};
#[doc(hidden)]
pub use progress::Progress;
pub use solver::{Solver, Status};
