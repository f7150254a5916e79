//! The lessons, the practice sets, homework and the instruments of the Lab. It may change in any release.

#![no_std]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod audit;
mod comparison;
pub mod homework;
mod lesson;
mod misses;
mod packing;
mod posing;
mod practice;
mod probe;
mod puzzle;
mod recording;
mod study;

#[cfg(test)]
mod proofs;
#[cfg(test)]
mod testing;

// For the files that the tests share with the engine's.
#[cfg(test)]
use sokoscope_core::{level, solve};

pub use audit::{Audit, Audited, Overestimate, guesses_along};
pub use comparison::{fair_goal, saving, shown_saving};
pub use lesson::{Block, Entry, Figure, Lesson, Task};
pub use misses::{Miss, Missed, Misses};
pub use packing::packing_orders;
pub use practice::{PRACTICE_SET, practice};
pub use probe::{Heat, HeatMap, Microscope, Probe, Tally};
pub use recording::{Child, Expansion, Found, Recording};
pub use sokoscope_core::rules::{
    Counterexample, Demand, DrawnRule, Fit, RuleError, RuleSet, Soundness,
};
pub use sokoscope_core::watch::Guesses;
pub use study::{Measure, Outlook, Study};
