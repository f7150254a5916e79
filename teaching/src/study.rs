//! Everything that a lesson may show or ask about a small position.

use alloc::{sync::Arc, vec::Vec};

use sokoscope_core::deadlock::{Detector, DetectorSet, Judge, LocalPatterns, Verdict};
use sokoscope_core::level::{Cell, Direction, Level, Position};
use sokoscope_core::solve::{Counts, Method, Options, Solver, Status};
use sokoscope_core::watch::matching;

use crate::puzzle::Puzzle;

/// Whether a position can be solved. Complete search decides, and the detectors explain.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Outlook {
    /// It can, in this many pushes and no fewer.
    Alive(usize),
    /// It cannot; without a verdict, only the search shows that.
    Dead(Option<Verdict>),
}

/// The truth about the start of a small level.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
        let (start, steps) = (level.start(), puzzle.pushes(level.start()));
        let mut outlook = |position: &Position| match puzzle.fewest_pushes(position) {
            Some(pushes) => Outlook::Alive(pushes),
            None => Outlook::Dead(judge.verdict(position)),
        };
        let pushes =
            (steps.iter()).map(|(push, after)| (push.from, push.direction, outlook(after)));
        let (pushes, outlook) = (pushes.collect(), outlook(start));
        let guilty = match outlook {
            Outlook::Alive(_) => Vec::new(),
            Outlook::Dead(_) => puzzle.guilty_sets(start).into_iter().next()?,
        };
        let floor = level.cells().filter(|&cell| level.is_inside(cell));
        let distances = floor.filter_map(|cell| Some((cell, puzzle.distance(cell)? as u16)));
        let study = Self {
            outlook,
            pushes,
            guilty,
            dead_squares: judge.dead_squares(),
            distances: distances.collect(),
            matching: matching(level).unwrap_or_default(),
            solution: puzzle.solution(start).unwrap_or_default(),
        };
        (!puzzle.has_failed).then_some(study)
    }
}

/// A number that a lesson can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
        let counts = || classic_counts(level);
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

/// The node counts of classic search, with the corner detector alone.
pub(crate) fn classic_counts(level: &Level) -> Counts {
    let mut options = Options::default();
    options.method = Method::Classic;
    options.detectors = DetectorSet::NONE.with(Detector::Corner);
    let mut solver = Solver::new(level, &options);
    while solver.step(u64::from(u32::MAX)) == Status::Running {}
    solver.counts()
}
