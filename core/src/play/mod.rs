//! Help for a person who plays a level. It serves Sokoscope's own pages, and is outside the
//! compatibility promise.

mod coach;
mod copies;
mod easing;
mod explanation;
mod facts;
mod route;

use alloc::vec::Vec;

use crate::level::{Cell, Direction, Level, Moves};

pub(crate) use coach::Coach;
pub use coach::Review;
pub use copies::{carry_over, likeness};
pub use facts::Fate;
pub use route::Router;

/// One push of one box. Whether a game can still be won depends on its pushes alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Push {
    /// Where the box stands before.
    pub from: Cell,
    /// Which way it goes.
    pub direction: Direction,
}

impl Push {
    /// Where the box stands after.
    pub const fn to(self) -> Cell {
        self.from.step(self.direction)
    }

    /// The pushes among `moves`, which are made from the start of `level`.
    pub fn of(level: &Level, moves: &Moves) -> Vec<Self> {
        let mut player = level.start().player();
        let pushes = moves.as_slice().iter().filter_map(|step| {
            player = player.step(step.direction);
            step.is_push.then_some(Self {
                from: player,
                direction: step.direction,
            })
        });
        pushes.collect()
    }
}
