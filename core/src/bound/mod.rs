//! Lower bounds on the pushes, pulls or moves that a position still needs.

mod conflicts;
mod distances;
mod estimator;
mod flow;
mod matching;
mod potential;
mod walking;

pub(crate) use conflicts::{ConflictFinder, Conflicts};
pub(crate) use distances::Distances;
pub(crate) use estimator::{Dead, Estimator};
pub(crate) use flow::Flow;
pub(crate) use potential::Potential;
pub(crate) use walking::WalkingBound;
