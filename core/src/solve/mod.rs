//! The solver: choose [`Options`], make a [`Solver`], and step it for as long as you like.

mod crew;
mod options;
mod portfolio;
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
pub use solver::{Solver, Status};
