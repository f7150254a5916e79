//! Which strategies run, for how long, and when they restart.
//!
//! The time that a strategy needs varies by orders of magnitude with small accidents of ordering.
//! So besides two attempts that never end, there are tracks that start a new attempt again and again,
//! each with another tactic or seed and somewhat more time. What they learn of deadlocks stays.

use alloc::boxed::Box;

use super::AnyFess;
use super::Weighting::{self, Familiar, FamiliarPair, Greedy, Unadvised};
use super::attempt::Launch;
use super::strategies::Approach::{self, Careful, Straight};
use super::strategies::Spread::{self, Matched, Summed};
use super::strategies::{Homing, Opening, Packing, Sinks};
use super::tuning::HUGE_BOARD;
use crate::geometry::Board;
use crate::geometry::Motion::{self, Pull, Push};
use crate::work::MS;
use Tactic::{Direct, Meet, Plan};

/// The strategies of a scout and its follower, and how the follower weighs its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tactic {
    /// Find a packing order, and push along it.
    Plan(Weighting),
    /// Move the boxes in this direction to an open position, and head for it from the other end.
    Meet(Motion, Spread, Approach, Weighting),
    /// Without a scout, head for the other end.
    Direct(Motion, Weighting),
}

impl Tactic {
    pub(super) fn scout(self, launch: Launch) -> Option<Box<dyn AnyFess>> {
        Some(match self {
            Plan(_) => launch.search(Unadvised, Sinks::new),
            Meet(motion, spread, ..) => {
                launch.search(Unadvised, |it| Opening::new(it, motion, spread))
            }
            Direct(..) => return None,
        })
    }

    pub(super) fn follower(self, launch: Launch) -> Box<dyn AnyFess> {
        let (motion, approach, weighting) = match self {
            Plan(weighting) => return launch.search(weighting, Packing::new),
            Meet(motion, _, approach, weighting) => (motion.reversed(), approach, weighting),
            Direct(motion, weighting) => (motion, Straight, weighting),
        };
        launch.search(weighting, |it| Homing::new(it, motion, approach))
    }
}

/// A line of the schedule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    /// Its share of the work, relative to the others', in a team with an even and an odd number.
    pub(super) shares: [u64; 2],
    /// The work that its first attempt gets.
    pub(super) length: u64,
    /// Its attempts take these in turn.
    pub(super) tactics: &'static [Tactic],
}

pub(super) const ENDLESS: u64 = u64::MAX;

const fn track(shares: [u64; 2], length: u64, tactics: &'static [Tactic]) -> Track {
    Track {
        shares,
        length,
        tactics,
    }
}

/// The tracks for a board. The first one's progress is what the solver shows.
pub(super) fn tracks(board: &Board) -> &'static [Track] {
    match board.len() * board.goals().len() {
        ..=HUGE_BOARD => &USUAL,
        _ => &FOR_HUGE_BOARDS,
    }
}

const FOR_HUGE_BOARDS: [Track; 3] = [
    track([4, 1], ENDLESS, &[Direct(Push, Greedy)]),
    track([2, 2], ENDLESS, &[Direct(Pull, Greedy)]),
    track([1, 4], ENDLESS, &[Plan(Unadvised)]),
];

#[rustfmt::skip]
const USUAL: [Track; 6] = [
    track([5, 1], ENDLESS, &[Plan(Unadvised)]),
    track([3, 3], ENDLESS, &[Meet(Pull, Matched, Careful, Familiar)]),
    track([4, 4], 60 * MS, &[Plan(Familiar), Plan(Unadvised), Plan(FamiliarPair)]),
    track([4, 5], 60 * MS, &[
        Meet(Pull, Matched, Straight, Familiar),
        Meet(Pull, Summed, Careful, Familiar),
        Meet(Pull, Matched, Careful, Greedy),
        Meet(Pull, Summed, Straight, FamiliarPair),
        Meet(Pull, Matched, Careful, FamiliarPair),
    ]),
    track([2, 3], 90 * MS, &[
        Meet(Push, Summed, Careful, Familiar),
        Meet(Push, Matched, Careful, Familiar),
        Meet(Push, Summed, Straight, Familiar),
    ]),
    track([1, 1], 10 * MS, &[Direct(Pull, Familiar), Direct(Push, Familiar), Direct(Pull, Greedy)]),
];
