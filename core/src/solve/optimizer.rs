//! The stepped optimiser.

use alloc::boxed::Box;

use super::portfolios::shorten;
use super::run::Run;
use super::{Counts, Goal, News, Options};
use crate::kit::budget::Budget;
use crate::level::{Blocked, Direction, Level, Moves};
use crate::passes::Shortener;
use crate::search::{Blackboard, Prefer, Step};

impl Prefer {
    /// How many of `threads` threads can shorten side by side within `memory` bytes.
    #[doc(hidden)]
    pub fn useful_teams(self, threads: usize, memory: usize) -> usize {
        let options = Options {
            goal: self.goal(),
            memory,
            ..Options::default()
        };
        options.useful_teams(if self == Self::Trips { 1 } else { threads })
    }
}

/// Why moves cannot be shortened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotASolution {
    /// A move breaks the rules.
    #[error(transparent)]
    Blocked(#[from] Blocked),
    /// The moves are legal, but leave boxes off the goals.
    #[error("the moves end after move {moves} with {loose} {} off goal, so they are not a solution",
        if *loose == 1 { "box" } else { "boxes" })]
    #[non_exhaustive]
    Unfinished {
        /// The number of the last move.
        moves: usize,
        /// How many boxes are off goal after it.
        loose: usize,
    },
}

/// Shortens a solution for as long as it is stepped. Its [`solution`](Self::solution) is always
/// legal and never worse than before, so it may be stopped at any time.
pub struct Optimizer {
    run: Run,
    budget: Budget,
}

impl Optimizer {
    /// Starts from `moves`, with at most `memory` bytes for its searches.
    pub fn new(
        level: &Level,
        moves: impl IntoIterator<Item = Direction>,
        prefer: Prefer,
        memory: usize,
    ) -> Result<Self, NotASolution> {
        Self::in_team(level, moves, prefer, memory, (0, 1))
    }

    /// One of several that share `memory`, and should [`exchange`](Self::exchange) their news.
    #[doc(hidden)]
    pub fn in_team(
        level: &Level,
        moves: impl IntoIterator<Item = Direction>,
        prefer: Prefer,
        memory: usize,
        (team, teams): (usize, usize),
    ) -> Result<Self, NotASolution> {
        let replay = level.replay(moves)?;
        if !replay.solved {
            return Err(NotASolution::Unfinished {
                moves: replay.moves.len(),
                loose: replay.end.boxes().filter(|&at| !level.is_goal(at)).count(),
            });
        }
        let options = Options {
            goal: prefer.goal(),
            memory,
            team,
            teams,
            ..Options::default()
        };
        let budget = Budget::new(options.own_memory());
        let mut shared = Blackboard::new(level, options.goal, &budget).preferring(prefer);
        shared.post(replay.moves.directions());
        let run = Run::new(shared, shorten(options, &budget));
        Ok(Self { run, budget })
    }

    /// Makes a new optimiser run the passes alone, which gain the fastest, and end after `work`.
    pub(super) fn within(mut self, work: u64) -> Self {
        let shared = &self.run.shared;
        let shortener = Shortener::new(&shared.level, shared.prefer(), 0, &self.budget);
        self.run.search = Box::new(shortener.within(work));
        self
    }

    /// Does about `work` units of work, as [`Solver::step`](crate::solve::Solver::step) does, and
    /// tells whether there is more to try.
    pub fn step(&mut self, work: u64) -> bool {
        self.run.work(work) == Step::Running
    }

    /// As [`Solver::exchange`](crate::solve::Solver::exchange).
    #[doc(hidden)]
    pub fn exchange(&mut self, heard: &[News]) -> Option<News> {
        self.run.exchange(heard)
    }

    /// The best solution so far, replayed.
    pub fn solution(&self) -> &Moves {
        (self.run.shared.incumbent()).expect("it was made with a solution")
    }

    /// The goal for which the solution is proved to be the shortest, if any.
    pub fn optimal(&self) -> Option<Goal> {
        let shared = &self.run.shared;
        match (self.run.step, shared.goal) {
            _ if shared.is_faulty => None,
            (Step::Solved, goal) => Some(goal),
            (_, Goal::PushesMoves) if shared.is_bound_met() => Some(Goal::Pushes),
            _ => None,
        }
    }

    /// The node counts so far.
    pub fn counts(&self) -> Counts {
        self.run.shared.counts
    }

    /// The bytes in use.
    pub fn memory(&self) -> usize {
        self.budget.used()
    }
}
