//! Stepping solvers against the clock, a team on each thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{panic, path::PathBuf, thread};

use indicatif::HumanCount;
use sokoscope_answers::SLICE;
use sokoscope_core::format::Entry;
use sokoscope_core::level::Level;
use sokoscope_core::optimize::{NotASolution, Optimizer};
use sokoscope_core::solve::{Goal, Options, Progress, Shortening, Solver, Status};

use crate::batch::{Attempt, Batch, Turn};
use crate::clock::Clock;
use crate::heap::Trimmer;
use crate::mail::Mail;
use crate::record::{self, Ending, Record};
use crate::{stop, terminal};

/// Most proofs take less than this, and then have the counts and the solution of one thread.
const HEAD_START: Duration = Duration::from_millis(50);
/// Any solution of a small level takes less than this, and less than starting a thread for it.
const SHORT_HEAD_START: Duration = Duration::from_millis(2);

/// What to do with each level.
pub struct Task {
    pub options: Options,
    /// Where the drawn rules of `options` came from.
    pub rules_file: Option<PathBuf>,
    pub time: Duration,
    /// Whether the time limits count the CPU time of all threads, and not the wall's.
    pub counts_cpu: bool,
    pub threads: usize,
}

impl Task {
    pub fn batch(&self) -> Batch {
        Batch {
            threads: self.threads,
            memory: self.options.memory,
            time: self.time,
        }
    }

    /// Solves `entry` within what its `turn` allows.
    pub fn attempt(&self, entry: &Entry, turn: &Turn) -> Attempt<Record> {
        let (answer, is_final) = match entry.level() {
            Ok(level) => {
                let mut record = Record::new(entry, &self.run(&level, turn));
                let is_decided = matches!(record.status, Ending::Solved | Ending::Unsolvable);
                let is_shortened = self.options.optimize == Some(Duration::ZERO)
                    || record.seconds < turn.time.as_secs_f64();
                record.seconds += turn.spent.as_secs_f64();
                (record, is_decided && is_shortened)
            }
            Err(error) => (Record::invalid(entry, error), true),
        };
        Attempt { answer, is_final }
    }

    fn run(&self, level: &Level, turn: &Turn) -> Progress {
        let search = self.search(level, turn);
        let left = (turn.time).saturating_sub(Duration::from_secs_f64(search.seconds));
        let Some(shortening) = Shortening::after(&search, &self.options, left) else {
            return search;
        };
        let time = match turn.is_trial() {
            true => shortening.time.min(turn.time),
            false => shortening.time,
        };
        let clock = self.clock(time, turn);
        match shorten(level, &shortening, turn.threads, turn.memory, clock) {
            Ok(shortened) => shortening.joined(search, shortened),
            Err(_) => search,
        }
    }

    fn clock<'a>(&self, limit: Duration, turn: &Turn<'a>) -> Clock<'a> {
        Clock::start(turn.label, limit).counting_cpu(self.counts_cpu)
    }

    fn search(&self, level: &Level, turn: &Turn) -> Progress {
        let mut options = self.options.clone();
        options.memory = turn.memory;
        options.teams = options.useful_teams(turn.threads);
        let race = Race::new(options.goal, options.teams, self.clock(turn.time, turn));
        let head_start = match options.goal {
            Goal::Any => SHORT_HEAD_START,
            _ => HEAD_START,
        };
        let teams = race.run(head_start, |team, goes_on| {
            let mut options = options.clone();
            options.team = team;
            race.solve(team, Solver::new(level, &options), goes_on)
        });
        Progress::merged(options.goal, &teams)
    }
}

/// Goes on until nothing is left to try, the time is up or Ctrl-C is pressed.
pub fn shorten(
    level: &Level,
    shortening: &Shortening,
    threads: usize,
    memory: usize,
    clock: Clock,
) -> Result<Progress, NotASolution> {
    let teams = shortening.useful_teams(threads, memory);
    let race = Race::new(shortening.prefer.goal(), teams, clock);
    let teams = race.run(HEAD_START, |team, goes_on| {
        let optimizer = shortening.optimizer(level, memory, (team, teams))?;
        Ok(race.shorten(team, optimizer, goes_on))
    });
    let teams: Vec<_> = teams.into_iter().collect::<Result<_, NotASolution>>()?;
    Ok(Progress::merged_shortening(shortening.prefer, &teams))
}

