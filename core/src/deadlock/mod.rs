//! Proofs that a position cannot be solved, and their explanations.

mod kinds;
mod local;

pub use kinds::{Detector, DetectorSet, UnknownDetector};
pub use local::LocalPatterns;
