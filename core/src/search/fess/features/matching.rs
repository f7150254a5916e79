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

/// The bytes in a vector register.
const LANES: usize = 16;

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
    /// For each square, the distance to each target, padded to whole vectors.
    costs: Vec<u16>,
    /// The box of each row of the assignment, and the row of each box.
    rows: Vec<Square>,
    row_of: SquareMap<u16>,
    assignment: Assignment,
    prices: Vec<i32>,
    /// For each pair of targets, the least reduced cost of shifting boxes along a chain that frees
    /// the second and fills the first. It is worked out when the first box is lifted.
    chains: Vec<[u8; LANES]>,
    has_chains: bool,
    /// The total without the lifted box, and what leaving each target free adds to that.
    rest: i32,
    without: Vec<i16>,
    vacant: Vec<usize>,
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
        let width = len.next_multiple_of(LANES);
        let mut costs = vec![NO_WAY; width * board.len()];
        for (column, &target) in targets.iter().enumerate() {
            for (square, &distance) in scratch
                .distances
                .by(board, motion.reversed(), target)
                .iter()
                .enumerate()
            {
                costs[square * width + column] = distance.min(NO_WAY);
            }
        }
        scratch.work += work::COPY_COSTS.of(costs.len());
        Self::Exact(Box::new(Exact {
            costs,
            rows: vec![Square::WALL; len],
            assignment: Assignment::new(len),
            row_of: board.map(0),
            prices: vec![0; width],
            chains: vec![[0; LANES]; len * width / LANES],
            has_chains: false,
            rest: 0,
            without: vec![NO_WAY as i16; width],
            vacant: Vec::new(),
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
                let width = exact.without.len();
                let costs = exact.costs[to.index() * width..][..width]
                    .as_chunks::<LANES>()
                    .0
                    .iter();
                let mut least = [i16::MAX; LANES];
                for (costs, without) in costs.zip(exact.without.as_chunks::<LANES>().0) {
                    for lane in 0..LANES {
                        least[lane] =
                            least[lane].min((costs[lane] as i16).saturating_add(without[lane]));
                    }
                }
                (exact.rest + i32::from(least.into_iter().fold(i16::MAX, i16::min))).max(0) as u32
            }
            Self::Nearest {
                distances, lifted, ..
            } => lifted + u32::from(distances[to]),
        }
    }
}

impl Exact {
    /// Repairs the assignment for the boxes that differ from the last position's.
    fn load(&mut self, layout: &Layout, work: &mut u64) -> u32 {
        let (len, width) = (self.rows.len(), self.without.len());
        self.vacant.clear();
        self.vacant
            .extend((0..len).filter(|&at| !layout.has_box(self.rows[at])));
        self.vacant
            .iter()
            .for_each(|&at| self.assignment.release(at));
        for &square in layout.boxes() {
            if self.rows[usize::from(self.row_of[square])] != square
                && let Some(at) = self.vacant.pop()
            {
                (self.rows[at], self.row_of[square]) = (square, at as u16);
                let costs = |at: usize| &self.costs[self.rows[at].index() * width..][..len];
                self.assignment.assign(at, costs, work);
            }
        }
        self.has_chains = false;
        self.assignment.total()
    }

    /// The algorithm of Floyd and Warshall, over costs that the prices make small and non-negative.
    fn find_chains(&mut self, work: &mut u64) {
        let (len, width) = (self.rows.len(), self.without.len());
        let (prices, vectors) = (self.assignment.prices(), width / LANES);
        (self.prices.iter_mut().zip(prices))
            .for_each(|(own, price)| *own = (price - prices[0]) as i32);
        let chains = self.chains.as_flattened_mut();
        for (at, square) in self.rows.iter().enumerate() {
            let (own, costs) = (
                self.assignment.column(at).unwrap_or(0),
                &self.costs[square.index() * width..][..len],
            );
            let paid = i32::from(costs[own]) - self.prices[own];
            for ((&cost, price), chain) in costs
                .iter()
                .zip(&self.prices)
                .zip(chains.chunks_exact_mut(width))
            {
                chain[own] = (i32::from(cost) - price - paid).min(u8::MAX.into()) as u8;
            }
        }
        let mut onward = [[0; LANES]; MOST_MATCHED_TARGETS.div_ceil(LANES)];
        for via in 0..len {
            onward[..vectors].copy_from_slice(&self.chains[via * vectors..][..vectors]);
            for chain in self.chains.chunks_exact_mut(vectors) {
                let first = chain[via / LANES][via % LANES];
                for (own, onward) in chain.iter_mut().zip(&onward) {
                    *own = core::array::from_fn(|lane| {
                        own[lane].min(onward[lane].saturating_add(first))
                    });
                }
            }
        }
        self.has_chains = true;
        *work += crate::work::LINK_CHAINS.of(len * len * (vectors + 3));
    }

    fn lift(&mut self, from: Square, work: &mut u64) {
        if !self.has_chains {
            self.find_chains(work);
        }
        let (len, width) = (self.rows.len(), self.without.len());
        let own = self
            .assignment
            .column(self.row_of[from].into())
            .unwrap_or(0);
        self.rest =
            self.assignment.total() as i32 - i32::from(self.costs[from.index() * width + own]);
        let (chains, price) = (
            &self.chains.as_flattened()[own * width..][..len],
            self.prices[own],
        );
        for ((without, &chain), other) in self.without.iter_mut().zip(chains).zip(&self.prices) {
            let change = if chain == u8::MAX {
                NO_WAY.into()
            } else {
                i32::from(chain) + price - other
            };
            *without = change.clamp(-i32::from(NO_WAY), NO_WAY.into()) as i16;
        }
        *work += work::FREE_TARGETS.of(len);
    }
}
