//! The result for one level, as `solve`, `optimize`, `compare` and `bench` print it.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sokoscope_core::deadlock::Detector;
use sokoscope_core::format::{self, Collection, Entry};
use sokoscope_core::itinerary::Itinerary;
use sokoscope_core::level::{Level, Moves};
use sokoscope_core::optimize::Prefer;
use sokoscope_core::solve::{Progress, Status};

use crate::{Exit, input, terminal};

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

impl Ending {
    pub fn exit(self) -> Exit {
        match self {
            Self::Solved => Exit::Success,
            Self::Invalid => Exit::BadInput,
            _ => Exit::Unsolved,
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

/// How to print a record.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Json,
    /// A line of summary and a line of moves.
    Letters,
    /// Those, and a line for each trip.
    Trips,
}

impl Style {
    /// Whoever prefers trips wants to see them.
    pub fn new(json: bool, trips: bool, prefer: Prefer) -> Self {
        match (json, trips || prefer == Prefer::Trips) {
            (true, _) => Self::Json,
            (false, true) => Self::Trips,
            (false, false) => Self::Letters,
        }
    }
}

/// The fields are those of the JSON output.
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
}

impl Record {
    pub fn new(entry: &Entry, outcome: &Progress) -> Self {
        let (solution, counts) = (outcome.solution.as_ref(), outcome.counts);
        let pruned = |&detector: &Detector| (detector.name().into(), counts.pruned(detector));
        Self {
            level: entry.number(),
            title: entry.title().map(String::from),
            status: match outcome.status {
                Status::Solved => Ending::Solved,
                Status::Unsolvable => Ending::Unsolvable,
                Status::OutOfTime => Ending::Time,
                Status::OutOfMemory => Ending::Memory,
                Status::Stopped => Ending::Stopped,
                _ => Ending::Exhausted,
            },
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
        }
    }

    /// The record of bad input. The cause also goes to standard error.
    pub fn invalid(entry: &Entry, cause: impl fmt::Display) -> Self {
        terminal::error(&cause);
        Self {
            level: entry.number(),
            title: entry.title().map(String::from),
            error: Some(cause.to_string()),
            ..Self::default()
        }
    }

    /// Adds the solution, if there is one, to its level of `collection`.
    pub fn save(&self, collection: &mut Collection) -> Result<()> {
        let entry = &mut collection.entries_mut()[self.level - 1];
        if let Some(solution) = &self.solution {
            entry.add_solution(&format::replay(&entry.level()?, solution)?.moves);
        }
        Ok(())
    }

    pub fn print(&self, entry: &Entry, style: Style) -> Result<()> {
        if style == Style::Json {
            return Ok(terminal::print_json(self)?);
        }
        terminal::print(format_args!("{}: {self}", input::heading(entry)))?;
        if let Some(solution) = &self.solution {
            terminal::print(solution)?;
            if style == Style::Trips {
                let level = entry.level()?;
                print_trips(&level, &format::replay(&level, solution)?.moves)?;
            }
        }
        Ok(())
    }
}

fn print_trips(level: &Level, solution: &Moves) -> Result<()> {
    let (Itinerary { trips, chapters }, lurd) =
        (Itinerary::new(level, solution), solution.to_string());
    let digits = trips.len().to_string().len();
    for chapter in chapters {
        terminal::print(format_args!("  {}", chapter.title))?;
        for trip in &trips[chapter.trips] {
            terminal::print(format_args!(
                "    {:digits$}. {} to {}: {} ({})",
                trip.index + 1,
                trip.from(),
                trip.to(),
                trip.sentence("it"),
                &lurd[trip.moves.clone()]
            ))?;
        }
    }
    Ok(())
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.status)?;
        if let (Some(moves), Some(pushes), Some(trips)) = (self.moves, self.pushes, self.trips) {
            let lead = if self.status == Ending::Solved {
                " in"
            } else {
                "; best found"
            };
            let trips = terminal::count(trips, "trip", "trips");
            write!(f, "{lead} {}, {trips}", length(moves, pushes))?;
        }
        match (&self.optimal, self.lower_bound) {
            (Some(goal), _) => write!(f, "; proved fewest {}", goal.replace('-', ", then "))?,
            (None, Some(bound)) if self.status != Ending::Solved => {
                write!(f, "; lower bound {bound}")?
            }
            _ => {}
        }
        if self.status != Ending::Invalid {
            write!(f, " ({} expanded, {:.3} s)", self.expanded, self.seconds)?;
        }
        Ok(())
    }
}

/// `6 moves, 4 pushes`.
pub fn length(moves: usize, pushes: usize) -> String {
    let moves = terminal::count(moves, "move", "moves");
    format!("{moves}, {}", terminal::count(pushes, "push", "pushes"))
}
