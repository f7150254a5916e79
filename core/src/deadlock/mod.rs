//! Proofs that a position cannot be solved, and their explanations.
//!
//! A [`Judge`] answers "dead" with a [`Verdict`], or nothing. Nothing does not mean solvable.

mod detectors;
mod freeze;
mod judge;
mod kinds;
mod learn;
mod local;
mod pull;
mod squares;
mod verdict;

pub(crate) use detectors::{Detectors, Effort};
pub use judge::Judge;
pub use kinds::{Detector, DetectorSet, UnknownDetector};
pub(crate) use learn::Learner;
pub use local::LocalPatterns;
pub(crate) use pull::PullTests;
pub use verdict::Verdict;
