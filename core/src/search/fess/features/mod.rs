//! What strategies measure of a position. Most are worked out for all of a box's moves at once.

mod blockers;
mod connectivity;
mod hotspots;
mod matching;
mod mobility;
mod out_of_plan;
mod remoteness;
mod rooms;

pub(super) use blockers::Blockers;
pub(super) use connectivity::{Connectivity, Regions};
pub(super) use hotspots::{HotspotCount, Hotspots};
pub(super) use matching::{MatchingDistance, NO_WAY};
pub(super) use mobility::Sketch;
pub(super) use out_of_plan::Zones;
pub(super) use remoteness::remoteness;
pub(super) use rooms::Rooms;
