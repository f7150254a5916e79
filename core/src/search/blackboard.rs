//! What the searches for one goal on one level have found, for each other to read.

use alloc::sync::Arc;

use super::{Counts, Goal, Prefer};
use crate::bound::Conflicts;
use crate::deadlock::DeadSetPool;
use crate::kit::budget::Budget;
use crate::level::{Direction, Level, Moves};

#[derive(Debug)]
pub(crate) struct Blackboard {
    pub(crate) level: Level,
    pub(crate) goal: Goal,
    /// The order of solutions.
    prefer: Prefer,
    /// The best solution so far, replayed, with its cost; and how often it has changed.
    incumbent: Option<(Moves, (usize, usize))>,
    revision: u32,
    /// On the first count of the goal; on the pushes under [`Goal::Any`].
    lower_bound: Option<u32>,
    /// The bound of the search that was stepped last, which its portfolio takes.
    pub(crate) last_bound: Option<u32>,
    /// For pushes, then for pulls.
    pub(crate) conflicts: [Option<Arc<Conflicts>>; 2],
    pub(crate) dead_sets: DeadSetPool,
    /// Whether an incomplete search has run out of moves, which is a strong hint but no proof.
    pub(crate) looks_unsolvable: bool,
    /// Whether a search has posted moves that solve nothing. Then no verdict is to be trusted.
    pub(crate) is_faulty: bool,
    pub(crate) counts: Counts,
    pub(crate) work: u64,
}

impl Blackboard {
    pub(crate) fn new(level: &Level, goal: Goal, budget: &Budget) -> Self {
        Self {
            level: level.clone(),
            goal,
            prefer: Prefer::Pushes.under(goal),
            incumbent: None,
            revision: 0,
            lower_bound: None,
            last_bound: None,
            conflicts: [None, None],
            dead_sets: DeadSetPool::new(level, budget),
            looks_unsolvable: false,
            is_faulty: false,
            counts: Counts::default(),
            work: 0,
        }
    }

    /// For any solution, with ample memory.
    #[cfg(test)]
    pub(crate) fn plain(level: &Level) -> Self {
        Self::new(level, Goal::Any, &Budget::new(1 << 26))
    }

    /// Orders solutions by `prefer`, whatever the goal.
    pub(crate) fn preferring(self, prefer: Prefer) -> Self {
        Self { prefer, ..self }
    }

    pub(crate) fn prefer(&self) -> Prefer {
        self.prefer
    }

    /// Replays `moves` on the level as drawn, and tells whether they have become the incumbent.
    /// `None` if they are no solution.
    pub(crate) fn offer(&mut self, moves: impl IntoIterator<Item = Direction>) -> Option<bool> {
        let moves = self.level.replay(moves).ok().filter(|it| it.solved)?.moves;
        let cost = self.prefer.cost(&moves);
        let is_better = self.incumbent.as_ref().is_none_or(|old| cost < old.1);
        if is_better {
            self.incumbent = Some((moves, cost));
            self.revision += 1;
        }
        Some(is_better)
    }

    /// Offers the moves that a search has found.
    pub(crate) fn post(&mut self, moves: impl IntoIterator<Item = Direction>) {
        self.is_faulty |= self.offer(moves).is_none();
        debug_assert!(!self.is_faulty, "a search found moves that solve nothing");
    }

    pub(crate) fn incumbent(&self) -> Option<&Moves> {
        self.incumbent.as_ref().map(|(moves, _)| moves)
    }

    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }

    /// The incumbent, if it has changed since the revision `seen`, which is brought up to date.
    pub(crate) fn incumbent_since(&self, seen: &mut u32) -> Option<&Moves> {
        let is_new = core::mem::replace(seen, self.revision) != self.revision;
        self.incumbent().filter(|_| is_new)
    }

    /// Posts the bound that a search has proved.
    pub(crate) fn raise(&mut self, bound: Option<u32>) {
        (self.last_bound, self.lower_bound) = (bound, self.lower_bound.max(bound));
    }

    pub(crate) fn lower_bound(&self) -> Option<u32> {
        self.lower_bound
    }

    /// Whether the incumbent is proved the shortest by the first count.
    pub(crate) fn is_bound_met(&self) -> bool {
        (self.incumbent.as_ref()).is_some_and(|it| self.lower_bound >= Some(it.1.0 as u32))
    }
}
