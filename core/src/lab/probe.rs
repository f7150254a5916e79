//! Classic search, watched from inside.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use crate::deadlock::{Detector, Judge, Verdict};
use crate::geometry::Square;
use crate::kit::budget::Budget;
use crate::level::{Cell, Direction, Level};
use crate::search::{Classic, Counts, Fate, Search, Step};
use crate::solve::{Options, Status};

const fn status(step: Step) -> Status {
    match step {
        Step::Running => Status::Running,
        Step::Solved => Status::Solved,
        Step::Unsolvable => Status::Unsolvable,
        Step::GaveUp => Status::Exhausted,
        Step::OutOfMemory => Status::OutOfMemory,
    }
}

fn classic(level: &Level, options: &Options) -> Classic {
    Classic::new(
        level,
        options.detectors,
        options.patterns.clone(),
        &Budget::new(options.memory),
    )
}

/// What became of a move that the search tried.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Child {
    /// It joined the queue as the node with this number. The start is node 0.
    New(u32),
    /// It leads to the position of this node.
    Duplicate(u32),
    /// The rules forbid it.
    Blocked,
    /// A detector dropped it, for this reason.
    Pruned(Detector, Option<Verdict>),
}

/// Classic search, one node at a time. Nodes are expanded in the order of their numbers.
pub struct Microscope {
    level: Level,
    search: Classic,
    judge: Judge,
    /// The number of each node, by its arrangement of boxes and its player.
    numbers: BTreeMap<(u32, Square), u32>,
}

impl Microscope {
    /// Uses the detectors, the patterns and the memory of `options`.
    pub fn new(level: &Level, options: &Options) -> Self {
        let search = classic(level, options);
        Self {
            level: level.clone(),
            judge: Judge::new(level, options.detectors, options.patterns.clone()),
            numbers: BTreeMap::from([((0, search.board().player()), 0)]),
            search,
        }
    }

    /// Expands the next node, and returns its children in the order of [`Direction::ALL`], or
    /// else why the search is over.
    pub fn expand(&mut self) -> Result<[Child; 4], Status> {
        let mut fates = [None; 4];
        while fates == [None; 4] {
            let step = self
                .search
                .advance(|square, way, fate| fates[way.index()] = Some((square, fate)));
            if step != Step::Running {
                return Err(status(step));
            }
        }
        Ok(Direction::ALL.map(|way| match fates[way.index()] {
            Some((square, Fate::New(arrangement))) => {
                let number = self.numbers.len() as u32;
                self.numbers.insert((arrangement, square), number);
                Child::New(number)
            }
            Some((square, Fate::Duplicate(arrangement))) => {
                Child::Duplicate(self.numbers[&(arrangement, square)])
            }
            Some((_, Fate::Pruned(detector))) => Child::Pruned(detector, self.explain(way)),
            Some((_, Fate::Blocked)) | None => Child::Blocked,
        }))
    }

    fn explain(&mut self, direction: Direction) -> Option<Verdict> {
        let mut position = self.search.position()?;
        self.level.play(&mut position, direction)?;
        self.judge.verdict(&position)
    }
}

/// Classic search that tallies where its pruned pushes would have put a box.
pub struct Heat {
    search: Classic,
    /// By square, and then by detector.
    tallies: Vec<[u64; Detector::ALL.len()]>,
    status: Status,
}

impl Heat {
    /// Uses the detectors, the patterns and the memory of `options`.
    pub fn new(level: &Level, options: &Options) -> Self {
        let search = classic(level, options);
        Self {
            tallies: vec![Default::default(); search.board().len()],
            search,
            status: Status::Running,
        }
    }

    /// As [`Solver::step`](crate::solve::Solver::step).
    pub fn step(&mut self, work: u64) -> Status {
        if self.status == Status::Running {
            let mut pruned = Vec::new();
            self.status = status(self.search.run(work, |square, direction, fate| {
                if let Fate::Pruned(detector) = fate {
                    pruned.push((square, direction, detector));
                }
            }));
            for (square, direction, detector) in pruned {
                self.tallies[self.search.board().next(square, direction).index()]
                    [detector as usize] += 1;
            }
        }
        self.status
    }

    /// The node counts so far.
    pub fn counts(&self) -> Counts {
        self.search.counts()
    }

    /// The cells with any pruning, each with its counts in the order of [`Detector::ALL`].
    pub fn cells(&self) -> impl Iterator<Item = (Cell, [u64; Detector::ALL.len()])> + '_ {
        let board = self.search.board();
        let tallies = board
            .squares()
            .map(|square| (board.cell(square), self.tallies[square.index()]));
        tallies.filter(|(_, counts)| counts.iter().any(|&count| count > 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Method;
    use crate::testing::{random_level, solve};

    #[test]
    fn both_probes_see_exactly_what_the_solver_counts() {
        let options = Options {
            method: Method::Classic,
            ..Options::default()
        };
        for level in (0..100).map(random_level) {
            let solver = solve(&level, &options);
            let counts = solver.counts();
            let pruned = |&detector: &Detector| counts.pruned(detector);

            let mut microscope = Microscope::new(&level, &options);
            let children: Vec<Child> = core::iter::from_fn(|| microscope.expand().ok())
                .flatten()
                .collect();
            let count = |wanted: fn(&Child) -> bool| {
                children.iter().filter(|child| wanted(child)).count() as u64
            };
            assert_eq!(children.len() as u64, counts.generated);
            assert_eq!(
                count(|child| matches!(child, Child::Duplicate(_))),
                counts.duplicated
            );
            assert_eq!(
                count(|child| matches!(child, Child::Pruned(_, Some(_)))),
                Detector::ALL.iter().map(pruned).sum()
            );

            let mut heat = Heat::new(&level, &options);
            while heat.step(50) == Status::Running {}
            assert_eq!((heat.step(1), heat.counts()), (solver.status(), counts));
            for detector in Detector::ALL {
                assert_eq!(
                    heat.cells()
                        .map(|(_, tally)| tally[*detector as usize])
                        .sum::<u64>(),
                    pruned(detector)
                );
            }
        }
    }
}
