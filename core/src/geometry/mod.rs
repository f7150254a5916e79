//! What follows from walls and goals alone, and the scratch boards that searches work on.

mod blocks;
mod board;
mod corral;
mod distance;
mod distance_cache;
mod layout;
mod macro_moves;
mod motion;
mod reach;
mod square;
mod steps;
mod symmetry;
mod walk;

pub(crate) use blocks::Blocks;
pub(crate) use board::Board;
pub(crate) use corral::PiCorrals;
pub(crate) use distance::{FAR, LoneBox};
pub(crate) use distance_cache::DistanceCache;
pub(crate) use layout::Layout;
pub(crate) use macro_moves::{MacroMove, MacroMoves};
pub(crate) use motion::Motion;
pub(crate) use reach::Reach;
pub(crate) use square::{Square, SquareMap, SquareSet};
pub(crate) use steps::Steps;
pub(crate) use symmetry::Symmetry;
pub(crate) use walk::{Push, Walker};
