//! Which strategies run, for how long, and when they restart.
//!
//! The time that a strategy needs varies by orders of magnitude with small accidents of ordering.
//! So besides two attempts that never end, there are tracks that start a new attempt again and
//! again, each with another tactic or seed and somewhat more time. What they learn of deadlocks
//! stays.

use alloc::{boxed::Box, vec::Vec};

use super::retargeting::Retargeting;
use super::tuning::{BRIEF_RETARGETING_BOXES, HUGE_BOARD, MANY_BOXES};
use crate::geometry::Motion::{self, Pull, Push};
use crate::search::fess::Weighting::{self, Familiar, FamiliarPair, Greedy, Unadvised};
use crate::search::fess::strategies::Approach::{self, Careful, Straight};
use crate::search::fess::strategies::Guide::{self, Blockers, Distance};
use crate::search::fess::strategies::Spread::{self, Matched, Summed};
use crate::search::fess::strategies::{Digging, Homing, Opening, Packing, Sinks};
use crate::search::fess::tables::Tables;
use crate::search::fess::{AnyFess, Launch};
use crate::work::MS;
use Tactic::{Dig, Direct, Meet, Plan, Retarget};

/// The strategies of a scout and its follower, and how the follower weighs its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tactic {
    /// Find a packing order, and push along it.
    Plan(Weighting),
    /// Move the boxes in this direction to an open position, and head for it from the other end.
    Meet(Motion, Spread, Approach, Weighting),
    /// Without a scout, head for the other end.
    Direct(Motion, Weighting),
    /// Search briefly from each end by turns, beginning in this direction.
    Retarget(Motion),
    /// Pull the boxes off the buried goals, and retarget between that position and the start.
    Dig(Guide, Weighting),
}

impl Tactic {
    /// Whether its searches gain by keeping to nearby boxes. One that follows a packing order, or
    /// goes straight for a scout's position, must be free to fetch any box.
    pub(super) fn may_focus(self) -> bool {
        matches!(self, Meet(_, _, Careful, _) | Direct(..) | Dig(..))
    }

    /// Whether the scout's best position is of no use until it has arrived.
    pub(super) fn awaits_arrival(self) -> bool {
        matches!(self, Dig(..))
    }

    pub(super) fn scout(self, launch: Launch) -> Option<Box<dyn AnyFess>> {
        Some(match self {
            Plan(_) => launch.search(Unadvised, Sinks::new),
            Meet(motion, spread, ..) => {
                launch.search(Unadvised, |it| Opening::new(it, motion, spread))
            }
            Dig(guide, weighting) => launch.search(weighting, |it| Digging::new(it, guide)),
            Direct(..) | Retarget(_) => return None,
        })
    }

    pub(super) fn follower(self, launch: Launch) -> Box<dyn AnyFess> {
        let (motion, approach, weighting) = match self {
            Plan(weighting) => return launch.search(weighting, Packing::new),
            Meet(motion, _, approach, weighting) => (motion.reversed(), approach, weighting),
            Retarget(motion) => return Box::new(Retargeting::new(&launch, motion)),
            Dig(..) => return Box::new(Retargeting::new(&launch, Pull)),
            Direct(motion, weighting) => (motion, Straight, weighting),
        };
        launch.search(weighting, |it| Homing::new(it, motion, approach))
    }
}

/// A line of the schedule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    /// Its share of the work, relative to the others', in teams with even and with odd numbers.
    pub(super) first_shares: [u64; 2],
    /// Its share in any team once the level has proved hard.
    pub(super) late_share: u64,
    /// The work that its first attempt gets.
    pub(super) length: u64,
    /// Its attempts take these in turn.
    pub(super) tactics: &'static [Tactic],
}

pub(super) const ENDLESS: u64 = u64::MAX;

const fn track(
    first_shares: [u64; 2],
    late_share: u64,
    length: u64,
    tactics: &'static [Tactic],
) -> Track {
    Track {
        first_shares,
        late_share,
        length,
        tactics,
    }
}

/// The tracks for a board. The first one's progress is what the solver shows.
pub(super) fn tracks(tables: &Tables, work: &mut u64) -> Vec<Track> {
    if tables.board.len() * tables.board.goals().len() > HUGE_BOARD {
        return FOR_HUGE_BOARDS.into();
    }
    let boxes = tables.board.starts().len() as u64;
    let grown = |size: u64, from: u64| size * boxes.max(from).pow(2) / from.pow(2);
    let share = grown(RETARGETING_SHARE, MANY_BOXES).min(MOST_RETARGETING_SHARE);
    let retargetings = track(
        [2, 8],
        share,
        grown(600 * MS, BRIEF_RETARGETING_BOXES),
        RETARGETINGS,
    );
    // Where goals are buried, Digging has as much as the rest together.
    let rest = share + USUAL.iter().map(|it| it.late_share).sum::<u64>();
    let digs = match Digging::is_called_for(tables, work) {
        true => track([4, 12], rest, 2000 * MS, DIGS),
        false => TOKEN_DIGS,
    };
    USUAL.into_iter().chain([retargetings, digs]).collect()
}

/// Retargeting's late share, which grows with the square of the boxes once there are many. It stops
/// where the other tracks are left about a tenth.
const RETARGETING_SHARE: u64 = 85;
const MOST_RETARGETING_SHARE: u64 = 300;

const RETARGETINGS: &[Tactic] = &[Retarget(Pull), Retarget(Push)];

const DIGS: &[Tactic] = &[
    Dig(Blockers, Unadvised),
    Dig(Distance, Greedy),
    Dig(Blockers, Familiar),
    Dig(Blockers, Greedy),
    Dig(Distance, Familiar),
];

/// Where no goal is buried, Digging may still empty a tight goal room, and then does so quickly.
const TOKEN_DIGS: Track = track([1, 1], 4, 300 * MS, DIGS);

const FOR_HUGE_BOARDS: [Track; 3] = [
    track([4, 1], 2, ENDLESS, &[Direct(Push, Greedy)]),
    track([2, 2], 2, ENDLESS, &[Direct(Pull, Greedy)]),
    track([1, 4], 2, ENDLESS, &[Plan(Unadvised)]),
];

#[rustfmt::skip]
const USUAL: [Track; 6] = [
    track([10, 2], 6, ENDLESS, &[Plan(Unadvised)]),
    track([6, 6], 3, ENDLESS, &[Meet(Pull, Matched, Careful, Familiar)]),
    track([8, 8], 6, 60 * MS, &[Plan(Familiar), Plan(Unadvised), Plan(FamiliarPair)]),
    track([8, 10], 9, 60 * MS, &[
        Meet(Pull, Matched, Straight, Familiar),
        Meet(Pull, Summed, Careful, Familiar),
        Meet(Pull, Matched, Careful, Greedy),
        Meet(Pull, Summed, Straight, FamiliarPair),
        Meet(Pull, Matched, Careful, FamiliarPair),
    ]),
    track([4, 6], 4, 90 * MS, &[
        Meet(Push, Summed, Careful, Familiar),
        Meet(Push, Matched, Careful, Familiar),
        Meet(Push, Summed, Straight, Familiar),
    ]),
    track([2, 2], 2, 10 * MS, &[Direct(Pull, Familiar), Direct(Push, Familiar), Direct(Pull, Greedy)]),
];
