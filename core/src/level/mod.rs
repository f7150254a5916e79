//! Levels, positions and the rules of a move.
//!
//! A [`Level`] exists only after validation, so everything else may rely on one player, as many
//! boxes as goals, and closed walls.

mod cell;
mod grid;
mod moves;
mod position;
mod validate;

pub use cell::{Cell, Direction};
pub use grid::{Level, Tile};
pub use moves::{Blocked, Move, Moves, Replay};
pub use position::Position;
pub use validate::LevelError;

/// The most rows, and the most columns, of a level.
pub const MAX_SIDE: usize = 128;
/// The most boxes in a level.
pub const MAX_BOXES: usize = 2000;
