//! The stepped solver.

use super::portfolios::{any, shortest};
use super::run::Run;
use super::{Counts, Goal, News, Options, Phase, Progress};
use crate::kit::budget::Budget;
use crate::level::{Level, Moves, Position};
use crate::search::{Blackboard, Step, View};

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
    /// Its goal is the one that the search meets when it ends solved.
    run: Run,
    budget: Budget,
    peak_memory: usize,
}

impl Solver {
    /// Starts a search. Preparation happens in the first steps.
    pub fn new(level: &Level, options: &Options) -> Self {
        let budget = Budget::new(options.own_memory());
        let shared = |goal| Blackboard::new(level, goal, &budget);
        let run = match options.goal {
            _ if options.needs_textbook() => {
                let search = options.textbook(level, &budget);
                let goal = if search.is_optimal() {
                    Goal::Moves
                } else {
                    Goal::Any
                };
                Run::new(shared(goal), search)
            }
            Goal::Any => Run::new(shared(Goal::Any), any(options.clone(), None, &budget)),
            goal => Run::new(shared(goal), shortest(options.clone(), &budget)),
        };
        Self {
            run,
            budget,
            peak_memory: 0,
        }
    }

    /// Does about `work` units of work; 100,000 take roughly a millisecond. How the work is
    /// sliced changes neither the solution nor the final counts.
    pub fn step(&mut self, work: u64) -> Status {
        self.run.work(work);
        self.peak_memory = self.peak_memory.max(self.memory());
        self.status()
    }

    /// Hands over a known solution as an upper bound. Returns whether it is a solution of this
    /// level and better than the one in hand.
    pub fn offer(&mut self, solution: &Moves) -> bool {
        self.run.shared.offer(solution.directions()) == Some(true)
    }

    /// Takes in what other teams have found, and gives what this one has since the last call.
    #[doc(hidden)]
    pub fn exchange(&mut self, heard: &[News]) -> Option<News> {
        self.run.exchange(heard)
    }

    /// What the last step returned.
    pub fn status(&self) -> Status {
        match (self.run.step, self.solution()) {
            _ if self.run.shared.is_faulty => Status::Exhausted,
            (Step::Running, _) => Status::Running,
            (Step::Solved, Some(_)) => Status::Solved,
            (Step::Unsolvable, None) => Status::Unsolvable,
            (Step::OutOfMemory, _) => Status::OutOfMemory,
            (Step::Solved | Step::Unsolvable | Step::GaveUp, _) => Status::Exhausted,
        }
    }

    /// The best solution so far, replayed. There may be one before the goal is met.
    pub fn solution(&self) -> Option<&Moves> {
        self.run.shared.incumbent()
    }

    /// The goal for which the solution is proved to be the shortest.
    pub fn optimal(&self) -> Option<Goal> {
        Some(self.run.shared.goal)
            .filter(|&goal| self.status() == Status::Solved && goal != Goal::Any)
    }

    /// No solution is shorter than this: in moves under the textbook searches and the goals that
    /// count moves first, otherwise in pushes.
    pub fn lower_bound(&self) -> Option<usize> {
        match (self.optimal(), self.solution()) {
            (Some(goal), Some(solution)) => Some(goal.cost(solution).0),
            _ if self.status() == Status::Unsolvable => None,
            _ => self.run.shared.lower_bound().map(|bound| bound as usize),
        }
    }

    /// The node counts so far.
    pub fn counts(&self) -> Counts {
        self.run.shared.counts
    }

    /// What the solver is busy with.
    pub fn phase(&self) -> Phase {
        self.view().phase
    }

    /// The bytes in use.
    pub fn memory(&self) -> usize {
        self.budget.used()
    }

    /// The position being searched.
    pub fn position(&self) -> Option<Position> {
        self.view().position
    }

    fn view(&self) -> View {
        self.run.search.view().unwrap_or_default()
    }

    /// Where the search stands, `seconds` after its start.
    #[doc(hidden)]
    pub fn progress(&self, seconds: f64) -> Progress {
        let view = self.view();
        Progress {
            status: self.status(),
            phase: view.phase,
            counts: self.counts(),
            work: self.run.shared.work,
            seconds,
            bytes: self.peak_memory,
            position: view.position,
            insight: view.insight,
            solution: self.solution().cloned(),
            lower_bound: self.lower_bound(),
            optimal: self.optimal(),
            news: None,
        }
    }
}
