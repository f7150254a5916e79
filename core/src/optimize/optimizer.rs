//! The stepped optimiser.

use alloc::vec::Vec;

use crate::geometry::{Board, Push, Walker};
use crate::kit::budget::Budget;
use crate::level::{Blocked, Direction, Level, Moves};
use crate::search::{Counts, Goal};

/// Which count to shorten first. The other breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prefer {
    /// Fewer pushes, even at the price of more moves.
    #[default]
    Pushes,
    /// Fewer moves, even at the price of more pushes.
    Moves,
}

impl Prefer {
    /// Every preference.
    pub const ALL: &'static [Self] = &[Self::Pushes, Self::Moves];

    /// The name used in options.
    pub const fn name(self) -> &'static str {
        ["pushes", "moves"][self as usize]
    }

    /// The count that `goal` puts first, or this preference under [`Goal::Any`].
    #[must_use]
    pub const fn under(self, goal: Goal) -> Self {
        match goal {
            Goal::Any => self,
            _ if goal.counts_moves_first() => Self::Moves,
            _ => Self::Pushes,
        }
    }

    /// The goal that orders solutions as this preference does.
    pub const fn goal(self) -> Goal {
        match self {
            Self::Pushes => Goal::PushesMoves,
            Self::Moves => Goal::MovesPushes,
        }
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
    level: Level,
    prefer: Prefer,
    best: Moves,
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
        let replay = level.replay(moves)?;
        if !replay.solved {
            return Err(NotASolution::Unfinished {
                moves: replay.moves.len(),
                loose: replay.end.boxes().filter(|&at| !level.is_goal(at)).count(),
            });
        }
        Ok(Self {
            level: level.clone(),
            prefer,
            best: replay.moves,
            budget: Budget::new(memory),
        })
    }

    /// Does about `work` units of work, as [`Solver::step`](crate::solve::Solver::step) does, and
    /// tells whether there is more to try.
    pub fn step(&mut self, _work: u64) -> bool {
        let board = Board::as_drawn(&self.level);
        let (mut square, mut pushes) = (board.player(), Vec::new());
        for step in self.best.as_slice() {
            let direction = step.direction;
            square = board.next(square, direction);
            pushes.extend(step.is_push.then_some(Push { square, direction }));
        }
        let replay = Walker::moves(&board, pushes).and_then(|it| self.level.replay(it).ok());
        if let Some(replay) = replay.filter(|replay| replay.moves.len() < self.best.len()) {
            self.best = replay.moves;
        }
        false
    }

    /// The best solution so far, replayed.
    pub fn solution(&self) -> &Moves {
        &self.best
    }

    /// The goal for which the solution is proved to be the shortest, if any.
    pub fn optimal(&self) -> Option<Goal> {
        self.best.is_empty().then_some(self.prefer.goal())
    }

    /// The node counts so far.
    pub fn counts(&self) -> Counts {
        Counts::default()
    }

    /// The bytes in use.
    pub fn memory(&self) -> usize {
        self.budget.used()
    }
}
