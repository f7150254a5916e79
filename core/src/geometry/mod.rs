//! What follows from walls and goals alone, and the scratch boards that searches work on.

mod blocks;
mod board;
mod corral;
mod distance;
mod haul;
mod hotspots;
mod layout;
mod motion;
mod reach;
mod regions;
mod rooms;
mod rows;
mod square;
mod steps;
mod walk;

pub(crate) use blocks::Blocks;
pub(crate) use board::Board;
pub(crate) use corral::Corrals;
pub(crate) use distance::{FAR, Trips};
pub(crate) use haul::{Haul, Hauler};
pub(crate) use hotspots::Hotspots;
pub(crate) use layout::Layout;
pub(crate) use motion::Motion;
pub(crate) use reach::Reach;
pub(crate) use regions::Regions;
pub(crate) use rooms::Rooms;
pub(crate) use rows::Rows;
pub(crate) use square::{Square, SquareMap, SquareSet};
pub(crate) use steps::Steps;
pub(crate) use walk::{Push, Walker};
