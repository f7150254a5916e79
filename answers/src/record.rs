//! The answer of `solve`.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Serialize};
use sokoscope_core::analyze::{self, Trip};
use sokoscope_core::deadlock::Detector;
use sokoscope_core::format::{self, Entry};
use sokoscope_core::level::Moves;
use sokoscope_core::solve::{Progress, Status};

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Solved,
    Unsolvable,
    Time,
    Memory,
    Exhausted,
    /// By Ctrl-C.
    Stopped,
    #[default]
    Invalid,
}

impl From<Status> for Ending {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Solved,
            Status::Unsolvable => Self::Unsolvable,
            Status::OutOfTime => Self::Time,
            Status::OutOfMemory => Self::Memory,
            Status::Stopped => Self::Stopped,
            _ => Self::Exhausted,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Time => "stopped by the time limit",
            Self::Memory => "stopped by the memory limit",
            Self::Exhausted => "exhausted, with no proof either way",
            Self::Stopped => "interrupted",
            Self::Invalid => "invalid",
        })
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub level: usize,
    pub title: Option<String>,
    pub status: Ending,
    pub solution: Option<String>,
    pub moves: Option<usize>,
    pub pushes: Option<usize>,
    pub trips: Option<usize>,
    pub optimal: Option<String>,
    pub lower_bound: Option<usize>,
    pub expanded: u64,
    pub generated: u64,
    pub duplicated: u64,
    /// By detector, and by the drawn rules.
    pub pruned: BTreeMap<String, u64>,
    pub seconds: f64,
    pub error: Option<String>,
    /// The trips of the solution. It is absent unless it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub itinerary: Option<Vec<Trip>>,
}

impl Record {
    pub fn new(entry: &Entry, outcome: &Progress) -> Self {
        let (solution, counts) = (outcome.solution.as_ref(), outcome.counts);
        let pruned = |&detector: &Detector| (detector.name().into(), counts.pruned(detector));
        Self {
            level: entry.number(),
            title: entry.title().map(String::from),
            status: outcome.status.into(),
            solution: solution.map(Moves::to_string),
            moves: solution.map(Moves::len),
            pushes: solution.map(Moves::pushes),
            trips: solution.map(Moves::trips),
            optimal: outcome.optimal.map(|goal| goal.name().into()),
            lower_bound: outcome.lower_bound,
            expanded: counts.expanded,
            generated: counts.generated,
            duplicated: counts.duplicated,
            pruned: (Detector::ALL.iter().map(pruned))
                .chain([("rules".into(), counts.pruned_by_rules)])
                .collect(),
            seconds: outcome.seconds,
            error: None,
            itinerary: None,
        }
    }

    /// Adds the trips of the solution to `entry`, or an empty list if there is none.
    pub fn add_itinerary(&mut self, entry: &Entry) {
        let trips = self.solution.as_deref().and_then(|solution| {
            let level = entry.level().ok()?;
            let moves = format::replay(&level, solution).ok()?.moves;
            Some(analyze::trips(&level, &moves))
        });
        self.itinerary = Some(trips.unwrap_or_default());
    }

    /// The record of bad input.
    pub fn invalid(entry: &Entry, cause: impl fmt::Display) -> Self {
        Self {
            level: entry.number(),
            title: entry.title().map(String::from),
            error: Some(cause.to_string()),
            ..Self::default()
        }
    }
}
