//! How one sweep searches. No one style suits every level, and a sweep that repeats another finds
//! nothing, so each draws its own.

use super::chance::Chance;
use crate::geometry::Motion;
use crate::search::{Goal, Prefer, tree::Cost};

/// Which trips a search tries.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leeway {
    /// The most steps of a trip that are not [free](super::ways), and the longest detour.
    pub(super) tolls: u8,
    pub(super) detour: u16,
    /// It moves the boxes of this many coming trips of the guide, and one in `odds` of the others.
    pub(super) soon: u8,
    pub(super) odds: u32,
}

impl Leeway {
    /// The less leeway, the cheaper a sweep is, and the sooner it has found all that it can.
    pub(super) const BARE: Self = Self::new(0, 6, 3, 10);
    pub(super) const TIGHT: Self = Self::new(1, 12, 3, 10);
    pub(super) const LOOSE: Self = Self::new(3, 28, 6, 3);
    pub(super) const FULL: Self = Self::new(250, 1000, 0, 1);

    const fn new(tolls: u8, detour: u16, soon: u8, odds: u32) -> Self {
        Self {
            tolls,
            detour,
            soon,
            odds,
        }
    }
}

/// Its prices are in moves, and only order the search.
#[derive(Clone, Copy, Debug)]
pub(in crate::passes) struct Style {
    pub(super) prefer: Prefer,
    pub(super) motion: Motion,
    /// The positions to expand in each stage.
    pub(super) width: usize,
    pub(super) leeway: Leeway,
    pub(super) chance: Chance,
    /// Whether positions that take more trips than the guide get as many turns as the others.
    pub(super) is_patient: bool,
    /// The price of a push, on top of its move.
    pub(super) push: i32,
    /// Twice the moves that each push still to come will take, with the walk back.
    pub(super) distance: i32,
    /// Twice the price of being early at a square, for each trip until the guide gets there.
    pub(super) early: i32,
    /// The price of differing at a square to which the guide never returns.
    pub(super) overdue: i32,
    /// Twice the price of each step from the player to the guide's next trip.
    pub(super) approach: i32,
}

impl Style {
    /// How routes are ordered.
    pub(super) fn goal(self) -> Goal {
        match self.prefer {
            Prefer::Pushes => Goal::PushesMoves,
            _ => Goal::MovesPushes,
        }
    }

    /// The cost of `trips` that have this `cost` under [`goal`](Self::goal), as solutions are ordered.
    #[inline]
    pub(super) fn total(self, trips: u32, cost: Cost) -> Cost {
        match self.prefer {
            Prefer::Trips => Cost::new(Goal::PushesMoves, trips, cost.first()),
            _ => cost,
        }
    }

    /// The total of a walk.
    pub(super) fn walk(self, moves: u16) -> Cost {
        self.total(0, Cost::new(self.goal(), 0, moves.into()))
    }

    /// The price of a cost under [`goal`](Self::goal).
    #[inline]
    pub(super) fn price(self, cost: Cost) -> i32 {
        let (first, second) = (cost.first() as i32, cost.second() as i32);
        match self.prefer {
            Prefer::Pushes => second + self.push * first,
            _ => first + self.push * second,
        }
    }
}
