//! What is asked of a generated level.

use super::shape::SIDE;
use crate::difficulty::{Difficulty, Grade};
use crate::level::MAX_SIDE;

/// The most boxes of a generated level. With more, no shortest solution is proved in good time.
pub const MOST_BOXES: usize = 8;
/// The shortest side that leaves room to walk round a box.
const LEAST_SIDE: usize = 5;

/// Why no level can be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// A side is too short or too long.
    #[error("each side of the size must be {LEAST_SIDE} to {MAX_SIDE} cells, outer walls included")]
    Size,
    /// No box, or more than [`MOST_BOXES`].
    #[error("the number of boxes must be 1 to {MOST_BOXES}")]
    Boxes,
    /// Too many boxes for the size; holds the most.
    #[error("too many boxes for this size, which has room for at most {0}")]
    Crowded(usize),
}

/// The size, boxes and difficulty of the levels to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The most columns and rows of floor.
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) boxes: usize,
    /// The points that will do, and the span from which each level draws those that it aims at.
    pub(super) accepted: (u32, u32),
    pub(super) aims: (u32, u32),
}

impl Recipe {
    /// `width` and `height` are the most, outer walls included. A level is as small as its puzzle
    /// allows, and never over 16 × 16.
    pub fn new(
        width: usize,
        height: usize,
        boxes: usize,
        grade: Grade,
    ) -> Result<Self, RecipeError> {
        let is_side = |side| (LEAST_SIDE..=MAX_SIDE).contains(&side);
        if !is_side(width) || !is_side(height) {
            return Err(RecipeError::Size);
        } else if !(1..=MOST_BOXES).contains(&boxes) {
            return Err(RecipeError::Boxes);
        }
        let [width, height] = [width, height].map(|side| side.min(SIDE) - 2);
        // Each box needs its own cell, its goal's, and one to be pushed from.
        let most = (width * height - 2) / 3;
        if boxes > most {
            return Err(RecipeError::Crowded(most));
        }
        let (accepted, aims) = match grade {
            Grade::Easy => ((boxes as u32 + 2, 19), (12, 17)),
            Grade::Medium => ((20, 39), (24, 36)),
            Grade::Hard => ((40, 69), (46, 64)),
            Grade::Expert => ((70, u32::MAX), (110, 150)),
        };
        Ok(Self {
            width,
            height,
            boxes,
            accepted,
            aims,
        })
    }

    /// The same, for levels within a fifth of `difficulty`, whatever their grade.
    #[must_use]
    pub fn near(self, difficulty: Difficulty) -> Self {
        let points = difficulty.points();
        let slack = (points / 5).max(2);
        Self {
            accepted: (points.saturating_sub(slack), points.saturating_add(slack)),
            aims: (points, points),
            ..self
        }
    }

    /// By how many points `difficulty` misses.
    pub(super) fn miss(&self, difficulty: Difficulty) -> u32 {
        let ((least, most), points) = (self.accepted, difficulty.points());
        points.abs_diff(points.clamp(least, most))
    }
}
