//! What an analysis says.

use alloc::vec::Vec;

use super::{Moment, Stage, Trip};
use crate::level::{Direction, Moves};
use crate::tablebase::Entry;

/// Whether a position can be won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Verdict {
    /// It has a solution.
    Solvable,
    /// It is proved to have none.
    Dead,
    /// Neither is proved.
    #[default]
    Unknown,
}

impl Verdict {
    /// The name used in results.
    pub const fn name(self) -> &'static str {
        ["solvable", "dead", "unknown"][self as usize]
    }
}

/// What is proved of one position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Value {
    /// Whether it can be won.
    pub verdict: Verdict,
    /// The moves to go, if it is proved that no fewer will do.
    pub fewest_moves: Option<usize>,
}

impl Value {
    pub(super) const fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            fewest_moves: None,
        }
    }

    pub(super) const fn exactly(moves: usize) -> Self {
        Self {
            verdict: Verdict::Solvable,
            fewest_moves: Some(moves),
        }
    }

    pub(super) const fn of_entry(entry: Entry) -> Self {
        match entry {
            Entry::Distance(moves) => Self::exactly(moves as usize),
            Entry::Dead => Self::of(Verdict::Dead),
            Entry::Unknown => Self::of(Verdict::Unknown),
        }
    }

    /// Whether nothing is left to find out.
    pub(super) fn is_final(self) -> bool {
        self.verdict == Verdict::Dead || self.fewest_moves.is_some()
    }
}

/// A number of moves.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Length {
    pub moves: usize,
    /// Whether it is proved, and not only what the best solutions known come to.
    pub is_exact: bool,
}

/// The value of the position after each step, or `None` where the step is blocked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs, reason = "each field is named for its step")]
pub struct Steps {
    #[cfg_attr(feature = "serde", serde(rename = "l"))]
    pub left: Option<Value>,
    #[cfg_attr(feature = "serde", serde(rename = "u"))]
    pub up: Option<Value>,
    #[cfg_attr(feature = "serde", serde(rename = "r"))]
    pub right: Option<Value>,
    #[cfg_attr(feature = "serde", serde(rename = "d"))]
    pub down: Option<Value>,
}

impl Steps {
    /// The value after a step in `direction`.
    pub const fn get(&self, direction: Direction) -> Option<Value> {
        [self.left, self.right, self.up, self.down][direction.index()]
    }
}

/// A move that made the way to a win longer, or ended it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Loss {
    /// The move, counted from 1.
    pub at_move: usize,
    /// How many moves longer it made the best possible game. `None` if it lost the game.
    pub lost: Option<usize>,
}

/// All that is proved of a position, and of the game that led to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Analysis {
    /// Whether it can be won.
    pub verdict: Verdict,
    /// The moves to go, if it is proved that no fewer will do.
    pub fewest_moves: Option<usize>,
    /// The best moves known from here, replayed.
    pub solution: Option<Moves>,
    /// What each step leads to.
    pub steps: Steps,
    /// The first trip of the solution.
    pub hint: Option<Trip>,
    /// The hint in stages, each of which tells a little more. In a dead position, how far to go back.
    pub stages: Vec<Stage>,
    /// For a [game](super::Analyzer::follow), its proved losses in order.
    pub review: Option<Vec<Loss>>,
    /// For a game, whether it has no other losses.
    pub review_complete: Option<bool>,
    /// For a game, the trips that lost something, each with a better one.
    pub moments: Option<Vec<Moment>>,
}
