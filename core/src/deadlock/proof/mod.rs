//! Proofs of death that a person can walk through and a small program can check.
//!
//! A [`Proof`] is a list of [`Step`]s. Each claims: *every position that has these boxes, and the
//! player in this region, is dead.* Either a simple rule shows that, or the step lists every push
//! that its boxes allow and names, for each, a step that covers the position after it.
//!
//! ```
//! use sokoscope_core::deadlock::proof::Prover;
//! use sokoscope_core::level::Level;
//!
//! let level = Level::from_rows([
//!     "#######",
//!     "#     #",
//!     "# .@. #",
//!     "##$#$##",
//!     "#     #",
//!     "#######",
//! ])?;
//! let mut prover = Prover::new(&level, level.start(), 64 << 20);
//! while prover.step(100_000) {}
//! let proof = prover.finish().unwrap();
//! assert_eq!((proof.size(), proof.steps[0].cases.len()), (1, 2));
//! assert_eq!(proof.check(&level, level.start()), Ok(()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod account;
mod checker;
mod prover;

#[cfg(test)]
mod tests;

use alloc::{string::String, vec::Vec};

use super::Detector;
use crate::level::{Cell, Direction, Level, Position};

#[doc(hidden)]
pub use account::{Account, MOST_CASES, Push, TripCase, reading_ms};
pub use checker::InvalidProof;
pub use prover::Prover;
#[doc(hidden)]
pub use prover::{Conclusion, Reply};
pub(crate) use prover::{PROVER_SLICE, has_dead_boxes};

/// Shows that a position cannot be solved.
///
/// A solution would some time have to push a box of step 0, which leads to another step, and so on
/// for ever or until a rule ends it. So no solution ends, and steps that lead in a circle do no harm.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Proof {
    /// The first covers the position, and its boxes are the guilty ones.
    pub steps: Vec<Step>,
}

/// A few boxes that are dead whatever other boxes there are.
///
/// It *covers* a position if its boxes are among the position's and its region holds the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    /// The boxes that matter, in reading order.
    pub boxes: Vec<Cell>,
    /// One square of the region: the floor that the player reaches with only these boxes there.
    pub player: Cell,
    /// The rule that alone shows these boxes dead: any detector up to [`Detector::Matching`].
    pub rule: Option<Detector>,
    /// Without a rule, every push of these boxes from the region.
    pub cases: Vec<Case>,
    /// A goal outside the region that the step assumes to be empty.
    pub empty_goal: Option<Cell>,
    /// A sentence for a beginner.
    pub why: String,
}

/// One push, and why it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Case {
    /// Where the box stands before the push.
    #[cfg_attr(feature = "serde", serde(rename = "box"))]
    pub from: Cell,
    /// Which way it goes.
    #[cfg_attr(feature = "serde", serde(with = "push_letter"))]
    pub push: Direction,
    /// The index of a step that covers the position after the push.
    pub step: usize,
}

impl Proof {
    /// The number of steps that go by cases and not by a rule.
    pub fn size(&self) -> usize {
        self.steps.iter().filter(|step| step.rule.is_none()).count()
    }

    /// Checks that this proves `position` dead, by the rules of a move alone.
    pub fn check(&self, level: &Level, position: &Position) -> Result<(), InvalidProof> {
        checker::check(level, position, &self.steps)
    }
}

impl Step {
    /// Its boxes, alone with the player.
    pub fn position(&self) -> Position {
        Position::new(self.player, self.boxes.iter().copied())
    }
}

/// The direction of a push as its LURD letter.
#[cfg(feature = "serde")]
mod push_letter {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::level::Direction;

    pub(super) fn serialize<S: Serializer>(
        push: &Direction,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(push.letter().to_ascii_uppercase())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Direction, D::Error> {
        Direction::from_letter(char::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("a push is L, U, R or D"))
    }
}
