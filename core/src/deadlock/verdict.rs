//! A proof of death, as people are shown it.

use alloc::{string::String, vec::Vec};

use super::Detector;
use crate::level::Cell;

/// Why a position cannot be solved. Each list is in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The first detector to prove it.
    pub kind: Detector,
    /// The guilty boxes: the position stays dead if all the others are taken away.
    pub boxes: Vec<Cell>,
    /// The walls that hold them.
    pub walls: Vec<Cell>,
    /// The floor involved: what the player is shut out of, or what the boxes are confined to.
    pub area: Vec<Cell>,
    /// The goals involved: the only ones within the boxes' reach.
    pub goals: Vec<Cell>,
    /// A sentence for a beginner.
    pub why: String,
}