/// The teams at work on one level.
struct Race<'a> {
    goal: Goal,
    teams: usize,
    clock: Clock<'a>,
    heap: Trimmer,
    is_decided: AtomicBool,
    mail: Mail,
    /// By all teams so far, for the progress bar.
    expanded: AtomicU64,
}

impl<'a> Race<'a> {
    fn new(goal: Goal, teams: usize, clock: Clock<'a>) -> Self {
        Self {
            goal,
            teams,
            clock,
            heap: Trimmer::start(),
            is_decided: AtomicBool::new(false),
            mail: Mail::new(teams),
            expanded: AtomicU64::new(0),
        }
    }

    /// Runs the first team at once, and the others unless it decides within its `head_start`. A team
    /// is given what it must ask between slices: whether to go on.
    fn run<T: Send>(
        &self,
        head_start: Duration,
        run_team: impl Fn(usize, &mut dyn FnMut() -> bool) -> T + Sync,
    ) -> Vec<T> {
        let run_team = &run_team;
        thread::scope(|scope| {
            let mut others = Vec::new();
            let mut reinforce = || {
                let start = |team| scope.spawn(move || run_team(team, &mut || self.goes_on()));
                if others.is_empty() && self.goes_on() {
                    others.extend((1..self.teams).map(start));
                }
            };
            let first = run_team(0, &mut || {
                if self.teams > 1 && self.clock.elapsed() >= head_start {
                    reinforce();
                }
                self.goes_on()
            });
            reinforce();
            let join = |team: thread::ScopedJoinHandle<T>| {
                team.join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause))
            };
            [first]
                .into_iter()
                .chain(others.into_iter().map(join))
                .collect()
        })
    }

    /// Asked between slices, which is also when the heap is trimmed.
    fn goes_on(&self) -> bool {
        self.heap.trim_if_due();
        !self.is_decided.load(Relaxed) && !self.clock.is_over()
    }

    fn solve(
        &self,
        team: usize,
        mut solver: Solver,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Progress {
        let (mailbox, mut reported) = (self.mail.open(team), 0);
        while solver.step(SLICE) == Status::Running && goes_on() {
            mailbox.exchange(|heard| solver.exchange(heard));
            self.clock.show(|| {
                let fresh = solver.counts().expanded.saturating_sub(reported);
                reported += fresh;
                let expanded = HumanCount(self.expanded.fetch_add(fresh, Relaxed) + fresh);
                let bound = solver.lower_bound().filter(|_| self.goal != Goal::Any);
                let bound = bound.map(|bound| format!(", at least {bound}"));
                format!("{expanded} expanded{}", bound.unwrap_or_default())
            });
        }
        if matches!(solver.status(), Status::Solved | Status::Unsolvable) {
            self.is_decided.store(true, Relaxed);
        }
        let mut progress = solver.progress(self.clock.seconds());
        if progress.status == Status::Running {
            progress.status = match stop::is_interrupted() {
                true => Status::Stopped,
                false => Status::OutOfTime,
            };
        }
        progress
    }

    fn shorten(
        &self,
        team: usize,
        mut optimizer: Optimizer,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Progress {
        let mailbox = self.mail.open(team);
        while optimizer.step(SLICE) && goes_on() {
            mailbox.exchange(|heard| optimizer.exchange(heard));
            let best = optimizer.solution();
            self.clock.show(|| {
                let length = record::length(best.len(), best.pushes());
                let trips = terminal::count(best.trips(), "trip", "trips");
                format!("shortened to {length}, {trips}")
            });
        }
        if optimizer.optimal() == Some(self.goal) {
            self.is_decided.store(true, Relaxed);
        }
        Progress::of_optimizer(&optimizer, self.clock.seconds())
    }
}
