//! The matching distance from the boxes to a set of targets, for all of a box's moves at once.

use alloc::{boxed::Box, vec, vec::Vec};

use crate::geometry::{Board, Layout, Motion, Square, SquareMap};
use crate::kit::assignment::Assignment;
use crate::search::fess::tuning::{MOST_MATCHED_TARGETS, MOST_MATCHING_COSTS};
use crate::search::fess::workspace::Scratch;
use crate::work;

/// Stands in for a target that cannot be reached, so that a total of this or more means that
/// there is no matching.
pub(crate) const NO_WAY: u16 = 1 << 14;

/// Usage: [`load`](Self::load) a position, [`lift`](Self::lift) a box, then ask for the distance
/// with that box on any square.
#[derive(Debug)]
pub(crate) enum MatchingDistance {
    Exact(Box<Exact>),
    Nearest {
        distances: SquareMap<u16>,
        total: u32,
        lifted: u32,
    },
}

#[derive(Debug)]
pub(crate) struct Exact {
    /// For each square, the distance to each target.
    costs: Vec<u16>,
    /// The box of each row of the assignment.
    rows: Vec<Square>,
    assignment: Assignment,
    /// For each target: the least total of the boxes not lifted, if they leave it free.
    without: Vec<i32>,
    /// The rows whose targets the shortest-path search has not settled.
    open: Vec<usize>,
}

impl MatchingDistance {
    /// For boxes that `motion` takes to `targets`.
    pub(crate) fn new(
        board: &Board,
        scratch: &mut Scratch,
        motion: Motion,
        targets: &[Square],
    ) -> Self {
        let len = targets.len();
        if len > MOST_MATCHED_TARGETS || len * board.len() > MOST_MATCHING_COSTS {
            let mut distances = scratch.distances.nearest(board, motion.reversed(), targets);
            distances
                .iter_mut()
                .for_each(|distance| *distance = NO_WAY.min(*distance));
            return Self::Nearest {
                distances,
                total: 0,
                lifted: 0,
            };
        }
        let mut costs = vec![0; len * board.len()];
        for (column, &target) in targets.iter().enumerate() {
            for (square, &distance) in scratch
                .distances
                .by(board, motion.reversed(), target)
                .iter()
                .enumerate()
            {
                costs[square * len + column] = distance.min(NO_WAY);
            }
        }
        scratch.work += work::COPY_COSTS.of(costs.len());
        Self::Exact(Box::new(Exact {
            costs,
            rows: vec![Square::WALL; len],
            assignment: Assignment::new(len),
            without: vec![0; len],
            open: Vec::new(),
        }))
    }

    /// The distance of a position with as many boxes as there are targets.
    pub(crate) fn load(&mut self, layout: &Layout, work: &mut u64) -> u32 {
        match self {
            Self::Exact(exact) => exact.load(layout, work),
            Self::Nearest {
                distances, total, ..
            } => {
                *total = layout
                    .boxes()
                    .iter()
                    .map(|&square| u32::from(distances[square]))
                    .sum();
                *total
            }
        }
    }

    pub(crate) fn lift(&mut self, from: Square, work: &mut u64) {
        match self {
            Self::Exact(exact) => exact.lift(from, work),
            Self::Nearest {
                distances,
                total,
                lifted,
            } => *lifted = *total - u32::from(distances[from]),
        }
    }

    /// The distance with the lifted box on `to`.
    #[inline]
    pub(crate) fn with(&self, to: Square) -> u32 {
        match self {
            Self::Exact(exact) => {
                let costs = row(&exact.costs, exact.rows.len(), to)
                    .iter()
                    .zip(&exact.without);
                costs
                    .map(|(&cost, rest)| i32::from(cost) + rest)
                    .fold(i32::MAX, i32::min) as u32
            }
            Self::Nearest {
                distances, lifted, ..
            } => lifted + u32::from(distances[to]),
        }
    }
}

#[inline]
fn row(costs: &[u16], len: usize, square: Square) -> &[u16] {
    &costs[square.index() * len..][..len]
}

impl Exact {
    /// Repairs the assignment for the boxes that differ from the last position's.
    fn load(&mut self, layout: &Layout, work: &mut u64) -> u32 {
        let len = self.rows.len();
        self.open.clear();
        self.open
            .extend((0..len).filter(|&at| !layout.has_box(self.rows[at])));
        self.open.iter().for_each(|&at| self.assignment.release(at));
        for &square in layout.boxes() {
            if !self.rows.contains(&square)
                && let Some(at) = self.open.pop()
            {
                self.rows[at] = square;
                self.assignment
                    .assign(at, |at| row(&self.costs, len, self.rows[at]), work);
            }
        }
        self.assignment.total()
    }

    /// Freeing a target shifts boxes along a chain that ends on the lifted box's target. The
    /// cheapest chains come from Dijkstra's algorithm, over costs that the prices make non-negative.
    fn lift(&mut self, from: Square, work: &mut u64) {
        let len = self.rows.len();
        let column = |at: usize| self.assignment.column(at).unwrap_or(0);
        let cost =
            |at: usize, target: usize| i32::from(row(&self.costs, len, self.rows[at])[target]);
        let lifted = self
            .rows
            .iter()
            .position(|&square| square == from)
            .unwrap_or(0);
        self.open.clear();
        self.open.extend((0..len).filter(|&at| at != lifted));
        self.without.fill(i32::MAX);
        let mut settled = column(lifted);
        self.without[settled] = self.assignment.total() as i32 - cost(lifted, settled);
        while !self.open.is_empty() {
            let mut nearest = (i64::MAX, 0);
            for (place, &at) in self.open.iter().enumerate() {
                let own = column(at);
                let through = self.without[settled] + cost(at, settled) - cost(at, own);
                self.without[own] = self.without[own].min(through);
                nearest = nearest.min((
                    i64::from(self.without[own]) + self.assignment.prices()[own],
                    place,
                ));
            }
            settled = column(self.open.swap_remove(nearest.1));
        }
        *work += work::FREE_TARGETS.of(len * len);
    }
}
