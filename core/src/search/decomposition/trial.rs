//! The search of one part: for the fewest pushes while that is quick, and then for any solution.

use alloc::boxed::Box;
use core::mem::take;

use super::Terms;
use super::part::{Part, Puzzle};
use crate::geometry::Board;
use crate::level::Moves;
use crate::search::optimal::variants::{Greedy, Optimal};
use crate::search::optimal::{AStar, Space};
use crate::search::{Blackboard, Goal, Search, Step, bidirectional};
use crate::work::MS;

/// The work of A*, and then of weighted A*. A room of a few boxes needs less than the first.
const SHORT_SEARCHES: [u64; 2] = [2 * MS, 4 * MS];

pub(super) struct Trial {
    pub(super) part: Part,
    shared: Blackboard,
    search: Option<Box<dyn Search>>,
    /// The number of searches begun, the work left to the latest, and that of the last.
    begun: usize,
    left: u64,
    allowance: u64,
}

impl Trial {
    pub(super) fn new(part: Part, allowance: u64, terms: &Terms) -> Self {
        Self {
            shared: Blackboard::new(&part.puzzle.level, Goal::Pushes, &terms.budget),
            part,
            search: None,
            begun: 0,
            left: 0,
            allowance,
        }
    }

    pub(super) fn solution(&self) -> Option<&Moves> {
        self.shared.incumbent()
    }

    /// Whether it has ended for lack of work, and not of moves.
    pub(super) fn is_undecided(&self) -> bool {
        self.begun > SHORT_SEARCHES.len() + 1
    }

    /// Takes a step, and tells whether there is more to do. `outer` gets the counts and the work.
    pub(super) fn advance(&mut self, terms: &Terms, outer: &mut Blackboard) -> bool {
        if self.left == 0 {
            self.search = None;
            self.search = self.next_search(terms);
            self.left = *SHORT_SEARCHES.get(self.begun).unwrap_or(&self.allowance);
            self.begun += 1;
        }
        let step = self.search.as_mut().map(|it| it.step(&mut self.shared));
        let work = 1 + take(&mut self.shared.work);
        self.left = self.left.saturating_sub(work);
        outer.work += work;
        outer.counts += take(&mut self.shared.counts);
        step == Some(Step::Running) && self.solution().is_none()
    }

    fn next_search(&self, terms: &Terms) -> Option<Box<dyn Search>> {
        let (Puzzle { level, exit }, budget) = (&self.part.puzzle, &terms.budget);
        let space = || Space::between(Board::reduced(level), *exit, false, Goal::Pushes, budget);
        match self.begun {
            0 => Some(Box::new(AStar::new(space(), Optimal, budget))),
            1 => Some(Box::new(AStar::new(space(), Greedy, budget))),
            2 => bidirectional::start(level, *exit, terms.detectors, terms.seed, None, budget).ok(),
            _ => None,
        }
    }
}
