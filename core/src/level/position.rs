//! Where the player and the boxes stand.

use alloc::collections::BTreeSet;

use super::{Cell, Move};

/// The movable part of a level: the player and the boxes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    player: Cell,
    boxes: BTreeSet<Cell>,
}

impl Position {
    /// A position from its parts. [`Level::with_position`](super::Level::with_position) checks it
    /// against a level.
    pub fn new(player: Cell, boxes: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            player,
            boxes: boxes.into_iter().collect(),
        }
    }

    /// The player's cell.
    pub fn player(&self) -> Cell {
        self.player
    }

    /// The boxes, in reading order.
    pub fn boxes(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + '_ {
        self.boxes.iter().copied()
    }

    /// Whether a box stands on `cell`.
    pub fn has_box(&self, cell: Cell) -> bool {
        self.boxes.contains(&cell)
    }

    /// Makes a move that is known to be legal here, such as the next one of a replay.
    pub fn apply(&mut self, step: Move) {
        self.player = self.player.step(step.direction);
        if step.is_push && self.boxes.remove(&self.player) {
            self.boxes.insert(self.player.step(step.direction));
        }
    }

    /// Takes back the move that led here.
    pub fn undo(&mut self, step: Move) {
        if step.is_push && self.boxes.remove(&self.player.step(step.direction)) {
            self.boxes.insert(self.player);
        }
        self.player = self.player.step(step.direction.opposite());
    }
}
