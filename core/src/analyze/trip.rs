//! Trips as a game would show them.

use alloc::{format, string::String, vec::Vec};

use crate::itinerary::{self, Itinerary};
use crate::level::{Cell, Level, Moves};

/// A run of pushes of one box, with the walk that leads to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Trip {
    /// Where the box starts.
    #[cfg_attr(feature = "serde", serde(rename = "box"))]
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// Every cell that it stands on, in order.
    pub route: Vec<Cell>,
    /// The player's moves, in LURD.
    pub moves: String,
    /// What the trip is for, as a sentence. It counts the solution's trips from 1.
    pub why: String,
}

/// The trips of `moves`, which are made from the start of `level`.
pub fn trips(level: &Level, moves: &Moves) -> Vec<Trip> {
    let trips = Itinerary::trips(level, moves, usize::MAX);
    trips.iter().map(|trip| Trip::of(trip, moves)).collect()
}

impl Trip {
    /// The first trip of `moves`, which are made from the start of `level`.
    pub(super) fn first(level: &Level, moves: &Moves) -> Option<Self> {
        Some(Self::of(Itinerary::trips(level, moves, 1).first()?, moves))
    }

    pub(super) fn of(trip: &itinerary::Trip, moves: &Moves) -> Self {
        let mut why = trip.sentence(&format!("the box at {}", trip.from())) + ".";
        why[..1].make_ascii_uppercase();
        let steps = moves.as_slice()[trip.moves.clone()].iter();
        Self {
            from: trip.from(),
            to: trip.to(),
            route: trip.route.clone(),
            moves: steps.map(|step| step.letter()).collect(),
            why,
        }
    }
}
