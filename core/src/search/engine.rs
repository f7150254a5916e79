//! What every search has in common.

use alloc::vec::Vec;
use core::ops::AddAssign;

use crate::deadlock::{DeadSetPool, Detector};
use crate::level::{Cell, Direction, Moves, Position};

/// What kind of solution is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Goal {
    /// Any solution, as fast as possible.
    #[default]
    Any,
    /// The fewest pushes.
    Pushes,
    /// The fewest moves.
    Moves,
    /// The fewest pushes, and among those the fewest moves.
    PushesMoves,
    /// The fewest moves, and among those the fewest pushes.
    MovesPushes,
}

impl Goal {
    /// Every goal.
    pub const ALL: &'static [Self] = &[
        Self::Any,
        Self::Pushes,
        Self::Moves,
        Self::PushesMoves,
        Self::MovesPushes,
    ];

    /// The name used in options and results.
    pub const fn name(self) -> &'static str {
        ["any", "pushes", "moves", "pushes-moves", "moves-pushes"][self as usize]
    }

    /// Whether moves count before pushes.
    pub const fn counts_moves_first(self) -> bool {
        matches!(self, Self::Moves | Self::MovesPushes)
    }

    /// The length of a solution as this goal orders it: smaller is better.
    pub fn cost(self, solution: &Moves) -> (usize, usize) {
        let (moves, pushes) = (solution.len(), solution.pushes());
        if self.counts_moves_first() {
            (moves, pushes)
        } else {
            (pushes, moves)
        }
    }
}

/// How many nodes a search has handled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Counts {
    /// Positions taken up to look at their successors.
    pub expanded: u64,
    /// Successors tried.
    pub generated: u64,
    /// Successors dropped because they had been seen.
    pub duplicated: u64,
    pruned: [u64; Detector::ALL.len()],
    /// Successors that no detector dropped, but a drawn rule did.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub pruned_by_rules: u64,
}

impl Counts {
    /// Successors dropped because `detector` was the first to prove them dead.
    pub fn pruned(&self, detector: Detector) -> u64 {
        self.pruned[detector as usize]
    }

    #[inline]
    pub(crate) fn prune(&mut self, detector: Detector) {
        self.pruned[detector as usize] += 1;
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.duplicated += other.duplicated;
        self.pruned_by_rules += other.pruned_by_rules;
        for (sum, count) in self.pruned.iter_mut().zip(other.pruned) {
            *sum += count;
        }
    }
}

impl core::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut sum = Self::default();
        parts.for_each(|part| sum += part);
        sum
    }
}

/// What a solver is busy with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Phase {
    /// Building tables for the level.
    #[default]
    Preparing,
    /// Pulling boxes off the goals to find an order in which to fill them.
    Planning,
    /// Looking for a solution.
    Searching,
    /// Shortening the solution in hand.
    Shortening,
    /// Showing that no shorter solution exists.
    Proving,
}

/// The insides of a running search, for display. Outside the compatibility promise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Insight {
    /// The most promising position so far.
    pub best: Option<Position>,
    /// How many steps of `plan` the best position has achieved.
    pub packed: usize,
    /// Where the packing plan puts a box at each step: a goal, or a square to park on.
    pub plan: Vec<Cell>,
    /// The occupied cells of the feature space: steps packed, regions of floor, and positions.
    pub features: Vec<(usize, usize, u64)>,
}

/// How a slice of work ended. After anything but `Running` a search is not stepped again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Running,
    /// The goal is met: by `take_solution`, or by the last solution offered.
    Solved,
    /// Proved by a complete search.
    Unsolvable,
    /// An incomplete search ran out of moves.
    GaveUp,
    OutOfMemory,
}

pub(crate) trait Search: Send {
    /// Does about `work` units of work, and always some. A unit is about 10 ns of native time.
    /// The results must not depend on how the work is sliced.
    fn step(&mut self, work: u64) -> Step;

    fn counts(&self) -> Counts;

    fn phase(&self) -> Phase;

    /// The position being searched.
    fn position(&self) -> Option<Position>;

    /// A solution found since the last call. It is the caller who replays it.
    fn take_solution(&mut self) -> Option<Vec<Direction>>;

    /// What is proved so far about the first count of the goal; pushes under [`Goal::Any`].
    fn lower_bound(&self) -> Option<u32> {
        None
    }

    /// Tells the search of a replayed solution that is the best known.
    fn offer(&mut self, _solution: &Moves) {}

    /// Gives `pool` the dead sets learnt since the last call, and takes the others' from it.
    fn trade_dead_sets(&mut self, _pool: &mut DeadSetPool) {}

    fn insight(&self) -> Insight {
        Insight::default()
    }
}

/// A search or a test that settles some kinds of level quickly, and is of no use on the rest.
pub(crate) trait Specialist: Send {
    /// Does one short piece of work, and tells how much that was.
    fn advance(&mut self) -> (Step, u64);

    fn counts(&self) -> Counts {
        Counts::default()
    }

    /// The solution, after [`Step::Solved`].
    fn take_solution(&mut self) -> Option<Vec<Direction>> {
        None
    }
}

/// How much work a specialist may have beside the general searches.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ration {
    /// All that it needs, before they begin.
    AtOnce,
    /// Nothing until they have done `delay`. Its share then rises evenly while they do `rise`
    /// more, and stays at `percent` of their work.
    Beside { delay: u64, rise: u64, percent: u64 },
}

impl Ration {
    /// The work allowed in all, once the general searches have done `general`.
    pub(crate) fn allowance(self, general: u64) -> u64 {
        let Self::Beside {
            delay,
            rise,
            percent,
        } = self
        else {
            return u64::MAX;
        };
        let since = general.saturating_sub(delay);
        let rising = since.min(rise);
        (rising * rising / (2 * rise).max(1) + since - rising) / 100 * percent
    }
}
