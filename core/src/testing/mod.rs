//! Test support: seeded random small levels, and exhaustive search to check answers against.

mod oracle;
mod random;
mod solvable;

pub(crate) use oracle::{Oracle, can_settle};
pub(crate) use random::{random_level, random_level_within};
pub(crate) use solvable::{SOLVABLE, levels};

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::vec::Vec;

use crate::deadlock::LocalPatterns;
use crate::level::{Direction, Level, Moves};
use crate::solve::{Options, Solver, Status};

/// A level from XSB rows joined by `|`.
pub(crate) fn level(rows: &str) -> Level {
    Level::from_rows(rows.split('|')).unwrap()
}

/// A path from the root of the checkout. A packaged crate has none around it.
pub(crate) fn in_checkout(path: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let is_packaged = folder.join("Cargo.toml.orig").exists();
    (!is_packaged).then(|| folder.join("..").join(path))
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

/// A solution that starts with a random walk, if that leaves the level solvable.
pub(crate) fn clumsy_solution(level: &Level, seed: u64) -> Option<Moves> {
    let (mut random, mut position) = (fastrand::Rng::with_seed(seed), level.start().clone());
    let tries = (0..30).map(|_| Direction::ALL[random.usize(..4)]);
    let mut moves: Vec<_> = tries
        .filter(|&way| level.play(&mut position, way).is_some())
        .collect();
    let solver = solve(&level.with_position(&position).ok()?, &Options::default());
    moves.extend(solver.solution()?.directions());
    Some(level.replay(moves).unwrap().moves)
}
