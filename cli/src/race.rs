//! Stepping solvers against the clock, a team on each thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{panic, path::PathBuf, thread};

use cpu_time::ProcessTime;
use indicatif::{HumanCount, ProgressBar};
use sokoscope_core::level::Level;
use sokoscope_core::optimize::{Optimizer, Prefer};
use sokoscope_core::solve::{Goal, Options, Progress, Solver, Status};

use crate::{record, stop, terminal};

/// The work between two looks at the clock: a millisecond or two.
pub const SLICE: u64 = 100_000;

/// What to do with each level.
pub struct Task {
    pub options: Options,
    /// Where the drawn rules of `options` came from.
    pub rules_file: Option<PathBuf>,
    pub time: Duration,
    /// Whether `time` and `optimize` count the CPU time of all threads, and not the wall's.
    pub counts_cpu: bool,
    pub threads: usize,
    pub optimize: Duration,
    pub prefer: Prefer,
}

impl Task {
    /// Solves `level`, with a progress bar under `label`.
    pub fn run(&self, level: &Level, label: &str) -> Progress {
        let outcome = self.search(level, label);
        if !self.optimize.is_zero()
            && let Some(optimizer) = outcome.optimizer(level, &self.options, self.prefer)
        {
            return outcome
                .followed_by(shorten_until(optimizer, &self.clock(self.optimize, label)));
        }
        outcome
    }

    fn clock(&self, limit: Duration, label: &str) -> Clock {
        Clock {
            cpu_start: self.counts_cpu.then(ProcessTime::now),
            ..Clock::start(label, limit)
        }
    }

    fn search(&self, level: &Level, label: &str) -> Progress {
        let race = Race {
            level,
            options: &self.options,
            teams: self.options.useful_teams(self.threads),
            clock: self.clock(self.time, label),
            is_decided: AtomicBool::new(false),
            expanded: AtomicU64::new(0),
        };
        race.run()
    }
}

/// Steps `optimizer` until it has nothing left to try, `time` is up or Ctrl-C is pressed.
pub fn shorten(optimizer: Optimizer, time: Duration, label: &str) -> Progress {
    shorten_until(optimizer, &Clock::start(label, time))
}

fn shorten_until(mut optimizer: Optimizer, clock: &Clock) -> Progress {
    while optimizer.step(SLICE) && !clock.is_over() {
        let best = optimizer.solution();
        clock.show(|| {
            let length = record::length(best.len(), best.pushes());
            let trips = terminal::count(best.trips(), "trip", "trips");
            format!("shortened to {length}, {trips}")
        });
    }
    Progress::of_optimizer(&optimizer, clock.start.elapsed().as_secs_f64())
}

/// A time limit, which Ctrl-C brings forward, and the bar that shows how much of it is spent.
struct Clock {
    start: Instant,
    /// Present if the limit is on CPU time.
    cpu_start: Option<ProcessTime>,
    limit: Duration,
    bar: ProgressBar,
}

impl Clock {
    const BAR_STEPS: f64 = 1000.0;

    fn start(label: &str, limit: Duration) -> Self {
        Self {
            start: Instant::now(),
            cpu_start: None,
            limit,
            bar: terminal::progress(label, Self::BAR_STEPS as u64),
        }
    }

    fn is_over(&self) -> bool {
        let cpu = self.cpu_start.map(|start| start.elapsed());
        cpu.unwrap_or_else(|| self.start.elapsed()) >= self.limit || stop::is_interrupted()
    }

    fn show(&self, detail: impl FnOnce() -> String) {
        if !self.bar.is_hidden() {
            let elapsed = self.start.elapsed();
            let spent = elapsed.div_duration_f64(self.limit);
            self.bar.set_position((spent * Self::BAR_STEPS) as u64);
            self.bar
                .set_message(format!("{:.1} s, {}", elapsed.as_secs_f64(), detail()));
        }
    }
}

/// The teams at work on one level.
struct Race<'a> {
    level: &'a Level,
    options: &'a Options,
    teams: usize,
    clock: Clock,
    is_decided: AtomicBool,
    /// By all teams so far, for the progress bar.
    expanded: AtomicU64,
}

impl Race<'_> {
    fn run(&self) -> Progress {
        thread::scope(|scope| {
            let others: Vec<_> = (1..self.teams)
                .map(|team| scope.spawn(move || self.run_team(team)))
                .collect();
            let first = self.run_team(0);
            let join = |team: thread::ScopedJoinHandle<Progress>| {
                team.join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause))
            };
            let teams: Vec<_> = [first]
                .into_iter()
                .chain(others.into_iter().map(join))
                .collect();
            Progress::merged(self.options.goal, &teams)
        })
    }

    fn run_team(&self, team: usize) -> Progress {
        let mut options = self.options.clone();
        (options.team, options.teams) = (team, self.teams);
        let mut solver = Solver::new(self.level, &options);
        let mut reported = 0;
        while solver.step(SLICE) == Status::Running
            && !self.is_decided.load(Relaxed)
            && !self.clock.is_over()
        {
            self.clock.show(|| {
                let fresh = solver.counts().expanded.saturating_sub(reported);
                reported += fresh;
                let expanded = HumanCount(self.expanded.fetch_add(fresh, Relaxed) + fresh);
                let bound = solver.lower_bound().filter(|_| options.goal != Goal::Any);
                let bound = bound.map(|bound| format!(", at least {bound}"));
                format!("{expanded} expanded{}", bound.unwrap_or_default())
            });
        }
        if matches!(solver.status(), Status::Solved | Status::Unsolvable) {
            self.is_decided.store(true, Relaxed);
        }
        let mut progress = solver.progress(self.clock.start.elapsed().as_secs_f64());
        if progress.status == Status::Running {
            progress.status = match stop::is_interrupted() {
                true => Status::Stopped,
                false => Status::OutOfTime,
            };
        }
        progress
    }
}
