//! The stepped solver, and the replay that guards every solution.

use alloc::boxed::Box;

use super::portfolio::Portfolio;
use super::shortest::Shortest;
use super::{Counts, Goal, Insight, Options, Phase, Progress};
use crate::deadlock::DeadSetPool;
use crate::kit::budget::Budget;
use crate::level::{Direction, Level, Moves, Position};
use crate::search::{Search, Step};

/// Where a solver stands. Time limits belong to whoever steps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Status {
    /// There is more to do.
    #[default]
    Running,
    /// The goal is met.
    Solved,
    /// It is proved that no solution exists.
    Unsolvable,
    /// Only incomplete searches were left, and they ran out.
    Exhausted,
    /// The memory budget is spent.
    #[cfg_attr(feature = "serde", serde(rename = "memory"))]
    OutOfMemory,
    /// The time limit has passed. A step never returns this.
    #[cfg_attr(feature = "serde", serde(rename = "time"))]
    OutOfTime,
    /// Whoever stepped the solver was told to stop. A step never returns this.
    Stopped,
}

impl Status {
    /// The name used in results.
    pub const fn name(self) -> &'static str {
        [
            "running",
            "solved",
            "unsolvable",
            "exhausted",
            "memory",
            "time",
            "stopped",
        ][self as usize]
    }
}

/// A search for a solution of one level. It owns no clock and no thread: call
/// [`step`](Self::step) in a loop, and read the statistics in between.
///
/// ```
/// use sokoscope_core::level::Level;
/// use sokoscope_core::solve::{Goal, Options, Solver, Status};
///
/// let level = Level::from_rows(["#######", "#     #", "# $@. #", "#######"])?;
/// let mut options = Options::default();
/// options.goal = Goal::Moves;
/// let mut solver = Solver::new(&level, &options);
/// while solver.step(100_000) == Status::Running {
///     println!("{} expanded", solver.counts().expanded);
/// }
/// assert_eq!(solver.optimal(), Some(Goal::Moves));
/// assert_eq!(solver.solution().unwrap().to_string(), "ulldRR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    level: Level,
    /// The goal that `search` meets when it ends solved.
    goal: Goal,
    search: Box<dyn Search>,
    budget: Budget,
    peak_memory: usize,
    status: Status,
    solution: Option<Moves>,
}

impl Solver {
    /// Starts a search. Preparation happens in the first steps.
    pub fn new(level: &Level, options: &Options) -> Self {
        let budget = Budget::new(options.own_memory());
        let (goal, search): (Goal, Box<dyn Search>) = match options.goal {
            _ if options.needs_textbook() => {
                let search = options.textbook(level, &budget);
                let goal = if search.is_optimal() {
                    Goal::Moves
                } else {
                    Goal::Any
                };
                (goal, Box::new(search))
            }
            Goal::Any => (Goal::Any, Box::new(Portfolio::new(level, options, &budget))),
            goal => (goal, Box::new(Shortest::new(level, options, &budget))),
        };
        Self {
            level: level.clone(),
            goal,
            search,
            budget,
            peak_memory: 0,
            status: Status::Running,
            solution: None,
        }
    }

    /// Does about `work` units of work; 100,000 take roughly a millisecond. How the work is
    /// sliced changes neither the solution nor the final counts.
    pub fn step(&mut self, work: u64) -> Status {
        if self.status != Status::Running {
            return self.status;
        }
        let step = self.search.step(work);
        self.peak_memory = self.peak_memory.max(self.memory());
        if let Some(directions) = self.search.take_solution() {
            let is_legal = self.keep(directions).is_some();
            debug_assert!(is_legal, "a search returned moves that solve nothing");
            if !is_legal {
                self.status = Status::Exhausted;
                return self.status;
            }
        }
        self.status = match step {
            Step::Running => Status::Running,
            Step::Solved if self.solution.is_some() => Status::Solved,
            Step::Unsolvable if self.solution.is_none() => Status::Unsolvable,
            Step::OutOfMemory => Status::OutOfMemory,
            Step::Solved | Step::Unsolvable | Step::GaveUp => Status::Exhausted,
        };
        self.status
    }

    /// Hands over a known solution as an upper bound. Returns whether it is a solution of this
    /// level and better than the one in hand.
    pub fn offer(&mut self, solution: &Moves) -> bool {
        let is_better = self.keep(solution.directions()) == Some(true);
        if is_better && let Some(solution) = &self.solution {
            self.search.offer(solution);
        }
        is_better
    }

    /// Shares learnt dead sets with the other teams that seek any solution of the level. `pool` must
    /// always be the same one.
    #[doc(hidden)]
    pub fn trade_dead_sets(&mut self, pool: &mut DeadSetPool) {
        self.search.trade_dead_sets(pool);
    }

    /// Replays a solution on the level as drawn and keeps the better one. `None` if it is none.
    fn keep(&mut self, directions: impl IntoIterator<Item = Direction>) -> Option<bool> {
        let moves = self
            .level
            .replay(directions)
            .ok()
            .filter(|replay| replay.solved)?
            .moves;
        let is_better = self
            .solution
            .as_ref()
            .is_none_or(|old| self.goal.cost(&moves) < self.goal.cost(old));
        if is_better {
            self.solution = Some(moves);
        }
        Some(is_better)
    }

    /// What the last step returned.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The best solution so far, replayed. There may be one before the goal is met.
    pub fn solution(&self) -> Option<&Moves> {
        self.solution.as_ref()
    }

    /// The goal for which the solution is proved to be the shortest.
    pub fn optimal(&self) -> Option<Goal> {
        (self.status == Status::Solved && self.goal != Goal::Any).then_some(self.goal)
    }

    /// No solution is shorter than this: in moves under the textbook searches and the goals that
    /// count moves first, otherwise in pushes.
    pub fn lower_bound(&self) -> Option<usize> {
        match (self.optimal(), &self.solution) {
            (Some(goal), Some(solution)) => Some(goal.cost(solution).0),
            _ if self.status == Status::Unsolvable => None,
            _ => self.search.lower_bound().map(|bound| bound as usize),
        }
    }

    /// The node counts so far.
    pub fn counts(&self) -> Counts {
        self.search.counts()
    }

    /// What the solver is busy with.
    pub fn phase(&self) -> Phase {
        self.search.phase()
    }

    /// The bytes in use.
    pub fn memory(&self) -> usize {
        self.budget.used()
    }

    /// The position being searched.
    pub fn position(&self) -> Option<Position> {
        self.search.position()
    }

    #[doc(hidden)]
    pub fn insight(&self) -> Insight {
        self.search.insight()
    }

    /// Where the search stands, `seconds` after its start.
    #[doc(hidden)]
    pub fn progress(&self, seconds: f64) -> Progress {
        Progress {
            status: self.status,
            phase: self.phase(),
            counts: self.counts(),
            seconds,
            bytes: self.peak_memory,
            position: self.position(),
            insight: self.insight(),
            solution: self.solution.clone(),
            lower_bound: self.lower_bound(),
            optimal: self.optimal(),
            dead_sets: DeadSetPool::default(),
        }
    }
}
