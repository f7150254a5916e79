//! Making a team mind its [waste](crate::bound::Potential), so that it finds short solutions.
//!
//! A wasteful move weighs more, even if advised, and the advisors choose a second time among the
//! moves that waste little.

use crate::bound::Potential;
use crate::geometry::{MacroMove, Motion};
use crate::level::Direction;

#[derive(Clone, Debug)]
pub(crate) struct Thrift {
    /// For pushes on the reduced board.
    pub(crate) potential: Potential,
    /// A move weighs 1 more for each so many pushes that it wastes.
    pub(crate) tolerance: u16,
}

impl Thrift {
    /// What `step` wastes in `length` pushes or pulls, if the player starts on `side`.
    pub(super) fn waste(
        &self,
        motion: Motion,
        side: Direction,
        step: MacroMove,
        length: u16,
    ) -> u16 {
        let start = self.potential.height(step.from, side);
        let end = self.potential.height(step.to, step.side);
        let (high, low) = match motion {
            Motion::Push => (start, end),
            Motion::Pull => (end, start),
        };
        u16::try_from((u32::from(length) + low).saturating_sub(high)).unwrap_or(u16::MAX)
    }
}
