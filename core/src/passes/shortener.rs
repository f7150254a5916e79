//! Local improvement: sweeps that search each stretch of a solution for a shorter one.

use alloc::{boxed::Box, vec::Vec};

use super::beam::{Beam, Sweeps};
use super::exact::PASSES;
use super::tape::{Stretch, Tape};
use super::tidy::Tidy;
use super::vicinity::Vicinity;
use crate::geometry::{Board, Push};
use crate::kit::budget::Budget;
use crate::level::{Direction, Level};
use crate::search::optimal::{AStar, Space, variants::Confined};
use crate::search::{Blackboard, Counts, Goal, Phase, Prefer, SLICE, Search, Step, View};
use crate::work;

/// The number of the beam among the passes. The exact ones come before it.
const BEAM: usize = PASSES.len();
/// The beam gains the fastest, so it runs alone for this long, and then gets this many times the
/// work of any other pass.
const BEAM_HEAD_START: u64 = 30 * work::MS;
const BEAM_SHARE: u64 = 16;

enum Task {
    Tidying(Box<Tidy>),
    /// Between two stretches of a pass.
    Sweeping,
    Beaming(Stretch, Box<Beam>),
    Sieving(Stretch, Box<(Board, Vicinity)>),
    /// The search is given up once the work reaches this.
    Searching(Stretch, Box<AStar<Confined>>, u64),
    /// There is no solution yet, or no pass can shorten it.
    Idle,
}

/// Shortens the incumbent. Once it has given up, a new one revives it.
pub(crate) struct Shortener {
    prefer: Prefer,
    /// That of the exact passes. They are much faster without the moves, so where pushes count
    /// first, they see only those until they are proved the fewest.
    goal: Goal,
    tape: Tape,
    task: Task,
    pass: usize,
    sweeps: Sweeps,
    /// For each pass: the work spent on it, and whether it has yet to fail on the solution as it is.
    history: [(u64, bool); BEAM + 1],
    /// Whether the sweep under way has shortened anything, and whether another like it might.
    has_gained: bool,
    is_promising: bool,
    /// The incumbent that it has heard of, and its cost.
    revision: u32,
    cost: (usize, usize),
    budget: Budget,
    counts: Counts,
    work: u64,
    most_work: u64,
}

impl Shortener {
    pub(crate) fn new(level: &Level, prefer: Prefer, seed: u64, budget: &Budget) -> Self {
        Self {
            prefer,
            goal: prefer.goal(),
            tape: Tape::new(level),
            task: Task::Idle,
            pass: BEAM,
            sweeps: Sweeps::new(prefer, seed),
            history: [(0, true); BEAM + 1],
            has_gained: false,
            is_promising: false,
            revision: 0,
            cost: (usize::MAX, 0),
            budget: budget.clone(),
            counts: Counts::default(),
            work: 0,
            most_work: u64::MAX,
        }
    }

    /// Makes it give up after `most_work`.
    pub(crate) fn within(self, most_work: u64) -> Self {
        Self { most_work, ..self }
    }

    fn advance(&mut self, task: Task, end: u64) -> Task {
        match task {
            Task::Tidying(mut tidy) => {
                let len = self.tape.len();
                let is_over = tidy.advance(&mut self.tape, &mut self.work).is_none();
                self.tape.is_ahead |= self.tape.len() < len;
                if is_over {
                    self.next_pass()
                } else {
                    Task::Tidying(tidy)
                }
            }
            Task::Sweeping => {
                let span = PASSES
                    .get(self.pass)
                    .map_or(self.sweeps.span(), |it| it.span);
                match self.tape.stretch(span) {
                    Some(stretch) => self.enter(stretch),
                    None => self.end_pass(),
                }
            }
            Task::Beaming(stretch, mut beam) => {
                let ending = beam.run(&mut self.work, end);
                self.counts += beam.take_counts();
                if ending == Ok(true) {
                    return Task::Beaming(stretch, beam);
                }
                // After running out of memory, a wider search would too.
                self.is_promising |= ending.is_ok() && !beam.is_exhaustive();
                self.is_promising |= stretch.finish.is_some() && !self.sweeps.is_longest();
                let found = beam.into_solution();
                self.leave(stretch, found)
            }
            Task::Sieving(stretch, mut vicinity) => {
                if !vicinity.1.fill(&vicinity.0, &mut self.work) {
                    return Task::Sieving(stretch, vicinity);
                }
                self.search(stretch, vicinity.0, Some(vicinity.1))
            }
            Task::Searching(stretch, mut search, limit) => {
                let before = search.work();
                let step = search.run(end - self.work);
                self.work += search.work() - before;
                self.counts += search.take_counts();
                if step == Step::Running && self.work < limit {
                    return Task::Searching(stretch, search, limit);
                }
                self.leave(stretch, search.take_solution())
            }
            Task::Idle => Task::Idle,
        }
    }

