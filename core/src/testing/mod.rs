//! Test support: seeded random small levels, and exhaustive search to check answers against.

mod oracle;
mod random;

pub(crate) use oracle::Oracle;
pub(crate) use random::{random_level, random_level_within};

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
