//! Proofs that a position cannot be solved, and their explanations.
//!
//! A [`Judge`] answers "dead" with a [`Verdict`], or nothing. Nothing does not mean solvable.

mod corral;
mod detectors;
mod diagonal;
mod ending;
mod flaw;
mod freeze;
mod judge;
mod kinds;
mod learn;
mod local;
mod matching;
mod nearby;
mod peel;
mod phrases;
pub mod proof;
mod pull;
mod routes;
mod sets;
mod spoilt;
mod squares;
mod verdict;
mod witness;

#[cfg(test)]
mod tests;

pub(crate) use detectors::{Detectors, Effort};
pub(crate) use ending::Ending;
pub use judge::Judge;
pub use kinds::{Detector, DetectorSet, UnknownDetector};
pub(crate) use learn::{DeadSetPool, Learner, LearntSets};
pub use local::{LocalPatterns, PatternError};
pub(crate) use pull::PullTests;
pub use verdict::Verdict;
