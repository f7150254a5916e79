//! Shortening by trips: beam searches along the solution, each a little wider than the last.

mod beam;
mod chance;
mod guide;
mod pool;
mod routes;

use alloc::{boxed::Box, vec::Vec};

use super::shortener::WORK_BETWEEN_REPLAYS;
use super::tape::{Span, Stretch, Tape};
use super::tidy::Tidy;
use crate::kit::budget::Budget;
use crate::level::{Direction, Level, Moves};
use crate::search::Counts;
use crate::work;
use beam::Beam;
use chance::Chance;

/// Most levels are one stretch. A limit on boxes ends a stretch between two trips.
const SPAN: Span = Span {
    boxes: 48,
    pushes: usize::MAX,
};
/// The first sweep is over in milliseconds.
const FIRST_WIDTH: usize = 4;
/// Each sweep is wider by one part in this many. Many narrow ones gain more than a few wide ones.
const WIDENING: usize = 6;
/// Beyond this, a change of stage would outlast a driver's slice.
const LAST_WIDTH: usize = 4096;

enum Task {
    Tidying(Box<Tidy>),
    /// Between two stretches.
    Sweeping,
    Searching(Stretch, Box<Beam>),
    Idle,
}

/// Shortens one solution to the fewest trips, and then the fewest moves.
pub(super) struct TripShortener {
    tape: Tape,
    task: Task,
    sweeps: u64,
    width: usize,
    /// Whether a wider sweep could find what this one has not.
    is_promising: bool,
    /// Whether the tape has changed since it was last handed over, and the work by then.
    is_ahead: bool,
    handed_over: u64,
    budget: Budget,
    counts: Counts,
    work: u64,
}

impl TripShortener {
    pub(super) fn new(level: &Level, solution: &Moves, budget: &Budget) -> Self {
        let mut tape = Tape::new(level);
        tape.load(solution);
        Self {
            task: Task::Tidying(Box::new(Tidy::new(&tape, budget))),
            tape,
            sweeps: 0,
            width: 0,
            is_promising: true,
            is_ahead: false,
            handed_over: 0,
            budget: budget.clone(),
            counts: Counts::default(),
            work: 0,
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        matches!(self.task, Task::Idle)
    }

    pub(super) fn counts(&self) -> Counts {
        let mut counts = self.counts;
        if let Task::Searching(_, beam) = &self.task {
            counts += beam.counts();
        }
        counts
    }

    /// Does about `work` units of work, and may return a solution.
    pub(super) fn step(&mut self, work: u64) -> Option<Vec<Direction>> {
        let end = self.work.saturating_add(work);
        while self.work <= end && !self.is_idle() {
            let task = core::mem::replace(&mut self.task, Task::Idle);
            self.task = self.advance(task);
        }
        let wait = WORK_BETWEEN_REPLAYS * self.tape.len() as u64;
        let is_due =
            self.is_idle() || self.handed_over == 0 || self.work >= self.handed_over + wait;
        (self.is_ahead && is_due).then(|| {
            (self.is_ahead, self.handed_over) = (false, self.work);
            self.tape.directions().collect()
        })
    }

    fn advance(&mut self, task: Task) -> Task {
        match task {
            Task::Tidying(mut tidy) => match tidy.advance(&mut self.tape, &mut self.work) {
                Some(()) => Task::Tidying(tidy),
                None => {
                    self.is_ahead = true;
                    self.next_sweep()
                }
            },
            Task::Sweeping => match self.tape.stretch(SPAN) {
                Some(stretch) => {
                    self.work += stretch.work(&self.tape);
                    let chance = Chance::of_sweep(self.sweeps);
                    let beam = Beam::new(&stretch, self.width, chance, &self.budget);
                    Task::Searching(stretch, Box::new(beam))
                }
                None => self.next_sweep(),
            },
            Task::Searching(stretch, mut beam) => match beam.advance(&mut self.work) {
                Ok(true) => Task::Searching(stretch, beam),
                ending => {
                    // A wider search would run out of memory too.
                    self.is_promising |= ending.is_ok() && !beam.is_exhaustive();
                    self.leave(&stretch, *beam)
                }
            },
            Task::Idle => Task::Idle,
        }
    }

    /// Takes what `beam` has found, and goes on to the middle of its stretch.
    fn leave(&mut self, stretch: &Stretch, beam: Beam) -> Task {
        self.counts += beam.counts();
        let found = beam.into_solution();
        let found = found.and_then(|moves| stretch.level.replay(moves).ok());
        let moves = found.as_ref().map_or(&stretch.moves, |found| &found.moves);
        if found.is_some() {
            let directions: Vec<_> = moves.directions().collect();
            self.tape.replace(stretch.moves.len(), &directions);
            (self.is_ahead, self.is_promising) = (true, true);
        }
        if stretch.finish.is_none() {
            return self.next_sweep();
        }
        let half = moves.trip_ends().nth(moves.trips() / 2).unwrap_or(0);
        let half = moves.as_slice()[..half].iter();
        self.tape.advance(half.filter(|step| step.is_push).count());
        Task::Sweeping
    }

    fn next_sweep(&mut self) -> Task {
        self.sweeps += 1;
        self.width = FIRST_WIDTH.max(self.width + self.width.div_ceil(WIDENING));
        self.tape.rewind();
        self.work += work::REWIND.of(self.tape.len());
        match core::mem::take(&mut self.is_promising) && self.width <= LAST_WIDTH {
            true => Task::Sweeping,
            false => Task::Idle,
        }
    }
}
