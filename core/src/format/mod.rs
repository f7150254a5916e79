//! Collections of levels and move strings, to and from text.
//!
//! [`Collection`] reads XSB, SOK and SLC, and writes SOK. The content decides the format. An
//! invalid level keeps its place, and gives its error when it is asked for. Boards in JSON and
//! source code are read too, and with a [`Legend`] those in other symbols.
//!
//! ```
//! use sokoscope_core::format::{self, Collection};
//!
//! let collection = Collection::parse("Corridor\n7#|#@$2-.#|7#\n\nSolution\n3r")?;
//! let entry = &collection.entries()[0];
//! assert_eq!(entry.title(), Some("Corridor"));
//!
//! let level = entry.level()?;
//! let replay = format::replay(&level, entry.solutions().next().unwrap())?;
//! assert!(replay.solved);
//! assert_eq!(replay.moves.to_string(), "RRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod charset;
mod collection;
mod entry;
mod export;
mod game;
mod gap;
mod lines;
mod lurd;
mod misdrawn;
mod move_words;
#[doc(hidden)]
pub mod notation;
mod notes;
mod paste;
mod reverse;
mod rows;
mod run_length;
mod section;
mod single;
mod slc;
mod sok;
mod spreadsheet;
mod stream;
#[cfg(test)]
mod tests;

pub use board::BoardError;
pub use charset::declared_charset;
pub use collection::{Collection, FileError};
pub use entry::{Entry, EntryError};
pub use game::SavedGame;
pub use lurd::{MovesError, parse_moves, replay};
pub use notation::{Legend, LegendError};
pub use run_length::RunLengthError;
pub use single::ParseLevelError;
#[doc(hidden)]
pub use spreadsheet::looks_like_formula;
#[doc(hidden)]
pub use stream::Stream;

/// The most bytes in a file.
pub const MAX_FILE_BYTES: usize = 32 << 20;
/// The most levels in a file.
pub const MAX_LEVELS: usize = 100_000;
/// The most moves in a move string, after run-length expansion.
pub const MAX_MOVES: usize = 1_000_000;
/// The deepest nesting of run-length groups.
pub const MAX_DEPTH: usize = 16;
