//! Which strategies the portfolio runs, from when, and with what share of the work.

use super::crew::Strategy;
use crate::geometry::Motion::{Pull, Push};
use crate::search::feature::{Approach, Spread};

/// About a millisecond of work.
pub(super) const MS: u64 = 100_000;

/// A place in the portfolio.
#[derive(Clone, Copy, Debug)]
pub(super) struct Post {
    pub(super) strategy: Strategy,
    /// Its share of the work, relative to the others'.
    pub(super) share: u64,
    /// The work that a crew gets before another with a new seed takes over, which gets half as
    /// much again.
    pub(super) term: u64,
}

const fn post(strategy: Strategy, share: u64, term: u64) -> Post {
    Post {
        strategy,
        share,
        term,
    }
}

pub(super) const ROSTER: [Post; 8] = [
    post(Strategy::Planned, 4, u64::MAX),
    post(
        Strategy::Meeting {
            scout: Pull,
            spread: Spread::Matched,
        },
        2,
        u64::MAX,
    ),
    post(
        Strategy::Meeting {
            scout: Pull,
            spread: Spread::Summed,
        },
        1,
        u64::MAX,
    ),
    post(
        Strategy::Meeting {
            scout: Push,
            spread: Spread::Summed,
        },
        1,
        u64::MAX,
    ),
    post(
        Strategy::Greedy {
            motion: Pull,
            approach: Approach::Direct,
        },
        1,
        u64::MAX,
    ),
    post(
        Strategy::Greedy {
            motion: Push,
            approach: Approach::Direct,
        },
        1,
        u64::MAX,
    ),
    post(
        Strategy::Greedy {
            motion: Push,
            approach: Approach::Careful,
        },
        1,
        u64::MAX,
    ),
    post(Strategy::Planned, 2, 50 * MS),
];
