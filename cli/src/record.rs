//! The result for one level, as `solve`, `optimize`, `compare` and `bench` print it.

use std::collections::BTreeMap;
use std::{fmt, io};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sokoscope_core::deadlock::Detector;
use sokoscope_core::format::{self, Collection, Entry};
use sokoscope_core::level::Moves;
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

/// The fields are those of the JSON output.
#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub level: usize,
    pub title: Option<String>,
    pub status: Ending,
    pub solution: Option<String>,
    pub moves: Option<usize>,
    pub pushes: Option<usize>,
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

    /// Prints the record as JSON, or as a line of summary and a line of moves.
    pub fn print(&self, entry: &Entry, json: bool) -> io::Result<()> {
        if json {
            return terminal::print_json(self);
        }
        terminal::print(format_args!("{}: {self}", input::heading(entry)))?;
        self.solution.iter().try_for_each(terminal::print)
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.status)?;
        if let (Some(moves), Some(pushes)) = (self.moves, self.pushes) {
            let lead = if self.status == Ending::Solved {
                " in"
            } else {
                "; best found"
            };
            write!(f, "{lead} {}", length(moves, pushes))?;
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
