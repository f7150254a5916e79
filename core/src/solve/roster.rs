//! Which strategies the portfolio runs, and with what share of the work.
//!
//! The time that a strategy needs varies by orders of magnitude with small accidents of ordering.
//! So besides two crews that stay for good, there are posts whose crews are replaced, each time
//! with another strategy or seed and a somewhat longer term. What they learn of deadlocks stays.

use super::crew::Strategy::{self, Direct, Meeting, Planned};
use crate::geometry::Board;
use crate::geometry::Motion::{Pull, Push};
use crate::search::feature::Approach::{Careful, Straight};
use crate::search::feature::Spread::{Matched, Summed};
use crate::search::feature::Toll::{self, Familiar, FamiliarPair, Free, Unadvised};

/// About a millisecond of work.
pub(super) const MS: u64 = 100_000;

/// A place in the portfolio.
#[derive(Clone, Copy, Debug)]
pub(super) struct Post {
    /// Its crews take these in turn.
    pub(super) strategies: &'static [(Strategy, Toll)],
    /// Its share of the work, relative to the others', in a team with an even and an odd number.
    pub(super) shares: [u64; 2],
    /// The work that its first crew gets.
    pub(super) term: u64,
}

pub(super) const FOR_GOOD: u64 = u64::MAX;

/// The posts for a board. The first one's progress is what the solver shows.
pub(super) fn roster(board: &Board) -> &'static [Post] {
    /// Boxes times squares. Beyond this a single pass over the boxes takes seconds.
    const HUGE: usize = 1_000_000;
    if board.len() * board.goals().len() > HUGE {
        &FOR_HUGE_BOARDS
    } else {
        &USUAL
    }
}

const FOR_HUGE_BOARDS: [Post; 3] = [
    Post {
        strategies: &[(Direct(Push, Straight), Free)],
        shares: [4, 1],
        term: FOR_GOOD,
    },
    Post {
        strategies: &[(Direct(Pull, Straight), Free)],
        shares: [2, 2],
        term: FOR_GOOD,
    },
    Post {
        strategies: &[(Planned, Unadvised)],
        shares: [1, 4],
        term: FOR_GOOD,
    },
];

const USUAL: [Post; 6] = [
    Post {
        strategies: &[(Planned, Unadvised)],
        shares: [5, 1],
        term: FOR_GOOD,
    },
    Post {
        strategies: &[(Meeting(Pull, Matched, Careful), Familiar)],
        shares: [3, 3],
        term: FOR_GOOD,
    },
    Post {
        strategies: &[
            (Planned, Familiar),
            (Planned, Unadvised),
            (Planned, FamiliarPair),
        ],
        shares: [4, 4],
        term: 60 * MS,
    },
    Post {
        strategies: &[
            (Meeting(Pull, Matched, Straight), Familiar),
            (Meeting(Pull, Summed, Careful), Familiar),
            (Meeting(Pull, Matched, Careful), Free),
            (Meeting(Pull, Summed, Straight), FamiliarPair),
            (Meeting(Pull, Matched, Careful), FamiliarPair),
        ],
        shares: [4, 5],
        term: 60 * MS,
    },
    Post {
        strategies: &[
            (Meeting(Push, Summed, Careful), Familiar),
            (Meeting(Push, Matched, Careful), Familiar),
            (Meeting(Push, Summed, Straight), Familiar),
        ],
        shares: [2, 3],
        term: 90 * MS,
    },
    Post {
        strategies: &[
            (Direct(Pull, Straight), Familiar),
            (Direct(Push, Straight), Familiar),
            (Direct(Pull, Straight), Free),
        ],
        shares: [1, 1],
        term: 10 * MS,
    },
];
