//! The engine of Sokoscope.

#![no_std]
#![warn(missing_docs)]
#![allow(dead_code, unused_imports)]

extern crate alloc;
#[cfg(any(test, feature = "std"))]
extern crate std;

mod kit;

pub mod level;

pub mod format;

mod geometry;

mod bound;

pub mod deadlock;

mod search;

pub mod optimize;

pub mod solve;

#[doc(hidden)]
pub mod play;

pub mod tiles;

#[cfg(test)]
mod testing;
