//! The requests and answers that the `sokoban` command, the npm package and the Python package
//! share. It serves Sokoscope's own programs, and its items may change. The fields of the answers
//! are the JSON that the manual describes, so none may be renamed or removed.
//!
//! | Function | Request | Answer |
//! |---|---|---|
//! | `list`, `parse` | | [`Listing`] |
//! | `check` | [`Check`] | [`Finding`] |
//! | `solve` | [`Solve`] | [`Record`] |
//! | `analyze` | [`Analyze`] | [`Assessment`] |
//! | `rate` | [`Rate`] | [`Estimate`] |
//! | `generate` | [`Generate`] | [`Creation`] |
//!
//! A request starts a [`Job`] on one level, which its driver steps against its own clock.

#![no_std]

extern crate alloc;

mod analyze;
mod check;
mod finding;
mod generate;
mod job;
#[cfg(feature = "json")]
pub mod json;
mod listing;
mod rate;
mod record;
mod solve;
mod text;

pub use analyze::{Analyze, Assessment};
pub use check::Check;
pub use finding::{Deadlock, Finding, Telling};
pub use generate::{Creation, Generate};
pub use job::{Job, SLICE};
pub use listing::{Details, Listing};
pub use rate::{Estimate, Rate};
pub use record::{Ending, Record};
pub use solve::Solve;
pub use text::{Proposal, Unread, read};

/// The table of local deadlock patterns, for `LocalPatterns::from_bytes`.
#[cfg(feature = "patterns")]
pub const PATTERNS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/patterns.bin"));
