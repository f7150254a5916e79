//! Trips in groups that are short enough to keep in mind.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::{Purpose, Trip};
use crate::level::Cell;

/// A chapter ends at the first natural break after this many trips.
const FEW_TRIPS: usize = 3;
/// It ends after this many in any case, unless it is still filling one row or column.
const MANY_TRIPS: usize = 8;

/// Some trips in a row: those that make room, those that fill goals, or one and then the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    /// The indices of its trips.
    pub trips: Range<usize>,
    /// What they achieve.
    pub title: String,
}

pub(super) fn of(trips: &[Trip]) -> Vec<Chapter> {
    let mut chapters: Vec<Chapter> = Vec::new();
    let (mut start, mut goals) = (0, Vec::new());
    for (index, trip) in trips.iter().enumerate() {
        goals.extend(packs(trip));
        let (len, next) = (index + 1 - start, trips.get(index + 1));
        if next.is_none_or(|next| len >= FEW_TRIPS && breaks(&goals, len, trip, next)) {
            let title = match &goals[..] {
                [] if trips[start].purpose == Purpose::Unknown => "Move boxes".into(),
                [] if start == 0 => "Make room".into(),
                [] => "Make more room".into(),
                _ if goals.len() < len => format!("Make room and fill {}", name(&goals)),
                _ => format!("Fill {}", name(&goals)),
            };
            chapters.push(Chapter {
                trips: start..index + 1,
                title,
            });
            start = index + 1;
            goals.clear();
        }
    }
    chapters
}

/// The goal that `trip` fills for good.
fn packs(trip: &Trip) -> Option<Cell> {
    (trip.purpose == Purpose::Pack).then(|| trip.to())
}

/// Whether a chapter of `len` trips that has filled `goals` ends between `last` and `next`.
fn breaks(goals: &[Cell], len: usize, last: &Trip, next: &Trip) -> bool {
    match packs(next) {
        None => packs(last).is_some() || len >= MANY_TRIPS,
        Some(_) if goals.is_empty() => true,
        Some(goal) => match line(goals).filter(|_| goals.len() >= FEW_TRIPS) {
            Some(_) => line(&[goals[0], goals[1], goal]).is_none(),
            None => len >= MANY_TRIPS,
        },
    }
}

/// The row or column that all of `goals` are in.
fn line(goals: &[Cell]) -> Option<String> {
    let first = goals.first()?;
    let name = format!("{first}");
    let (column, row) = name.split_at(name.find(|symbol: char| symbol.is_ascii_digit())?);
    if goals.iter().all(|goal| goal.column == first.column) {
        return Some(format!("column {column}"));
    }
    (goals.iter().all(|goal| goal.row == first.row)).then(|| format!("row {row}"))
}

fn name(goals: &[Cell]) -> String {
    match (goals, line(goals)) {
        ([only], _) => format!("{only}"),
        ([first, second], _) => format!("{first} and {second}"),
        (_, Some(line)) => format!("{} goals in {line}", goals.len()),
        _ => format!("{} goals, starting at {}", goals.len(), goals[0]),
    }
}
