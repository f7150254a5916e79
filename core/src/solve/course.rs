//! The whole course of solving a level: the search, and then the shortening of its solution.

use alloc::boxed::Box;
use core::time::Duration;

use super::optimizer::{NotASolution, Optimizer};
use super::{Goal, Options, Progress, Solver, Status};
use crate::level::{Level, Moves};
use crate::search::Prefer;
use crate::work::MS;

/// By default a solution is shortened for this many quarters of the work that its search took, so
/// that the answer takes under twice as long.
const QUARTERS: u64 = 3;
/// After this, little is gained.
const MOST_WORK: u64 = 1000 * MS;
/// A long solution that was found at once still gets a few sweeps: this much for each move beyond
/// those of a small level, up to a few milliseconds.
const WORK_PER_MOVE: u64 = 2_000;
const FEW_MOVES: usize = 150;
const AMPLE_WORK: u64 = 30 * MS;

/// How to shorten a solution.
#[derive(Clone, Debug)]
pub struct Shortening {
    /// The solution.
    pub start: Moves,
    /// What to shorten first.
    pub prefer: Prefer,
    /// The driver stops it after this long.
    pub time: Duration,
    /// If it ends by itself after so much work.
    pub work: Option<u64>,
}

impl Shortening {
    /// What follows a `search` under `options` that has `left` some of its time, if anything.
    pub fn after(search: &Progress, options: &Options, left: Duration) -> Option<Self> {
        let start = search.solution.as_ref()?;
        // An optimal solution is still shortened by its second count.
        let prefer = options.prefer.under(search.optimal.unwrap_or(options.goal));
        let (time, work) = match options.optimize {
            Some(time) => (time, None),
            None if options.goal != Goal::Any || options.needs_textbook() => return None,
            None => {
                let least = WORK_PER_MOVE * start.len().saturating_sub(FEW_MOVES) as u64;
                (
                    left,
                    Some((search.work / 4 * QUARTERS).clamp(least.min(AMPLE_WORK), MOST_WORK)),
                )
            }
        };
        (!time.is_zero() && search.optimal != Some(prefer.goal())).then(|| Self {
            start: start.clone(),
            prefer,
            time,
            work,
        })
    }

    /// How many of `threads` threads can work on it within `memory` bytes.
    pub fn useful_teams(&self, threads: usize, memory: usize) -> usize {
        (self.prefer).useful_teams(self.work.map_or(threads, |_| 1), memory)
    }

    /// The optimiser of one `team` among some.
    pub fn optimizer(
        &self,
        level: &Level,
        memory: usize,
        team: (usize, usize),
    ) -> Result<Optimizer, NotASolution> {
        let optimizer =
            Optimizer::in_team(level, self.start.directions(), self.prefer, memory, team)?;
        Ok(match self.work {
            Some(work) => optimizer.within(work),
            None => optimizer,
        })
    }

    /// The result of `search`, once this has `shortened` its solution. The node counts stay those of
    /// the search unless time was set aside for shortening.
    pub fn joined(&self, mut search: Progress, shortened: Progress) -> Progress {
        search.solution = shortened.solution;
        search.seconds += shortened.seconds;
        if self.work.is_none() {
            search.counts += shortened.counts;
        }
        search
    }
}

/// The course on one thread, by its driver's clock.
pub struct Course {
    level: Level,
    options: Options,
    /// When the present stage must end.
    deadline: Duration,
    stage: Stage,
}

enum Stage {
    Searching(Solver),
    /// With the result of the search.
    Shortening(Progress, Box<(Shortening, Optimizer)>),
    Over(Progress),
}

impl Course {
    /// The search may take `time`.
    pub fn new(level: &Level, options: &Options, time: Duration) -> Self {
        Self {
            level: level.clone(),
            options: options.clone(),
            deadline: time,
            stage: Stage::Searching(Solver::new(level, options)),
        }
    }

    /// Does about `work` units of work at the time `elapsed`, and tells whether there is more.
    pub fn step(&mut self, work: u64, elapsed: Duration) -> bool {
        let left = self.deadline.saturating_sub(elapsed);
        let mut search = match &mut self.stage {
            Stage::Searching(solver) => match solver.step(work) {
                Status::Running if !left.is_zero() => return true,
                _ => solver.progress(0.0),
            },
            Stage::Shortening(_, it) => return it.1.step(work) && !left.is_zero(),
            Stage::Over(_) => return false,
        };
        if search.status == Status::Running {
            search.status = Status::OutOfTime;
        }
        let next = Shortening::after(&search, &self.options, left).and_then(|shortening| {
            let optimizer = shortening.optimizer(&self.level, self.options.memory, (0, 1));
            self.deadline = elapsed.saturating_add(shortening.time);
            Some(Box::new((shortening, optimizer.ok()?)))
        });
        self.stage = match next {
            Some(next) => Stage::Shortening(search, next),
            None => Stage::Over(search),
        };
        matches!(self.stage, Stage::Shortening(..))
    }

    /// The result, if it were to end at the time `elapsed`.
    pub fn progress(&self, elapsed: Duration) -> Progress {
        let mut progress = match &self.stage {
            Stage::Searching(solver) => Progress {
                status: Status::Stopped,
                ..solver.progress(0.0)
            },
            Stage::Shortening(search, it) => {
                it.0.joined(search.clone(), Progress::of_optimizer(&it.1, 0.0))
            }
            Stage::Over(search) => search.clone(),
        };
        progress.seconds = elapsed.as_secs_f64();
        progress
    }
}