    fn enter(&mut self, stretch: Stretch) -> Task {
        let board = Board::as_drawn(&stretch.level);
        self.work += stretch.work(&self.tape);
        let Some(pass) = PASSES.get(self.pass) else {
            let style = self.sweeps.style(board.len());
            let beam = Beam::new(board, &stretch, style, &self.budget, &mut self.work);
            return Task::Beaming(stretch, Box::new(beam));
        };
        let Some(freedom) = pass.freedom else {
            return self.search(stretch, board, None);
        };
        let pushes = Push::all_of(&board, &stretch.moves);
        match Vicinity::new(&board, pushes, freedom, &self.budget) {
            Ok(vicinity) => Task::Sieving(stretch, Box::new((board, vicinity))),
            Err(_) => self.leave(stretch, None),
        }
    }

    fn search(&self, stretch: Stretch, board: Board, vicinity: Option<Vicinity>) -> Task {
        let sieve = vicinity.map(Vicinity::into_sieve);
        let space = Space::between(
            board,
            stretch.finish,
            sieve.is_some(),
            self.goal,
            &self.budget,
        );
        let mut search = AStar::new(space, Confined(sieve), &self.budget);
        search.offer(&stretch.moves);
        Task::Searching(
            stretch,
            Box::new(search),
            self.work + PASSES[self.pass].effort,
        )
    }

    /// Takes any better way through `stretch` that was `found`, and goes on to its middle.
    fn leave(&mut self, mut stretch: Stretch, found: Option<Vec<Direction>>) -> Task {
        if let Some(found) = found
            && let Ok(replay) = stretch.level.replay(found.iter().copied())
        {
            self.tape.replace(stretch.moves.len(), &found);
            (stretch.moves, self.has_gained) = (replay.moves, true);
        }
        if stretch.finish.is_none() {
            return self.end_pass();
        }
        let moves = &stretch.moves;
        // The beam's stretches start between two trips.
        self.tape
            .advance(match moves.trip_ends().nth(moves.trips() / 2) {
                Some(half) if self.pass == BEAM => moves.as_slice()[..half]
                    .iter()
                    .filter(|step| step.is_push)
                    .count(),
                _ => moves.pushes().div_ceil(2),
            });
        Task::Sweeping
    }

    fn end_pass(&mut self) -> Task {
        let goes_on = self.pass == BEAM && self.sweeps.advance(self.has_gained);
        self.history[self.pass].1 = core::mem::take(&mut self.is_promising) && goes_on;
        // An exact pass that gains comes up again sooner.
        if self.has_gained && self.pass != BEAM {
            self.history[self.pass].0 /= 2;
        }
        self.next_pass()
    }

    /// Starts the pass that is furthest behind its share, of those that may yet gain.
    fn next_pass(&mut self) -> Task {
        if core::mem::take(&mut self.has_gained) {
            self.history.iter_mut().for_each(|it| it.1 = true);
        }
        self.tape.rewind();
        self.work += work::REWIND.of(self.tape.len());
        // Only the beam counts trips.
        let first = if self.prefer == Prefer::Trips {
            BEAM
        } else {
            0
        };
        let lead = |&pass: &usize| match (self.history[pass].0, PASSES.get(pass)) {
            (spent, Some(it)) => BEAM_HEAD_START + BEAM_SHARE * (spent + it.effort / 4),
            (spent, None) => spent,
        };
        match (first..=BEAM)
            .filter(|&pass| self.history[pass].1)
            .min_by_key(lead)
        {
            Some(pass) => {
                self.pass = pass;
                Task::Sweeping
            }
            None => Task::Idle,
        }
    }
}

impl Search for Shortener {
    fn step(&mut self, shared: &mut Blackboard) -> Step {
        if let Some(incumbent) = shared.incumbent_since(&mut self.revision)
            && self.prefer.cost(incumbent) < self.cost
        {
            self.tape.load(incumbent);
            self.sweeps.narrow();
            self.task = Task::Tidying(Box::new(Tidy::new(&self.tape, &self.budget)));
            (self.cost, self.has_gained) = (self.prefer.cost(incumbent), true);
        }
        self.goal = match self.prefer {
            Prefer::Pushes if !shared.is_bound_met() => Goal::Pushes,
            prefer => prefer.goal(),
        };
        let end = self.most_work.min(self.work + SLICE);
        while self.work < end && !matches!(self.task, Task::Idle) {
            let (before, task) = (self.work, core::mem::replace(&mut self.task, Task::Idle));
            self.task = self.advance(task, end);
            self.history[self.pass].0 += self.work - before;
            shared.work += self.work - before;
        }
        shared.counts += core::mem::take(&mut self.counts);
        let is_over = matches!(self.task, Task::Idle) || self.work >= self.most_work;
        if self.tape.post(self.work, is_over, shared)
            && let Some(own) = shared.incumbent_since(&mut self.revision)
        {
            self.cost = self.prefer.cost(own);
        }
        if is_over { Step::GaveUp } else { Step::Running }
    }

    fn view(&self) -> Option<View> {
        Some(View::new(Phase::Shortening, None))
    }
}
