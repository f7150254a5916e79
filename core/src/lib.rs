//! The engine of Sokoscope: Sokoban rules, level files, deadlock proofs and solvers, and pattern
//! tables for the sliding-tile puzzle.
//!
//! It needs only `alloc`, and has no clock, thread or file. A long computation is a value that you
//! step, so time limits, pausing and progress are up to you.
//!
//! | Module | For |
//! |---|---|
//! | [`level`] | Levels, positions, moves and their rules |
//! | [`mod@format`] | Reading and writing collections and move strings |
//! | [`deadlock`] | Proving a position dead, and saying why |
//! | [`solve`] | Finding any solution, or a shortest one |
//! | [`optimize`] | Shortening a solution |
//! | [`analyze`] | Judging a position: moves to go, hints, and the review of a game |
//! | [`difficulty`] | Estimating how hard a level is for a person |
//! | [`generate`] | Making levels of a chosen size and difficulty |
//! | [`tiles`] | Sliding-tile pattern tables and their solver |
//!
//! ```
//! use sokoscope_core::format::Collection;
//! use sokoscope_core::solve::{Options, Solver, Status};
//!
//! let collection = Collection::parse("#######\n#@ $ .#\n#######\nTitle: Corridor")?;
//! let level = collection.entries()[0].level()?;
//! let mut solver = Solver::new(&level, &Options::default());
//! while solver.step(100_000) == Status::Running {}
//! assert_eq!(solver.solution().unwrap().to_string(), "rRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `std` feature adds `solve::solve`, which does that in one call with a time limit, and files
//! and threads for the sliding-tile tables. `serde` makes levels, moves, settings and results
//! serialisable. What these pages document keeps working in later releases. Hidden items serve
//! Sokoscope's own programs, and may change.

#![no_std]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(any(test, feature = "std"))]
extern crate std;

mod work;

mod kit;

pub mod level;

pub mod format;

mod geometry;

mod tablebase;

mod bound;

pub mod deadlock;

mod search;

mod passes;

pub mod solve;

/// Shortening a solution: make an [`Optimizer`](optimize::Optimizer), and step it for as long as
/// you like.
pub mod optimize {
    pub use crate::search::Prefer;
    pub use crate::solve::optimizer::{NotASolution, Optimizer};
}

#[doc(hidden)]
pub mod inquest;

#[doc(hidden)]
pub mod play;

#[doc(hidden)]
pub mod itinerary;

pub mod analyze;

pub mod difficulty;

#[doc(hidden)]
pub mod design;

pub mod generate;

pub mod tiles;

#[doc(hidden)]
pub mod watch;

/// Drawn deadlock rules.
#[doc(hidden)]
pub mod rules {
    pub use crate::search::{
        Counterexample, Demand, DrawnRule, Fit, RuleError, RuleSet, Soundness,
    };
}

#[cfg(feature = "serde")]
mod serde_forms;

#[cfg(test)]
mod testing;
