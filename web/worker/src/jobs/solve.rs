//! Runs a solver, or one team of several, and reports its progress.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::deadlock::{Detector, DetectorSet};
use sokoscope_core::format;
use sokoscope_core::level::{Cell, Level, Position};
use sokoscope_core::solve::{self, Goal, Method, Options, Solver};

use crate::{Job, Link, tables, wire};

/// The choices that a user makes about a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    #[serde(with = "wire")]
    pub goal: Goal,
    #[serde(with = "wire")]
    pub method: Method,
    #[serde(with = "wire")]
    pub detectors: DetectorSet,
    pub seconds: u32,
    /// For all teams together.
    pub megabytes: u32,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            goal: Goal::Any,
            method: Method::Auto,
            detectors: DetectorSet::ALL,
            seconds: 60,
            megabytes: 1024,
        }
    }
}

impl Config {
    /// The solver's options, but for the pattern table and the teams.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.goal = self.goal;
        options.method = self.method;
        options.detectors = self.detectors;
        options.memory = (self.megabytes as usize).saturating_mul(1 << 20);
        options
    }

    /// The solver's options, with the pattern table if the detectors need it.
    pub async fn load(&self) -> Options {
        let mut options = self.options();
        if self.detectors.contains(Detector::Pattern) {
            options.patterns = tables::patterns().await;
        }
        options
    }
}

/// Reports [`Progress`] about ten times a second. The last report has a final status.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Solve {
    #[serde(with = "wire")]
    pub level: Rc<Level>,
    pub config: Config,
    pub team: usize,
    pub teams: usize,
    /// A known solution, as an upper bound.
    pub known: Option<String>,
}

impl Solve {
    /// A search by a single team.
    pub fn new(level: Rc<Level>, config: Config) -> Self {
        Self {
            level,
            config,
            team: 0,
            teams: 1,
            known: None,
        }
    }
}

/// Where a search stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Running,
    Solved,
    Unsolvable,
    Time,
    Memory,
    Exhausted,
    /// By the user.
    Stopped,
}

impl Status {
    /// The name used in results.
    pub const fn name(self) -> &'static str {
        [
            "running",
            "solved",
            "unsolvable",
            "time",
            "memory",
            "exhausted",
            "stopped",
        ][self as usize]
    }
}

impl From<solve::Status> for Status {
    fn from(status: solve::Status) -> Self {
        match status {
            solve::Status::Running => Self::Running,
            solve::Status::Solved => Self::Solved,
            solve::Status::Unsolvable => Self::Unsolvable,
            solve::Status::OutOfMemory => Self::Memory,
            _ => Self::Exhausted,
        }
    }
}

/// What a search is busy with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Preparing,
    Planning,
    Searching,
    Shortening,
    Proving,
}

impl From<solve::Phase> for Phase {
    fn from(phase: solve::Phase) -> Self {
        match phase {
            solve::Phase::Preparing => Self::Preparing,
            solve::Phase::Planning => Self::Planning,
            solve::Phase::Shortening => Self::Shortening,
            solve::Phase::Proving => Self::Proving,
            _ => Self::Searching,
        }
    }
}

/// A [`solve::Counts`] that can travel.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub expanded: u64,
    pub generated: u64,
    pub duplicated: u64,
    /// In the order of [`Detector::ALL`].
    pub pruned: [u64; Detector::ALL.len()],
}

impl From<solve::Counts> for Counts {
    fn from(counts: solve::Counts) -> Self {
        Self {
            expanded: counts.expanded,
            generated: counts.generated,
            duplicated: counts.duplicated,
            pruned: std::array::from_fn(|place| counts.pruned(Detector::ALL[place])),
        }
    }
}

/// A [`solve::Insight`] that can travel.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Insight {
    #[serde(with = "wire")]
    pub best: Option<Position>,
    pub packed: usize,
    #[serde(with = "wire")]
    pub plan: Vec<Cell>,
    pub features: Vec<(usize, usize, u64)>,
}

/// All that can be read off a solver between two steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub status: Status,
    pub phase: Phase,
    pub counts: Counts,
    pub seconds: f64,
    /// The most that has been in use.
    pub bytes: usize,
    #[serde(with = "wire")]
    pub position: Option<Position>,
    pub insight: Insight,
    /// The best so far, in LURD.
    pub solution: Option<String>,
    pub lower_bound: Option<usize>,
    #[serde(with = "wire")]
    pub optimal: Option<Goal>,
}

impl Job for Solve {
    const NAME: &'static str = "solve";
    type Report = Progress;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut options = self.config.load().await;
        (options.team, options.teams) = (self.team, self.teams);
        let start = link.seconds();
        let deadline = start + f64::from(self.config.seconds);
        let mut solver = Solver::new(&self.level, &options);
        if let Some(Ok(known)) = self.known.map(|lurd| format::replay(&self.level, &lurd)) {
            solver.offer(&known.moves);
        }
        let mut bytes = 0;
        loop {
            let step = |work| {
                let is_running = solver.step(work) == solve::Status::Running;
                bytes = solver.memory().max(bytes);
                is_running
            };
            let is_late = link.burst(deadline, step).await && link.seconds() >= deadline;
            let status = if is_late {
                Status::Time
            } else {
                solver.status().into()
            };
            let solve::Insight {
                best,
                packed,
                plan,
                features,
                ..
            } = solver.insight();
            link.report(&Progress {
                status,
                phase: solver.phase().into(),
                counts: solver.counts().into(),
                seconds: link.seconds() - start,
                bytes,
                position: solver.position(),
                insight: Insight {
                    best,
                    packed,
                    plan,
                    features,
                },
                solution: solver.solution().map(ToString::to_string),
                lower_bound: solver.lower_bound(),
                optimal: solver.optimal(),
            });
            if status != Status::Running {
                return Ok(());
            }
        }
    }
}
