//! The answer of `check`.

use alloc::string::{String, ToString};
use alloc::{format, sync::Arc, vec::Vec};

use serde::Serialize;
use sokoscope_core::deadlock::proof::{Conclusion, Proof, TripCase};
use sokoscope_core::deadlock::{Detector, DetectorSet, Judge, LocalPatterns};
use sokoscope_core::format::{self, Entry};
use sokoscope_core::inquest::Outcome;
use sokoscope_core::level::{Cell, Level, Moves, Position};
use sokoscope_core::solve::{Options, Solver, Status};

/// The work spent on seeing whether a position is plainly solvable: about 2 ms. That solves most
/// small levels, many times sooner than their dead sets are listed.
const GLANCE: u64 = 200_000;
/// More than that work can fill.
const GLANCE_MEMORY: usize = 16 << 20;

#[derive(Default, Serialize)]
pub struct Finding {
    pub level: usize,
    /// Of a saved game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub legal: bool,
    pub solved: bool,
    pub solution: Option<String>,
    pub moves: Option<usize>,
    pub pushes: Option<usize>,
    pub error: Option<String>,
    pub deadlock: Option<Deadlock>,
    /// Absent unless it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Option<Proof>>,
    /// Present along with `proof`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub account: Option<Option<Telling>>,
    /// Whether a solution has turned up on the way.
    #[serde(skip)]
    pub is_alive: bool,
    /// What a proof is about: the first position found dead, or else the last.
    #[serde(skip)]
    pub subject: Option<(Level, Position)>,
}

#[derive(Serialize)]
pub struct Deadlock {
    pub kind: &'static str,
    pub at_move: usize,
    pub boxes: Vec<Cell>,
    pub why: String,
}

/// What follows the deadlock's sentence when it is told.
#[derive(Serialize)]
pub struct Telling {
    pub empty_goal: Option<Cell>,
    pub cases: Vec<TripCase>,
    pub complete: bool,
    pub seconds: u32,
}

impl Finding {
    /// Replays `moves` under the eyes of the detectors.
    pub(crate) fn new(
        entry: &Entry,
        moves: &str,
        detectors: DetectorSet,
        patterns: Option<Arc<LocalPatterns>>,
    ) -> Self {
        let number = entry.number();
        let invalid = |error| Self {
            level: number,
            error: Some(error),
            ..Self::default()
        };
        let level = match entry.level() {
            Ok(level) => level,
            Err(error) => return invalid(error.to_string()),
        };
        let replay = match format::replay(&level, moves) {
            Ok(replay) => replay,
            Err(error) => return invalid(format!("level {number}: {error}")),
        };
        // No position on the way to a solution is dead.
        let is_alive = replay.solved
            || detectors.contains(Detector::Pattern) && is_plainly_solvable(&level, &replay.end);
        let dead = (!is_alive)
            .then(|| Judge::new(&level, detectors, patterns).first_deadlock(&replay.moves))
            .flatten();
        let position = match &dead {
            Some((at_move, _)) => position_after(&level, &replay.moves, *at_move),
            None => replay.end,
        };
        Self {
            level: number,
            legal: true,
            solved: replay.solved,
            solution: Some(replay.moves.to_string()),
            moves: Some(replay.moves.len()),
            pushes: Some(replay.moves.pushes()),
            deadlock: dead.map(|(at_move, verdict)| Deadlock {
                kind: verdict.kind.name(),
                at_move,
                boxes: verdict.boxes,
                why: verdict.why,
            }),
            is_alive,
            subject: Some((level, position)),
            ..Self::default()
        }
    }

    /// Takes what the search for a proof has found. Its boxes and its sentence replace a detector's,
    /// so that there is one account.
    pub(crate) fn add(&mut self, outcome: Outcome) {
        (self.proof, self.account) = (Some(None), Some(None));
        self.is_alive |= matches!(outcome, Outcome::Solvable(_));
        let Outcome::Dead(conclusion) = outcome else {
            return;
        };
        let Conclusion { account, proof } = *conclusion;
        let (seconds, verdict) = (account.seconds(), account.verdict);

        let (kind, at_move) = match &self.deadlock {
            Some(detected) => (detected.kind, detected.at_move),
            None => (Detector::Search.name(), self.moves.unwrap_or(0)),
        };
        self.deadlock = Some(Deadlock {
            kind,
            at_move,
            boxes: verdict.boxes,
            why: verdict.why,
        });
        self.proof = Some(proof);
        self.account = Some(Some(Telling {
            empty_goal: account.empty_goal,
            cases: account.cases,
            complete: account.is_complete,
            seconds,
        }));
    }
}

fn position_after(level: &Level, moves: &Moves, made: usize) -> Position {
    let mut position = level.start().clone();
    for &step in &moves.as_slice()[..made] {
        position.apply(step);
    }
    position
}

/// Whether a [`GLANCE`] finds a solution from `position`.
fn is_plainly_solvable(level: &Level, position: &Position) -> bool {
    let mut options = Options::default();
    options.memory = GLANCE_MEMORY;
    let rest = level.with_position(position);
    rest.is_ok_and(|rest| Solver::new(&rest, &options).step(GLANCE) == Status::Solved)
}
