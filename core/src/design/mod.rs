//! What a designer is told about a level, and the changes that would make it harder.
//!
//! Every claim rests on a solution in hand or on a finished search. What the work does not suffice
//! for is left unsaid.

mod critic;
mod harder;
mod idle;
mod redraw;
mod shared;
mod spare;
#[cfg(test)]
mod tests;

pub use critic::{Critic, Critique};
pub use harder::{Change, Harder, Offer};
pub(crate) use idle::IdleBoxes;
pub(crate) use spare::{SpareFloor, touched};
