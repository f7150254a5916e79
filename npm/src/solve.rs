//! `solve`: the search, and then the shortening if one is wanted.

use std::num::NonZeroUsize;

use sokoscope_core::answer::Record;
use sokoscope_core::format::{Entry, EntryError};
use sokoscope_core::lab::{DrawnRule, RuleSet};
use sokoscope_core::optimize::{Optimizer, Prefer};
use sokoscope_core::solve::{GoalError, Options, Progress, Solver, Status};
use wasm_bindgen::JsError;

use crate::request::refuse;
use crate::{PATTERNS, Request, SLICE, Work};

const DEFAULT_SECONDS: f64 = 60.0;
const DEFAULT_MEGABYTES: usize = 1024;
/// A module has 4 GB in all, and a failed allocation would end it.
const MOST_MEGABYTES: usize = 2048;

pub struct Solve {
    entry: Entry,
    options: Options,
    time: f64,
    optimize: f64,
    prefer: Prefer,
    stage: Stage,
}

enum Stage {
    Invalid(EntryError),
    Searching(Solver),
    /// With the result of the search.
    Shortening(Progress, Box<Optimizer>),
    Over(Progress),
}

impl Solve {
    pub fn new(mut request: Request) -> Result<Self, JsError> {
        let options = options(&mut request)?;
        let time = request.seconds("time", DEFAULT_SECONDS)?;
        let optimize = request.seconds("optimize", 0.0)?;
        let prefer = request.take("prefer")?.unwrap_or_default();
        let entry = request.entry()?;
        let stage = match entry.level() {
            Ok(level) => Stage::Searching(Solver::new(&level, &options)),
            Err(error) => Stage::Invalid(error),
        };
        Ok(Self {
            entry,
            options,
            time,
            optimize,
            prefer,
            stage,
        })
    }

    fn optimizer(&self, search: &Progress) -> Option<Optimizer> {
        let level = (self.optimize > 0.0).then(|| self.entry.level())?.ok()?;
        let (solution, prefer) = search.to_shorten(self.options.goal, self.prefer)?;
        Optimizer::new(&level, solution.directions(), prefer, self.options.memory).ok()
    }
}

fn options(request: &mut Request) -> Result<Options, JsError> {
    let mut options = Options::default();
    options.goal = request.take("goal")?.unwrap_or(options.goal);
    options.method = request.take("search")?.unwrap_or(options.method);
    options.heuristic = request.take("heuristic")?.unwrap_or(options.heuristic);
    match options.check_goal() {
        // As in the command, the answer then claims no proof.
        Err(GoalError::Heuristic(_)) => {}
        checked => checked?,
    }
    options.detectors = request.detectors()?;
    options.patterns = PATTERNS.get().cloned();
    if let Some(text) = request.take::<String>("rules")? {
        let rules: Result<Vec<_>, _> = DrawnRule::read(&text).collect();
        options.rules = RuleSet::new(&rules.map_err(|error| refuse("rules", error))?);
    }
    options.memory = match request.take("memory")?.unwrap_or(DEFAULT_MEGABYTES) {
        megabytes @ 1..=MOST_MEGABYTES => megabytes << 20,
        _ => {
            return Err(refuse(
                "memory",
                format_args!("expected 1 to {MOST_MEGABYTES} MB"),
            ));
        }
    };
    // This is the most threads to use, and one is never more.
    request.take::<NonZeroUsize>("threads")?;
    Ok(options)
}

impl Work for Solve {
    fn step(&mut self, seconds: f64) -> bool {
        match &mut self.stage {
            Stage::Searching(solver) => {
                if solver.step(SLICE) == Status::Running && seconds < self.time {
                    return true;
                }
                let mut search = solver.progress(seconds);
                if search.status == Status::Running {
                    search.status = Status::OutOfTime;
                }
                self.stage = match self.optimizer(&search) {
                    Some(optimizer) => Stage::Shortening(search, Box::new(optimizer)),
                    None => Stage::Over(search),
                };
                matches!(self.stage, Stage::Shortening(..))
            }
            Stage::Shortening(search, optimizer) => {
                optimizer.step(SLICE) && seconds - search.seconds < self.optimize
            }
            Stage::Invalid(_) | Stage::Over(_) => false,
        }
    }

    fn answer(&self, seconds: f64) -> serde_json::Result<String> {
        let progress = match &self.stage {
            Stage::Invalid(error) => {
                return serde_json::to_string(&Record::invalid(&self.entry, error));
            }
            Stage::Searching(solver) => solver.progress(seconds),
            Stage::Shortening(search, optimizer) => {
                (search.clone()).followed_by(Progress::of_optimizer(optimizer, 0.0))
            }
            Stage::Over(search) => search.clone(),
        };
        serde_json::to_string(&Record::new(
            &self.entry,
            &Progress {
                seconds,
                ..progress
            },
        ))
    }
}
