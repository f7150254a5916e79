//! Stepping solvers against the clock, a team on each thread.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{panic, path::PathBuf, thread};

use indicatif::HumanCount;
use sokoscope_core::deadlock::DeadSetPool;
use sokoscope_core::level::{Level, Moves};
use sokoscope_core::optimize::{NotASolution, Optimizer, Prefer};
use sokoscope_core::solve::{Goal, Options, Progress, Solver, Status};

use crate::clock::Clock;
use crate::heap::Trimmer;
use crate::{record, stop, terminal};

/// The work between two looks at the clock: a millisecond or two.
pub const SLICE: u64 = 100_000;
/// Most proofs take less than this, and then have the counts and the solution of one thread.
const HEAD_START: Duration = Duration::from_millis(50);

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
        let Some((solution, prefer)) = (outcome.to_shorten(self.options.goal, self.prefer))
            .filter(|_| !self.optimize.is_zero())
        else {
            return outcome;
        };
        let shortening = Shortening {
            prefer,
            memory: self.options.memory,
            threads: self.threads,
        };
        match shortening.run(level, solution, self.clock(self.optimize, label)) {
            Ok(shortened) => outcome.followed_by(shortened),
            Err(_) => outcome,
        }
    }

    fn clock(&self, limit: Duration, label: &str) -> Clock {
        Clock::start(label, limit).counting_cpu(self.counts_cpu)
    }

    fn search(&self, level: &Level, label: &str) -> Progress {
        let (goal, teams) = (self.options.goal, self.options.useful_teams(self.threads));
        let race = Race::new(goal, teams, self.clock(self.time, label));
        let head_start = match goal {
            Goal::Any => Duration::ZERO,
            _ => HEAD_START,
        };
        let teams = race.run(head_start, |team| {
            let mut options = self.options.clone();
            (options.team, options.teams) = (team, teams);
            race.solve(Solver::new(level, &options))
        });
        Progress::merged(goal, &teams)
    }
}

/// How to shorten a solution.
pub struct Shortening {
    pub prefer: Prefer,
    pub memory: usize,
    pub threads: usize,
}

impl Shortening {
    /// Goes on until nothing is left to try, the time is up or Ctrl-C is pressed.
    pub fn run(
        &self,
        level: &Level,
        start: &Moves,
        clock: Clock,
    ) -> Result<Progress, NotASolution> {
        let Self { prefer, memory, .. } = *self;
        let teams = prefer.useful_teams(self.threads, memory);
        let race = Race::new(prefer.goal(), teams, clock);
        let optimizer =
            |team| Optimizer::in_team(level, start.directions(), prefer, memory, (team, teams));
        let teams = race.run(HEAD_START, |team| Ok(race.shorten(optimizer(team)?)));
        let teams: Vec<_> = teams.into_iter().collect::<Result<_, NotASolution>>()?;
        Ok(Progress::merged_shortening(prefer, &teams))
    }
}

/// The teams at work on one level.
struct Race {
    goal: Goal,
    teams: usize,
    clock: Clock,
    heap: Trimmer,
    is_decided: AtomicBool,
    /// The best solution of any team.
    best: Mutex<Option<Moves>>,
    dead_sets: Mutex<DeadSetPool>,
    /// By all teams so far, for the progress bar.
    expanded: AtomicU64,
}

impl Race {
    fn new(goal: Goal, teams: usize, clock: Clock) -> Self {
        Self {
            goal,
            teams,
            clock,
            heap: Trimmer::start(),
            is_decided: AtomicBool::new(false),
            best: Mutex::new(None),
            dead_sets: Mutex::default(),
            expanded: AtomicU64::new(0),
        }
    }

    /// Runs the first team at once, and the others unless it decides within its `head_start`.
    fn run<T: Send>(&self, head_start: Duration, run_team: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let reinforce = |team| {
            thread::park_timeout(head_start);
            (!self.is_decided.load(Relaxed)).then(|| run_team(team))
        };
        thread::scope(|scope| {
            let others: Vec<_> = (1..self.teams)
                .map(|team| scope.spawn(move || reinforce(team)))
                .collect();
            let first = run_team(0);
            others.iter().for_each(|team| team.thread().unpark());
            let join = |team: thread::ScopedJoinHandle<Option<T>>| {
                team.join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause))
            };
            let others = others.into_iter().filter_map(join);
            [first].into_iter().chain(others).collect()
        })
    }

    /// Asked between slices, which is also when the heap is trimmed.
    fn goes_on(&self) -> bool {
        self.heap.trim_if_due();
        !self.is_decided.load(Relaxed) && !self.clock.is_over()
    }

    /// Shows a team's solution to the others, and gives it a better one if they have any.
    fn trade(&self, own: Option<&Moves>) -> Option<Moves> {
        (self.teams > 1 && self.goal != Goal::Any).then_some(())?;
        let mut best = self.best.lock().ok()?;
        let merit = |solution: Option<&Moves>| solution.map(|it| Reverse(self.goal.cost(it)));
        let order = merit(own).cmp(&merit(best.as_ref()));
        if order.is_gt() {
            *best = own.cloned();
        }
        order.is_lt().then(|| best.clone())?
    }

    fn solve(&self, mut solver: Solver) -> Progress {
        let mut reported = 0;
        while solver.step(SLICE) == Status::Running && self.goes_on() {
            if let Some(better) = self.trade(solver.solution()) {
                solver.offer(&better);
            }
            if self.teams > 1
                && let Ok(mut pool) = self.dead_sets.try_lock()
            {
                solver.trade_dead_sets(&mut pool);
            }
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

    fn shorten(&self, mut optimizer: Optimizer) -> Progress {
        while optimizer.step(SLICE) && self.goes_on() {
            if let Some(better) = self.trade(Some(optimizer.solution())) {
                optimizer.offer(&better);
            }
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
