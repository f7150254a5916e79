//! What to search for, and with what.

use alloc::sync::Arc;
use core::time::Duration;

use super::role::Role;
use super::{BoxHeuristic, Goal, Method};
use crate::deadlock::{DetectorSet, Detectors, Effort, LocalPatterns};
use crate::geometry::Board;
use crate::kit::budget::Budget;
use crate::level::Level;
use crate::search::textbook::{Pruning, StateSpace, Textbook};
use crate::search::{Prefer, RuleSet};

/// Further teams would mostly repeat each other.
const MOST_TEAMS: usize = 8;
/// The bytes with which a team seldom has to forget its positions, and those that a proof's tables
/// and searches need together.
const LEAST_TEAM_MEMORY: usize = 96 << 20;
const LEAST_PROVING_MEMORY: usize = 192 << 20;

/// The settings of a [`Solver`](super::Solver). Start from the default and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What kind of solution is wanted.
    pub goal: Goal,
    /// How to search.
    pub method: Method,
    /// What steers greedy search, A* and IDA*.
    pub heuristic: BoxHeuristic,
    /// The detectors that the textbook searches run, and that the other searches may run.
    pub detectors: DetectorSet,
    /// Drawn rules to prune with, after the detectors. Unless all are sound, nothing is proved.
    #[doc(hidden)]
    pub rules: RuleSet,
    /// Whether a textbook search first finds every dead position, and then prunes them all.
    #[doc(hidden)]
    pub prunes_perfectly: bool,
    /// The bytes that all teams together may use.
    pub memory: usize,
    /// The table of local patterns. Without it, `pattern` uses the level's own dead sets alone.
    pub patterns: Option<Arc<LocalPatterns>>,
    /// How long `solve` shortens the solution, on top of its time limit. Zero leaves the first one
    /// found. By default it does about as much work as the search did, if the goal is
    /// [`Goal::Any`] and the method [`Method::Auto`]. A [`Solver`](super::Solver) only searches.
    pub optimize: Option<Duration>,
    /// What `solve` shortens first under [`Goal::Any`].
    pub prefer: Prefer,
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
            heuristic: BoxHeuristic::Matching,
            detectors: DetectorSet::ALL,
            rules: RuleSet::default(),
            prunes_perfectly: false,
            memory: 256 << 20,
            patterns: None,
            optimize: None,
            prefer: Prefer::Pushes,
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
    /// Under a goal that asks for a proof, the teams share the work, so
    /// [offer](super::Solver::offer) each the solutions of the others.
    pub fn useful_teams(&self, threads: usize) -> usize {
        let team_memory = match self.goal {
            Goal::Any => LEAST_TEAM_MEMORY,
            _ => LEAST_PROVING_MEMORY,
        };
        let threads = if self.needs_textbook() { 1 } else { threads };
        threads.min(self.memory / team_memory).clamp(1, MOST_TEAMS)
    }

    pub(super) fn role(&self) -> Role {
        Role::new(self.team, self.teams)
    }

    /// The bytes that this team may use.
    pub(super) fn own_memory(&self) -> usize {
        if self.goal == Goal::Any || self.needs_textbook() {
            self.memory / self.teams.max(1)
        } else {
            self.role().share(self.memory)
        }
    }

    /// The fastest searches run no drawn rules. They may leave out sound ones, which change no
    /// answer; any others have to be obeyed.
    pub(crate) fn needs_textbook(&self) -> bool {
        self.method != Method::Auto || !self.rules.is_sound()
    }

    /// The method, or the textbook search that stands in for the fastest.
    pub(crate) fn textbook_method(&self) -> Method {
        match (self.method, self.goal) {
            (Method::Auto, Goal::Any) => Method::Greedy,
            (Method::Auto, _) => Method::AStar,
            (method, _) => method,
        }
    }

    pub(crate) fn textbook(&self, level: &Level, budget: &Budget) -> Textbook {
        let (board, patterns) = (Board::as_drawn(level), self.patterns.clone());
        let detectors = Detectors::new(&board, self.detectors, patterns, Effort::THOROUGH, budget);
        let rules = self.rules.clone();
        let pruning = Pruning::new(level, detectors, rules, self.prunes_perfectly, budget);
        let space = StateSpace::new(board, pruning, budget);
        Textbook::new(space, self.textbook_method(), self.heuristic, budget)
    }
}
