//! The stepped solver, and the replay that guards every solution.

use alloc::{boxed::Box, vec::Vec};

use super::search::{self, Search};
use super::{Board, Error, Heuristic};

/// Where a search stands. Time limits belong to whoever steps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is more to do.
    Running,
    /// A shortest solution is found.
    Solved,
    /// No moves lead to the goal.
    Unsolvable,
}

/// A search for a shortest solution, by IDA*. It owns no clock and no thread, and needs about a
/// megabyte beside the tables: call [`step`](Self::step) in a loop, and read the counts in between.
/// It has no moves until it ends; [`Anytime`](super::Anytime) has some from the start.
///
/// ```
/// use sokoscope_core::tiles::*;
///
/// let board = Board::parse("1 4 2  3 0 5  6 7 8", None)?;
/// let heuristic = Heuristic::manhattan(&Board::ordered(board.size()));
/// let mut solver = Solver::new(&heuristic, &board)?;
/// assert_eq!(solver.step(1000), Status::Solved);
/// assert_eq!(solver.solution(), Some(&[4, 1][..]));
///
/// let swapped = Board::parse("0 2 1  3 4 5  6 7 8", None)?;
/// assert_eq!(Solver::new(&heuristic, &swapped)?.status(), Status::Unsolvable);
/// # Ok::<(), Error>(())
/// ```
pub struct Solver {
    board: Board,
    goal: Board,
    search: Box<dyn Search>,
    solution: Option<Vec<u8>>,
    is_solvable: bool,
}

impl Solver {
    /// Starts on a board of the goal's size. One that cannot be solved is recognised at once.
    pub fn new(heuristic: &Heuristic, board: &Board) -> Result<Self, Error> {
        Ok(Self {
            board: *board,
            goal: *heuristic.goal(),
            search: search::start(heuristic, board, &heuristic.estimate(board)?),
            solution: None,
            is_solvable: board.reaches(heuristic.goal()),
        })
    }

    /// Generates about `work` more nodes; 100,000 take a millisecond or two. How the work is sliced
    /// changes neither the solution nor the final counts.
    pub fn step(&mut self, work: u64) -> Status {
        if self.status() == Status::Running {
            self.solution = self.search.step(work).inspect(|tiles| {
                let end = self.board.after(tiles);
                assert_eq!(
                    end,
                    Some(self.goal),
                    "the search's moves must solve the board"
                );
            });
        }
        self.status()
    }

    /// What the last step returned.
    pub fn status(&self) -> Status {
        match self.solution {
            Some(_) => Status::Solved,
            None if self.is_solvable => Status::Running,
            None => Status::Unsolvable,
        }
    }

    /// The tiles to slide, in order, replayed.
    pub fn solution(&self) -> Option<&[u8]> {
        self.solution.as_deref()
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.search.progress().bound
    }

    /// The boards whose moves were tried, over all iterations.
    pub fn expanded(&self) -> u64 {
        self.search.progress().expanded
    }

    /// The boards that those moves led to. Moves that end a known detour are never tried.
    pub fn generated(&self) -> u64 {
        self.search.progress().generated
    }
}
