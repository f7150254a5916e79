//! Lower bounds on the pushes, or pulls, that a position still needs.

mod distances;
mod matching;
mod sides;

pub(crate) use distances::Distances;
pub(crate) use matching::Matching;
