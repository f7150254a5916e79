//! What to search for, and with what.

use alloc::sync::Arc;

use super::Goal;
use crate::deadlock::{DetectorSet, LocalPatterns};

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Method {
    /// The fastest searches for the goal.
    #[default]
    Auto,
    /// Breadth-first over single moves. It serves [`Goal::Any`] and [`Goal::Moves`].
    Classic,
}

impl Method {
    /// Every method.
    pub const ALL: &'static [Self] = &[Self::Auto, Self::Classic];

    /// The name used in options.
    pub const fn name(self) -> &'static str {
        ["auto", "classic"][self as usize]
    }

    /// Whether this method can prove what `goal` asks for.
    pub const fn serves(self, goal: Goal) -> bool {
        matches!(self, Self::Auto) || matches!(goal, Goal::Any | Goal::Moves)
    }
}

/// The settings of a [`Solver`](super::Solver). Start from the default and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What kind of solution is wanted.
    pub goal: Goal,
    /// How to search.
    pub method: Method,
    /// The detectors that classic search runs, and that the other searches may run.
    pub detectors: DetectorSet,
    /// The bytes that all teams together may use.
    pub memory: usize,
    /// The table of local patterns. Without it, `pattern` uses the level's own dead sets alone.
    pub patterns: Option<Arc<LocalPatterns>>,
    /// How many solvers work on the level side by side. See [`useful_teams`](Self::useful_teams).
    pub teams: usize,
    /// Which of them this one is, from 0.
    pub team: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            goal: Goal::Any,
            method: Method::Auto,
            detectors: DetectorSet::ALL,
            memory: 256 << 20,
            patterns: None,
            teams: 1,
            team: 0,
        }
    }
}

impl Options {
    /// How many of `threads` threads these options can keep busy, each with enough memory.
    ///
    /// Give each thread a solver with that number in `teams` and its own `team`. The first to be
    /// solved or unsolvable decides; otherwise the level is over when every team has stopped.
    pub fn useful_teams(&self, threads: usize) -> usize {
        const TEAM_MEMORY: usize = 96 << 20;
        const MOST_TEAMS: usize = 8;
        match (self.method, self.goal) {
            (Method::Auto, Goal::Any) => {
                threads.min(self.memory / TEAM_MEMORY).clamp(1, MOST_TEAMS)
            }
            _ => 1,
        }
    }
}
