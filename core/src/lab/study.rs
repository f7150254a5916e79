//! Everything that a lesson may show or ask about a small position.

use alloc::{sync::Arc, vec::Vec};

use super::puzzle::{Puzzle, State, squares};
use crate::deadlock::{Detector, DetectorSet, Judge, LocalPatterns, Verdict};
use crate::geometry::{Board, LoneBox, Motion};
use crate::kit::assignment::Assignment;
use crate::level::{Cell, Direction, Level};
use crate::solve::{Method, Options, Solver, Status};

/// Whether a position can be solved. Complete search decides, and the detectors explain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outlook {
    /// It can, in this many pushes and no fewer.
    Alive(usize),
    /// It cannot; without a verdict, only the search shows that.
    Dead(Option<Verdict>),
}

/// The truth about the start of a small level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Study {
    /// Whether it can be solved.
    pub outlook: Outlook,
    /// A solution with the fewest pushes, if it is alive.
    pub solution: Vec<Direction>,
    /// Every push that the player can walk to, and what it leads to.
    pub pushes: Vec<(Cell, Direction, Outlook)>,
    /// A smallest set of boxes that is dead by itself, if it is dead.
    pub guilty: Vec<Cell>,
    /// The floor from which a box can reach no goal.
    pub dead_squares: Vec<Cell>,
    /// The other floor, with the pushes to the nearest goal.
    pub distances: Vec<(Cell, u16)>,
    /// The cheapest way to give each box its own goal: each box and its pushes on the empty board.
    /// Empty if there is no way.
    pub matching: Vec<(Cell, u16)>,
}

impl Study {
    /// `None` if the level is too large to search completely at once.
    pub fn new(level: &Level, patterns: Option<Arc<LocalPatterns>>) -> Option<Self> {
        let mut puzzle = Puzzle::new(level)?;
        let mut judge = Judge::new(level, DetectorSet::ALL, patterns);
        let mut outlook = |puzzle: &mut Puzzle, state: State| match puzzle.settle(state) {
            Some(pushes) => Outlook::Alive(pushes.len()),
            None => Outlook::Dead(judge.verdict(&puzzle.position(state))),
        };
        let start = puzzle.start();
        let steps = puzzle.steps(start, Motion::Push).into_iter();
        let pushes = steps
            .map(|(push, next)| {
                (
                    puzzle.board.cell(push.square),
                    push.direction,
                    outlook(&mut puzzle, next),
                )
            })
            .collect();
        let outlook = outlook(&mut puzzle, start);
        let guilty = match outlook {
            Outlook::Alive(_) => 0,
            Outlook::Dead(_) => *puzzle.guilty_sets(start).first()?,
        };
        Some(Self {
            outlook,
            pushes,
            solution: puzzle.solution().unwrap_or_default(),
            guilty: squares(guilty)
                .map(|square| puzzle.board.cell(square))
                .collect(),
            dead_squares: judge.dead_squares(),
            distances: puzzle.live_squares().collect(),
            matching: matching(&puzzle.board).unwrap_or_default(),
        })
    }
}

fn matching(board: &Board) -> Option<Vec<(Cell, u16)>> {
    let mut lone_box = LoneBox::new(board);
    let mut distances = |&start| {
        lone_box.spread(board, Motion::Push, &[start]);
        board
            .goals()
            .iter()
            .map(|&goal| lone_box.distance(goal))
            .collect()
    };
    let costs: Vec<Vec<u16>> = board.starts().iter().map(&mut distances).collect();
    let mut assignment = Assignment::new(costs.len());
    for row in 0..costs.len() {
        assignment
            .assign(row, |row| &costs[row], &mut 0)
            .then_some(())?;
    }
    let pair = |row: usize| {
        let column = assignment.column(row)?;
        Some((board.cell(board.starts()[row]), costs[row][column]))
    };
    (0..costs.len()).map(pair).collect()
}

/// A number that a lesson can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Measure {
    /// The nodes that classic search expands, with the corner detector alone.
    Expanded,
    /// The nodes that it generates.
    Generated,
    /// The nodes that it has seen before.
    Duplicated,
    /// The total of [`Study::matching`].
    Bound,
    /// The fewest pushes.
    Pushes,
    /// The squares from which a box can reach no goal.
    DeadSquares,
}

impl Measure {
    /// Every measure.
    pub const ALL: &'static [Self] = &[
        Self::Expanded,
        Self::Generated,
        Self::Duplicated,
        Self::Bound,
        Self::Pushes,
        Self::DeadSquares,
    ];

    /// The name used in lessons.
    pub const fn name(self) -> &'static str {
        [
            "expanded",
            "generated",
            "duplicated",
            "bound",
            "pushes",
            "dead-squares",
        ][self as usize]
    }

    /// The value for `level`, of which `study` is the study.
    pub fn of(self, level: &Level, study: &Study) -> u64 {
        let counts = || {
            let options = Options {
                method: Method::Classic,
                detectors: DetectorSet::NONE.with(Detector::Corner),
                ..Options::default()
            };
            let mut solver = Solver::new(level, &options);
            while solver.step(u64::from(u32::MAX)) == Status::Running {}
            solver.counts()
        };
        match (self, &study.outlook) {
            (Self::Expanded, _) => counts().expanded,
            (Self::Generated, _) => counts().generated,
            (Self::Duplicated, _) => counts().duplicated,
            (Self::Bound, _) => study.matching.iter().map(|pair| u64::from(pair.1)).sum(),
            (Self::Pushes, &Outlook::Alive(pushes)) => pushes as u64,
            (Self::Pushes, Outlook::Dead(_)) => 0,
            (Self::DeadSquares, _) => study.dead_squares.len() as u64,
        }
    }
}
