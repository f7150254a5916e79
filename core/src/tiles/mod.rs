//! The sliding-tile puzzle: pattern tables, and the solvers that add them up.
//!
//! A [`Pattern`] is a few of the tiles. Its [`PatternTable`] holds, for every way to place those
//! tiles, how many moves *they* need to get home. Tables of disjoint patterns add up to a
//! [`Heuristic`] that never overestimates, and the [`Solver`] uses it to find a shortest solution.
//! Where that may take too long, [`Anytime`] has a solution at once, and shortens it.
//!
//! ```
//! use sokoscope_core::tiles::{encoding::Nibble, *};
//!
//! let board = Board::parse("8 0 6  5 4 7  2 3 1", None)?;
//! let goal = Board::ordered(board.size());
//!
//! let mut tables = Vec::new();
//! for pattern in partition("1,2,3,4/5,6,7,8", &goal)? {
//!     tables.push(PatternTable::build(&pattern, BlankRule::Minimized, Nibble, 0)?);
//! }
//! let heuristic = Heuristic::new(&goal, tables)?;
//!
//! let mut solver = Solver::new(&heuristic, &board)?;
//! while solver.step(100_000) == Status::Running {}
//! assert_eq!(solver.solution().map(<[u8]>::len), Some(31));
//! # Ok::<(), Error>(())
//! ```
//!
//! The `std` feature adds threads to the build, and `save`, `load` and `cached` to the table.

mod anytime;
mod beam;
mod board;
mod build;
mod conflicts;
#[cfg(feature = "std")]
mod disk;
pub mod encoding;
mod entries;
mod error;
mod file;
mod heuristic;
mod outside_in;
mod partition;
mod pattern;
mod placing;
mod routes;
mod search;
mod size;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use anytime::Anytime;
pub use board::Board;
pub use build::BuildOptions;
pub use error::{Error, FileError};
pub use heuristic::{Estimate, Heuristic, Share};
pub use partition::{default_partition, partition, small_partition};
pub use pattern::{BlankRule, Pattern};
pub use size::Size;
pub use solver::{Solver, Status};
pub use table::PatternTable;
#[doc(hidden)]
pub use text::{Listed, read_boards};
