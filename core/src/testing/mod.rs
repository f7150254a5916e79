//! Test support: seeded random small levels, and exhaustive search to check answers against.

mod oracle;
mod random;
mod solvable;

pub(crate) use oracle::{Oracle, can_settle};
pub(crate) use random::{random_level, random_level_within};
pub(crate) use solvable::{SOLVABLE, levels};

use std::sync::{Arc, LazyLock};

use crate::deadlock::LocalPatterns;
use crate::level::Level;
use crate::solve::{Options, Solver, Status};

/// A level from XSB rows joined by `|`.
pub(crate) fn level(rows: &str) -> Level {
    Level::from_rows(rows.split('|')).unwrap()
}

/// A solver that has been stepped to its end.
pub(crate) fn solve(level: &Level, options: &Options) -> Solver {
    let mut solver = Solver::new(level, options);
    while solver.step(100_000) == Status::Running {}
    solver
}

/// The table of local patterns, generated once for all tests.
pub(crate) fn patterns() -> Arc<LocalPatterns> {
    static TABLE: LazyLock<Arc<LocalPatterns>> =
        LazyLock::new(|| Arc::new(LocalPatterns::from_bytes(&LocalPatterns::generate()).unwrap()));
    TABLE.clone()
}
