//! The beam search that follows a known solution trip by trip, from either end.

mod chance;
mod guide;
mod pool;
mod routes;
mod search;
mod style;
mod sweeps;
mod ways;

pub(super) use search::Beam;
pub(super) use sweeps::Sweeps;
