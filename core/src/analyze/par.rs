//! The best solutions of a level that a bounded effort finds. It serves Sokoscope's own pages, and
//! is outside the compatibility promise.

use alloc::boxed::Box;

use super::searches::is_provable;
use crate::level::{Level, Moves};
use crate::optimize::{Optimizer, Prefer};
use crate::solve::{Goal, Options, Solver, Status};
use crate::work::MS;

#[derive(Clone, Copy)]
enum Task {
    Solve(Goal),
    Shorten(Prefer),
}

/// What is tried in turn, with its most milliseconds on a level whose fewest moves are likely to be
/// proved, and on any other. Moves come first and last, since a player is measured by them.
const TASKS: [(Task, [u64; 2]); 6] = [
    (Task::Solve(Goal::Moves), [1000, 0]),
    (Task::Solve(Goal::Any), [3000, 3000]),
    (Task::Shorten(Prefer::Moves), [0, 200]),
    (Task::Solve(Goal::Pushes), [1000, 600]),
    (Task::Shorten(Prefer::Pushes), [400, 600]),
    (Task::Shorten(Prefer::Moves), [600, 1200]),
];

/// The best that is known of a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Par {
    /// The solution with the fewest moves, replayed.
    pub by_moves: Option<Moves>,
    /// The solution with the fewest pushes, replayed.
    pub by_pushes: Option<Moves>,
    /// It is proved that no solution has fewer moves.
    pub least_moves: usize,
    /// It is proved that no solution has fewer pushes.
    pub least_pushes: usize,
    /// Whether it is proved that there is no solution.
    pub is_unsolvable: bool,
    /// Whether the search has no more to try.
    pub is_finished: bool,
}

impl Par {
    /// Whether no solution has fewer moves than `by_moves`.
    pub fn are_moves_proved(&self) -> bool {
        (self.by_moves.as_ref()).is_some_and(|best| best.len() <= self.least_moves)
    }

    /// Whether no solution has fewer pushes than `by_pushes`.
    pub fn are_pushes_proved(&self) -> bool {
        (self.by_pushes.as_ref()).is_some_and(|best| best.pushes() <= self.least_pushes)
    }

    fn offer(&mut self, solution: &Moves) {
        for (best, goal) in [
            (&mut self.by_moves, Goal::Moves),
            (&mut self.by_pushes, Goal::Pushes),
        ] {
            if best
                .as_ref()
                .is_none_or(|best| goal.cost(solution) < goal.cost(best))
            {
                *best = Some(solution.clone());
            }
        }
    }

    fn raise(&mut self, goal: Goal, bound: usize) {
        // Every push is a move.
        self.least_moves = self.least_moves.max(bound);
        if !goal.counts_moves_first() {
            self.least_pushes = self.least_pushes.max(bound);
        }
    }
}

enum Search {
    Solver(Goal, Box<Solver>),
    Optimizer(Box<Optimizer>),
}

/// Works out a level's [`Par`], a little at a time.
pub struct ParSearch {
    level: Level,
    options: Options,
    is_provable: bool,
    par: Par,
    /// How many of the [`TASKS`] have begun, and the latest with the work that it has left.
    begun: usize,
    search: Option<(Search, u64)>,
}

impl ParSearch {
    /// Starts from the bounds that are proved already, and from those of `known` that solve `level`.
    pub fn new(
        level: &Level,
        options: Options,
        known: &[Moves],
        [least_moves, least_pushes]: [usize; 2],
    ) -> Self {
        let mut par = Par {
            least_moves,
            least_pushes,
            ..Par::default()
        };
        let replays = known
            .iter()
            .filter_map(|it| level.replay(it.directions()).ok());
        (replays.filter(|it| it.solved)).for_each(|it| par.offer(&it.moves));
        Self {
            level: level.clone(),
            is_provable: is_provable(level),
            begun: 0,
            search: None,
            options,
            par,
        }
    }

    /// What is known so far.
    pub fn par(&self) -> &Par {
        &self.par
    }

    /// Does about `work` units of work, and tells whether there is more to try.
    pub fn step(&mut self, work: u64) -> bool {
        let par = &mut self.par;
        let Some((search, work_left)) = &mut self.search else {
            let next = TASKS.get(self.begun).filter(|_| !par.is_unsolvable);
            par.is_finished = next.is_none();
            if let Some(&(task, limits)) = next {
                let limit = Some(limits[usize::from(!self.is_provable)] * MS).filter(|&it| it > 0);
                self.search = limit.and_then(|limit| Some((self.start(task)?, limit)));
                self.begun += 1;
            }
            return !self.par.is_finished;
        };
        let goes_on = match search {
            Search::Solver(goal, solver) => {
                let status = solver.step(work);
                solver.solution().into_iter().for_each(|it| par.offer(it));
                par.raise(*goal, solver.lower_bound().unwrap_or(0));
                par.is_unsolvable = status == Status::Unsolvable;
                status == Status::Running
            }
            Search::Optimizer(optimizer) => {
                let goes_on = optimizer.step(work);
                par.offer(optimizer.solution());
                if let Some(goal) = optimizer.optimal() {
                    par.raise(goal, goal.cost(optimizer.solution()).0);
                }
                goes_on
            }
        };
        *work_left = work_left.saturating_sub(work);
        self.search
            .take_if(|(_, work_left)| !goes_on || *work_left == 0);
        true
    }

    /// `None` if `task` has nothing to add.
    fn start(&self, task: Task) -> Option<Search> {
        let goal = match task {
            Task::Solve(goal) => goal,
            Task::Shorten(prefer) => prefer.goal(),
        };
        let (best, is_proved) = match goal.counts_moves_first() {
            true => (self.par.by_moves.as_ref(), self.par.are_moves_proved()),
            false => (self.par.by_pushes.as_ref(), self.par.are_pushes_proved()),
        };
        match (task, best) {
            _ if is_proved => None,
            (Task::Solve(Goal::Any), Some(_)) | (Task::Solve(Goal::Pushes), None) => None,
            (Task::Solve(goal), _) => {
                let mut solver = Solver::new(
                    &self.level,
                    &Options {
                        goal,
                        ..self.options.clone()
                    },
                );
                best.into_iter().for_each(|best| _ = solver.offer(best));
                Some(Search::Solver(goal, Box::new(solver)))
            }
            (Task::Shorten(prefer), _) => {
                let optimizer =
                    Optimizer::new(&self.level, best?.directions(), prefer, self.options.memory);
                Some(Search::Optimizer(Box::new(optimizer.ok()?)))
            }
        }
    }
}
