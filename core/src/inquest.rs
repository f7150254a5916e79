//! Finds out whether a position is dead, and why. The page, the coach and `check` all ask this, and
//! so give one account. It serves Sokoscope's own programs, and is outside the compatibility promise.

use alloc::boxed::Box;

use crate::deadlock::proof::{Account, Conclusion, PROVER_SLICE, Prover};
use crate::deadlock::{DetectorSet, Judge, Verdict};
use crate::level::{Level, Moves};
use crate::solve::{Options, Solver, Status};
use crate::work::MS;

/// The prover works alone for this long, which explains most dead positions.
const HEAD_START: u64 = 10 * MS;
/// After this much work on a position that is known to be dead, the prover says what it has.
const PATIENCE: u64 = 4000 * MS;

/// What an [`Inquest`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These moves solve it.
    Solvable(Moves),
    /// Nothing does.
    Dead(Box<Conclusion>),
    /// Neither is proved.
    Unknown,
}

/// A prover and a solver that take turns.
pub struct Inquest {
    level: Level,
    prover: Prover,
    is_proving: bool,
    /// The prover's work so far.
    work: u64,
    options: Options,
    /// Made when its first turn comes, and dropped once it has found the position dead.
    solver: Option<Solver>,
    status: Status,
}

impl Inquest {
    /// Into the start of `level`. The solver takes `options`, and both together their memory.
    pub fn new(level: &Level, mut options: Options) -> Self {
        let memory = options.memory;
        options.memory /= 4;
        Self {
            level: level.clone(),
            prover: Prover::new(level, level.start(), memory - options.memory),
            is_proving: true,
            work: 0,
            options,
            solver: None,
            status: Status::Running,
        }
    }

    /// The same, for a start that has been proved dead in some other way.
    pub fn of_dead(level: &Level, options: Options) -> Self {
        Self {
            status: Status::Unsolvable,
            ..Self::new(level, options)
        }
    }

    /// Does about `work` units of work, and tells whether there is more to do.
    pub fn step(&mut self, work: u64) -> bool {
        let mut done = 0;
        while done < work && self.is_open() {
            if self.is_proving {
                self.is_proving = self.prover.step(PROVER_SLICE);
                self.work += PROVER_SLICE;
                done += PROVER_SLICE;
            }
            let is_due = self.work >= HEAD_START || !self.is_proving;
            if is_due && self.status == Status::Running && !self.prover.has_concluded() {
                let start = || Solver::new(&self.level, &self.options);
                self.status = self.solver.get_or_insert_with(start).step(PROVER_SLICE);
                self.solver.take_if(|_| self.status == Status::Unsolvable);
                done += PROVER_SLICE;
            }
        }
        self.is_open()
    }

    fn solution(&self) -> Option<&Moves> {
        self.solver.as_ref()?.solution()
    }

    fn is_open(&self) -> bool {
        match self.status {
            _ if self.prover.has_concluded() || self.solution().is_some() => false,
            Status::Running => true,
            Status::Unsolvable => self.is_proving && self.work < PATIENCE,
            _ => self.is_proving,
        }
    }

    /// Stops, and gives what it has. A position that is known to be dead always gets an account.
    pub fn finish(self) -> Outcome {
        if let Some(solution) = self.solution() {
            return Outcome::Solvable(solution.clone());
        }
        let bare = || {
            let (start, patterns) = (self.level.start(), self.options.patterns);
            let verdict = Judge::new(&self.level, DetectorSet::ALL, patterns).verdict(start);
            Conclusion {
                account: Account::bare(verdict.unwrap_or_else(|| Verdict::by_search(start))),
                proof: None,
            }
        };
        let conclusion =
            (self.prover.conclude()).or_else(|| (self.status == Status::Unsolvable).then(bare));
        conclusion.map_or(Outcome::Unknown, |it| Outcome::Dead(Box::new(it)))
    }
}
