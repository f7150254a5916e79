//! One trip, and the words for it.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use crate::level::{Cell, Position};

/// What becomes of a box after its trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It stays on its goal until the level is solved.
    Pack,
    /// It moves again.
    Park {
        /// The index of its next trip.
        until: usize,
    },
    /// The moves end with the level unsolved.
    Unknown,
}

/// A run of pushes of one box, with the walk that leads to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trip {
    /// Its place among the trips, from 0. People count from 1.
    pub index: usize,
    /// The places of its moves in the solution.
    pub moves: Range<usize>,
    /// Every cell that the box stands on, in order.
    pub route: Vec<Cell>,
    /// What becomes of the box.
    pub purpose: Purpose,
    /// For a parked box, the index of the first later trip that is impossible without this one.
    pub opens: Option<usize>,
    /// Where the player ends.
    pub(super) player: Cell,
    pub(super) starts_on_goal: bool,
    pub(super) ends_on_goal: bool,
    /// Whether the box has made a trip before.
    pub(crate) has_moved: bool,
}

impl Trip {
    /// Where the box starts.
    pub fn from(&self) -> Cell {
        self.route[0]
    }

    /// Where the box ends.
    pub fn to(&self) -> Cell {
        self.route[self.route.len() - 1]
    }

    /// The position after this trip, given the one before it.
    pub fn after(&self, before: &Position) -> Position {
        let others = before.boxes().filter(|&cell| cell != self.from());
        Position::new(self.player, others.chain([self.to()]))
    }

    /// What the trip does, as an order without capital or full stop. `it` names the box.
    pub fn sentence(&self, it: &str) -> String {
        let is_round = self.from() == self.to();
        let until = match self.purpose {
            Purpose::Park { until } => until + 1,
            Purpose::Unknown => return format!("push {it} to {}", self.to()),
            Purpose::Pack if is_round => {
                return format!("push {it} round and back to its final goal");
            }
            Purpose::Pack if self.starts_on_goal => {
                return format!("move {it} on to its final goal");
            }
            Purpose::Pack => return format!("take {it} to its final goal"),
        };
        let deed = match (self.starts_on_goal, self.ends_on_goal) {
            _ if is_round => format!("push {it} round and back, and leave it"),
            (true, false) if self.has_moved => format!("move {it} off its goal again"),
            (true, false) => format!("move {it} off its goal"),
            (true, true) => format!("park {it} on another goal"),
            (false, true) => format!("park {it} on a goal"),
            (false, false) => format!("park {it}"),
        };
        let reason = match self.opens {
            Some(next) if next == self.index + 1 => ", to open the way for the next box".into(),
            Some(later) => format!(", to open the way for trip {}", later + 1),
            None => String::new(),
        };
        format!("{deed} until trip {until}{reason}")
    }
}
