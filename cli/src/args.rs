//! Options that several commands share.

use std::path::{Path, PathBuf};
use std::{ffi::OsString, num::NonZeroUsize, thread, time::Duration};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sokoscope_core::deadlock::DetectorSet;
use sokoscope_core::optimize::Prefer;
use sokoscope_core::solve::{BoxHeuristic, Goal, GoalError, Method, Options};

use crate::batch::Batch;
use crate::commands::rule;
use crate::input::{self, Levels};
use crate::picture::Terms;
use crate::race::Task;
use crate::{patterns, terminal};

/// The options of `solve`.
#[derive(clap::Args)]
pub struct Solving {
    /// Which levels, counted from 1 [default: all]
    #[arg(long, value_name = "N|A-B")]
    pub level: Option<Levels>,
    /// Any solution, or one proved shortest; a pair breaks ties by its second count
    /// [default: any; moves under -s]
    #[arg(long, value_parser = goal())]
    pub goal: Option<Goal>,
    /// The fastest searches, or a textbook search over single moves; classic is breadth-first
    #[arg(long, default_value = "auto", value_parser = method())]
    pub search: Method,
    /// What steers greedy, astar and ida-star; in-order can overestimate
    #[arg(long, default_value = "matching", value_parser = heuristic())]
    pub heuristic: BoxHeuristic,
    #[command(flatten)]
    pub detectors: Detectors,
    /// Drawn deadlock rules to prune with: see sokoban help rule
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
    /// Threads [default: all cores; 1 under -s and bench]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Seconds to spend shortening the solution, on top of --time; 0 gives the first one found
    /// [default: about as much work as the search took; 0 under bench]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub optimize: Option<Duration>,
    /// What --optimize shortens first under --goal any
    #[arg(long, default_value = "pushes", value_parser = preference())]
    pub prefer: Prefer,
    /// Print one JSON object a line, a level each
    #[arg(long)]
    pub json: bool,
}

impl Solving {
    pub fn task(&self) -> Result<Task> {
        let goal = self.goal.unwrap_or_default();
        if self.heuristic != BoxHeuristic::Matching && !self.search.is_informed() {
            terminal::note("note: --heuristic steers only --search greedy, astar and ida-star");
        }
        let setup = Setup {
            method: self.search,
            heuristic: self.heuristic,
            detectors: self.detectors.deadlocks,
            rules: self.rules.as_deref(),
        };
        let mut task = self.limits.task(goal, setup)?;
        task.threads = threads(self.threads);
        (task.options.optimize, task.options.prefer) = (self.optimize, self.prefer);
        Ok(task)
    }
}

/// The threads asked for, or else one for each core.
pub fn threads(asked: Option<NonZeroUsize>) -> usize {
    let threads = asked.or_else(|| thread::available_parallelism().ok());
    threads.map_or(1, usize::from)
}

/// How to search.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub method: Method,
    pub heuristic: BoxHeuristic,
    pub detectors: DetectorSet,
    pub rules: Option<&'a Path>,
}

#[derive(clap::Args)]
pub struct Detectors {
    /// all, none, or some of corner,dead-square,freeze,diagonal,matching,corral,pattern
    #[arg(long, value_name = "LIST", default_value = "all")]
    pub deadlocks: DetectorSet,
}

#[derive(clap::Args)]
pub struct Limits {
    /// Seconds a level, preparation included
    #[arg(long, value_name = "S", default_value = "60", value_parser = seconds)]
    pub time: Duration,
    /// Memory for the searches, all threads together
    #[arg(long, value_name = "MB", default_value = "1024")]
    pub memory: NonZeroUsize,
}

impl Limits {
    pub fn bytes(&self) -> usize {
        self.memory.get().saturating_mul(1 << 20)
    }

    pub fn batch(&self, asked_threads: Option<NonZeroUsize>) -> Batch {
        Batch {
            threads: threads(asked_threads),
            memory: self.bytes(),
            time: self.time,
        }
    }

    /// These limits, for reading a picture that is to be judged.
    pub fn terms(&self) -> Terms {
        Terms {
            time: self.time,
            memory: self.bytes(),
            is_for_verdict: true,
        }
    }

    /// A search on one thread within these limits, and no shortening.
    pub fn task(&self, goal: Goal, setup: Setup) -> Result<Task> {
        let mut options = Options::default();
        options.goal = goal;
        options.method = setup.method;
        options.heuristic = setup.heuristic;
        match options.check_goal() {
            Err(doubt @ GoalError::Heuristic(_)) => {
                terminal::note(format_args!("warning: {doubt}"))
            }
            checked => checked?,
        }
        options.detectors = setup.detectors;
        options.rules = setup.rules.map(rule::load).transpose()?.unwrap_or_default();
        if setup.method == Method::Auto && !options.rules.is_empty() && options.rules.is_sound() {
            terminal::note(
                "note: the fastest searches leave out sound rules, which change no answer. \
                 To measure what they save, choose a textbook search, such as --search classic",
            );
        }
        options.memory = self.bytes();
        options.patterns = patterns::table();
        options.optimize = Some(Duration::ZERO);
        Ok(Task {
            options,
            rules_file: setup.rules.map(Path::to_owned),
            time: self.time,
            counts_cpu: false,
            threads: 1,
        })
    }
}

/// The levels that a command is about, and any moves on one of them.
#[derive(clap::Args)]
pub struct Subject {
    /// Files of levels or pictures, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Which levels, counted from 1; moves need exactly one [default: all]
    #[arg(long, value_name = "N|A-B")]
    pub level: Option<Levels>,
    #[command(flatten)]
    pub moves: MoveString,
}

/// A move string, from the command line or from a file.
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct MoveString {
    /// The moves, in any case; counts and groups such as 2(u2R) work
    #[arg(long, value_name = "LURD")]
    moves: Option<OsString>,
    /// Read the moves from a file, when they are too many for a command line
    #[arg(long, value_name = "FILE")]
    moves_file: Option<PathBuf>,
}

impl MoveString {
    pub fn file(&self) -> Option<&Path> {
        self.moves_file.as_deref()
    }

    pub fn read(&self) -> Result<Option<String>> {
        let Some(path) = &self.moves_file else {
            return Ok(self
                .moves
                .as_ref()
                .map(|text| text.to_string_lossy().into()));
        };
        input::text(path).map(Some)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 10 or 0.5")
}

pub fn goal() -> impl TypedValueParser<Value = Goal> {
    named(Goal::ALL, Goal::name)
}

pub fn preference() -> impl TypedValueParser<Value = Prefer> {
    named(Prefer::ALL, Prefer::name)
}

pub fn heuristic() -> impl TypedValueParser<Value = BoxHeuristic> {
    named(BoxHeuristic::ALL, BoxHeuristic::name)
}

pub fn method() -> impl TypedValueParser<Value = Method> {
    named(Method::ALL, Method::name)
}

/// A parser for one of `values` by its name, which help and completions can list.
pub fn named<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let values = values.iter().copied();
    PossibleValuesParser::new(values.clone().map(name)).try_map(move |text| {
        let mut values = values.clone();
        values
            .find(|&value| name(value) == text)
            .ok_or("unknown name")
    })
}
