//! The level-independent half of the pattern database: arrangements of walls and boxes in a small
//! window that are dead wherever they occur.

mod escapes;
mod generate;
mod scan;
mod table;
mod window;

pub(super) use scan::{LocalScan, Sighting};
pub use table::{LocalPatterns, PatternError};

use window::Cells;

/// Boxes that can never all leave the window while the player starts outside them. More walls or
/// boxes change nothing, so the pattern is dead unless a goal lets them stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pattern {
    boxes: Cells,
    walls: Cells,
    /// Where the boxes can get to. The pattern says nothing if there is a goal among these cells.
    range: Cells,
}
