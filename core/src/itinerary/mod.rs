//! A solution as people follow it: in trips, each of which takes one box somewhere. It serves
//! Sokoscope's own programs, and is outside the compatibility promise.

mod chapters;
#[cfg(test)]
mod tests;
mod trip;

use alloc::{collections::BTreeMap, vec::Vec};

use crate::level::{Cell, Level, Moves, Position};
use crate::play::Router;
pub use chapters::Chapter;
pub use trip::{Purpose, Trip};

/// The cells of all the boards on which trips are tried, to learn which need which. It is about a
/// twentieth of a second's work, and ten times what a level of XSokoban takes.
const MOST_CELLS_TRIED: usize = 1_500_000;

/// The trips of some moves, with what each is for.
///
/// ```
/// use sokoscope_core::{format, itinerary::Itinerary, level::Level};
///
/// let level = Level::from_rows(["#######", "#@$ . #", "#######"])?;
/// let itinerary = Itinerary::new(&level, &format::replay(&level, "RR")?.moves);
/// assert_eq!(itinerary.chapters[0].title, "Fill E2");
/// assert_eq!(itinerary.trips[0].sentence("this box"), "take this box to its final goal");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Itinerary {
    /// In the order of play.
    pub trips: Vec<Trip>,
    /// They cover the trips without gap or overlap.
    pub chapters: Vec<Chapter>,
}

impl Itinerary {
    /// `moves` are made from the start of `level`, and need not solve it.
    pub fn new(level: &Level, moves: &Moves) -> Self {
        let trips = Self::trips(level, moves, usize::MAX);
        Self {
            chapters: chapters::of(&trips),
            trips,
        }
    }

    /// Every trip. Only of the first `count` is it found out what they open.
    pub(crate) fn trips(level: &Level, moves: &Moves, count: usize) -> Vec<Trip> {
        let mut trips: Vec<Trip> = Vec::new();
        // For each box that has moved, its last trip so far.
        let mut arrivals: BTreeMap<Cell, usize> = BTreeMap::new();
        let (mut position, mut start) = (level.start().clone(), 0);
        for (index, end) in moves.trip_ends().enumerate() {
            let mut route = Vec::new();
            for &step in &moves.as_slice()[start..end] {
                position.apply(step);
                if step.is_push {
                    route.extend(route.is_empty().then_some(position.player()));
                    route.push(position.player().step(step.direction));
                }
            }
            let (from, to) = (route[0], route[route.len() - 1]);
            let last = arrivals.remove(&from);
            if let Some(last) = last {
                trips[last].purpose = Purpose::Park { until: index };
            }
            arrivals.insert(to, index);
            trips.push(Trip {
                index,
                moves: start..end,
                route,
                player: position.player(),
                purpose: Purpose::Unknown,
                opens: None,
                starts_on_goal: level.is_goal(from),
                ends_on_goal: level.is_goal(to),
                has_moved: last.is_some(),
            });
            start = end;
        }
        if level.is_solved(&position) {
            (arrivals.into_values()).for_each(|last| trips[last].purpose = Purpose::Pack);
        }
        find_openings(level, &mut trips, count);
        trips
    }

    /// The trip that the next move belongs to, after `made` moves.
    pub fn trip_after(&self, made: usize) -> Option<&Trip> {
        (self.trips).get(self.trips.partition_point(|trip| trip.moves.end <= made))
    }
}

/// Leaves out each parking trip among the first `count` in turn, to see which later trip then fails first.
fn find_openings(level: &Level, trips: &mut [Trip], count: usize) {
    let mut tries = 0..MOST_CELLS_TRIED / (2 * level.width() * level.height());
    let mut position = level.start().clone();
    for index in 0..trips.len().min(count) {
        if tries.is_empty() {
            return;
        }
        if let Purpose::Park { until } = trips[index].purpose {
            let later = trips[index + 1..until].iter().zip(&mut tries);
            trips[index].opens = first_blocked(level, &position, later.map(|(trip, _)| trip));
        }
        position = trips[index].after(&position);
    }
}

/// The first of `trips` whose box cannot get to its square, when they are made from `position`.
fn first_blocked<'a>(
    level: &Level,
    position: &Position,
    trips: impl Iterator<Item = &'a Trip>,
) -> Option<usize> {
    let mut position = position.clone();
    for trip in trips {
        let Some(moves) = Router::new(level, &position).carry(trip.from(), trip.to()) else {
            return Some(trip.index);
        };
        for direction in moves {
            level.play(&mut position, direction)?;
        }
        // With the player on another side of the box, a later failure would prove nothing.
        Router::new(level, &position).walk(trip.player)?;
    }
    None
}
