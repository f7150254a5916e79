//! What the Learn and Lab pages need of the engine's insides. It may change in any release.

mod audit;
mod comparison;
mod lesson;
mod misses;
mod practice;
mod probe;
mod puzzle;
mod recording;
mod study;

#[cfg(test)]
mod proofs;

pub use crate::search::{Counterexample, Demand, DrawnRule, Fit, RuleError, RuleSet, Soundness};
pub use audit::{Audit, Audited, Guesses, Overestimate, guesses_along};
pub use comparison::{fair_goal, saving, shown_saving};
pub use lesson::{Block, Figure, Lesson, Task};
pub use misses::{Miss, Missed, Misses};
pub use practice::{PRACTICE_SET, practice};
pub use probe::{Heat, HeatMap, Microscope, Probe, Tally};
pub use recording::{Child, Expansion, Found, Recording};
pub use study::{Measure, Outlook, Study};
