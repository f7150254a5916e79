//! Reads a level from a screenshot or a photo of a game that it has never seen.
//!
//! Each step keeps several answers, and the reading with the least penalty in all wins.
//!
//! | Step | Module |
//! |---|---|
//! | Flatten a photo, and even out its light | `photo` |
//! | Propose grids | `gauge` |
//! | Reduce each cell to a few samples | `swatch` |
//! | Find what walls may enclose | `enclosure` |
//! | Group its cells by look, and price each label for each group | `groups`, `cast` |
//! | Label the groups | `naming` |
//! | Judge the result as a level | `sense` |
//! | Let the solver decide between close readings | `shortlist` |
//! | Mark the cells that may be wrong | `doubt` |
//!
//! `contest` drives the steps, `candidate` takes one enclosure through them, and `weights` says
//! what everything counts. A [`Skin`] is what is remembered of a game after a correction.
//! `symbols` gives a board in an unknown notation to the last three steps.

#![no_std]
#![warn(missing_docs)]

extern crate alloc;

mod candidate;
mod cast;
mod contest;
mod doubt;
mod enclosure;
mod field;
mod fitted;
mod gauge;
mod grid;
mod groups;
mod label;
mod limits;
mod naming;
mod photo;
mod pixels;
mod quad;
mod reading;
mod recognise;
mod sense;
mod shortlist;
mod skin;
mod swatch;
mod symbols;
mod weights;

#[doc(hidden)]
pub use {field::Field, weights::Weights};

pub use grid::{Grid, Ruling};
pub use label::Label;
pub use limits::Limits;
pub use pixels::{MAX_PIXELS, Picture, working_size};
pub use quad::Quad;
pub use reading::{Guess, Reading};
pub use recognise::{Placement, read, read_on, read_within};
pub use shortlist::Shortlist;
pub use skin::Skin;
pub use symbols::{Key, propose};

/// Why a picture gives no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    /// More than [`MAX_PIXELS`].
    #[error(
        "the picture is too large: it has {width} by {height} pixels, and the limit is 40 megapixels"
    )]
    TooLarge {
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
    },
    /// Nothing in it reads as a level.
    #[error(
        "no board was found in the picture: it should show the whole board, sharp and without glare. Placing the board's corners may help"
    )]
    NoBoard,
    /// [`Limits::must_stop`] said so.
    #[error("reading the picture was stopped")]
    Stopped,
    /// It takes more than [`Limits::memory`].
    #[error("there is too little memory to read the picture")]
    OutOfMemory,
}
