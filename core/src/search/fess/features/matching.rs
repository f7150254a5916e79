//! The matching distance from the boxes to a set of targets, for all of a box's moves at once.
//!
//! A box on a target square is matched to that square. Sending it on, and another box after it, is
//! hardly ever shorter, and so the cost of a position depends only on how many boxes are loose.

use alloc::{boxed::Box, vec, vec::Vec};

use crate::geometry::{Board, Layout, Motion, Square, SquareMap};
use crate::kit::assignment::Assignment;
use crate::search::fess::tuning::{MOST_CHAINED_BOXES, MOST_MATCHING_COSTS};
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
    Matched(Box<Matched>),
    Nearest {
        distances: SquareMap<u16>,
        total: u32,
        lifted: u32,
    },
}

#[derive(Clone, Copy, Debug)]
struct Target {
    square: Square,
    /// The loose box that was matched to it in the last position, or else the wall.
    holder: Square,
    price: i64,
}

#[derive(Debug)]
pub(crate) struct Matched {
    /// For each square, the distance to each target, padded to whole vectors.
    costs: Vec<u16>,
    targets: Vec<Target>,
    /// The number of the target on each square, and of the one that a loose box there last held.
    numbers: SquareMap<Option<u16>>,
    held: SquareMap<u16>,
    /// The loose boxes, the empty targets, and the costs between them.
    rows: Vec<Square>,
    columns: Vec<usize>,
    matrix: Vec<u16>,
    assignment: Assignment,
    /// The rows whose boxes hold no target from the last position.
    fresh: Vec<usize>,
    /// For each pair of columns, the least reduced cost of shifting boxes along a chain that frees
    /// the second and fills the first. It is worked out when the first box is lifted.
    chains: Vec<[u8; LANES]>,
    /// The same for one first target.
    chain: Vec<[u8; LANES]>,
    /// The total without the lifted box, and what leaving each target free adds to that.
    rest: i32,
    without: Vec<i16>,
}

impl MatchingDistance {
    /// For boxes that `motion` takes to `targets`.
    pub(crate) fn new(
        board: &Board,
        scratch: &mut Scratch,
        motion: Motion,
        targets: &[Square],
    ) -> Self {
        if targets.len() * board.len() <= MOST_MATCHING_COSTS {
            return Self::Matched(Box::new(Matched::new(board, scratch, motion, targets)));
        }
        let mut distances = scratch.distances.nearest(board, motion.reversed(), targets);
        distances
            .iter_mut()
            .for_each(|distance| *distance = NO_WAY.min(*distance));
        Self::Nearest {
            distances,
            total: 0,
            lifted: 0,
        }
    }

    /// The distance of a position with as many boxes as there are targets.
    pub(crate) fn load(&mut self, layout: &Layout, work: &mut u64) -> u32 {
        match self {
            Self::Matched(matched) => matched.load(layout, work),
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
            Self::Matched(matched) => matched.lift(from, work),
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
            Self::Matched(matched) => matched.with(to),
            Self::Nearest {
                distances, lifted, ..
            } => lifted + u32::from(distances[to]),
        }
    }
}

impl Matched {
    fn new(board: &Board, scratch: &mut Scratch, motion: Motion, targets: &[Square]) -> Self {
        let width = targets.len().next_multiple_of(LANES);
        let (mut costs, mut numbers) = (vec![NO_WAY; width * board.len()], board.map(None));
        for (number, &target) in targets.iter().enumerate() {
            numbers[target] = Some(number as u16);
            let distances = scratch.distances.by(board, motion.reversed(), target);
            for (square, &distance) in distances.iter().enumerate() {
                costs[square * width + number] = distance.min(NO_WAY);
            }
        }
        scratch.work += work::COPY_COSTS.of(costs.len());
        let target = |&square| Target {
            square,
            holder: Square::WALL,
            price: 0,
        };
        Self {
            costs,
            targets: targets.iter().map(target).collect(),
            numbers,
            held: board.map(0),
            rows: Vec::new(),
            columns: Vec::new(),
            matrix: Vec::new(),
            assignment: Assignment::new(0),
            fresh: Vec::new(),
            chains: Vec::new(),
            chain: Vec::new(),
            rest: 0,
            without: vec![0; width],
        }
    }

    /// Matches the loose boxes, starting from the pairs of the last position that are still there.
    fn load(&mut self, layout: &Layout, work: &mut u64) -> u32 {
        self.list(layout);
        let (len, width) = (self.rows.len(), self.without.len());
        self.matrix.clear();
        for square in &self.rows {
            let costs = &self.costs[square.index() * width..][..width];
            (self.matrix).extend(self.columns.iter().map(|&number| costs[number]));
        }
        *work += work::COPY_COSTS.of(len * len / 2 + 2 * width);
        let costs = |row: usize| &self.matrix[row * len..][..len];
        let target = |at: usize| self.targets[self.columns[at]];
        let kept =
            (0..len).map(|at| (target(at).holder == self.rows[at]).then_some(target(at).price));
        self.assignment.resume(kept, costs);
        for &row in &self.fresh {
            self.assignment.assign(row, costs, work);
        }
        for (row, &square) in self.rows.iter().enumerate() {
            let column = self.assignment.column(row).unwrap_or(0);
            let target = &mut self.targets[self.columns[column]];
            (target.holder, target.price) = (square, self.assignment.prices()[column]);
            self.held[square] = self.columns[column] as u16;
        }
        self.chains.clear();
        self.assignment.total()
    }

    /// Lists the columns and the rows, each holder in the row of its target's column.
    fn list(&mut self, layout: &Layout) {
        self.columns.clear();
        self.rows.clear();
        self.fresh.clear();
        for (number, target) in self.targets.iter_mut().enumerate() {
            let is_empty = !layout.has_box(target.square);
            if !(is_empty && layout.has_box(target.holder)) {
                target.holder = Square::WALL;
            }
            if is_empty {
                if target.holder.is_wall() {
                    self.fresh.push(self.rows.len());
                }
                self.columns.push(number);
                self.rows.push(target.holder);
            }
        }
        let is_fresh = |&&square: &&Square| {
            self.numbers[square].is_none()
                && self.targets[usize::from(self.held[square])].holder != square
        };
        for (&row, &square) in self
            .fresh
            .iter()
            .zip(layout.boxes().iter().filter(is_fresh))
        {
            self.rows[row] = square;
        }
    }

    /// The algorithm of Floyd and Warshall, over costs that the prices make small and non-negative.
    fn find_chains(&mut self, work: &mut u64) {
        let (len, prices) = (self.rows.len(), self.assignment.prices());
        let vectors = len.div_ceil(LANES);
        self.chains.resize(len * vectors, [0; LANES]);
        self.chain.resize(vectors, [0; LANES]);
        for (row, costs) in self.matrix.chunks_exact(len).enumerate() {
            let own = self.assignment.column(row).unwrap_or(0);
            let paid = i64::from(costs[own]) - prices[own];
            let chains = self.chains.chunks_exact_mut(vectors);
            for ((&cost, price), chain) in costs.iter().zip(prices).zip(chains) {
                chain.as_flattened_mut()[own] = saturated(i64::from(cost) - price - paid);
            }
        }
        let vias = if len <= MOST_CHAINED_BOXES { len } else { 0 };
        for via in 0..vias {
            (self.chain).copy_from_slice(&self.chains[via * vectors..][..vectors]);
            for chain in self.chains.chunks_exact_mut(vectors) {
                shorten(chain, chain.as_flattened()[via], &self.chain);
            }
        }
        *work += work::LINK_CHAINS.of(len * (vias * vectors + 3 * len));
    }

    fn lift(&mut self, from: Square, work: &mut u64) {
        let (len, width) = (self.rows.len(), self.without.len());
        if self.chains.is_empty() && len > 0 {
            self.find_chains(work);
        }
        let vectors = len.div_ceil(LANES);
        let chains = |column: usize| &self.chains[column * vectors..][..vectors];
        let cost = |square: Square, number: usize| self.costs[square.index() * width + number];
        self.rest = self.assignment.total() as i32;
        self.without.fill(i16::MAX);
        let price = match self.numbers[from].map(usize::from) {
            None => {
                let number = usize::from(self.held[from]);
                self.rest -= i32::from(cost(from, number));
                (self.chain)
                    .copy_from_slice(chains(self.columns.partition_point(|&it| it < number)));
                self.targets[number].price
            }
            // Its square is one more target, which the holder of any other may take.
            Some(own) => {
                self.without[own] = 0;
                let detour = |&number: &usize| {
                    let Target { holder, price, .. } = self.targets[number];
                    i64::from(cost(holder, own)) - i64::from(cost(holder, number)) + price
                };
                let price = self.columns.iter().map(detour).min().unwrap_or(0);
                self.chain.fill([u8::MAX; LANES]);
                for (column, detour) in self.columns.iter().map(detour).enumerate() {
                    shorten(&mut self.chain, saturated(detour - price), chains(column));
                }
                *work += work::LINK_CHAINS.of(len * (vectors + 8));
                price
            }
        };
        for (&number, &chain) in self.columns.iter().zip(self.chain.as_flattened()) {
            let change = match chain {
                u8::MAX => NO_WAY.into(),
                _ => i64::from(chain) + price - self.targets[number].price,
            };
            self.without[number] = change.clamp(-i64::from(NO_WAY), NO_WAY.into()) as i16;
        }
        *work += work::FREE_TARGETS.of(len);
    }

    #[inline]
    fn with(&self, to: Square) -> u32 {
        let width = self.without.len();
        let costs = self.costs[to.index() * width..][..width].as_chunks::<LANES>();
        let mut least = [i16::MAX; LANES];
        for (costs, without) in costs.0.iter().zip(self.without.as_chunks::<LANES>().0) {
            for lane in 0..LANES {
                least[lane] = least[lane].min((costs[lane] as i16).saturating_add(without[lane]));
            }
        }
        (self.rest + i32::from(least.into_iter().fold(i16::MAX, i16::min))).max(0) as u32
    }
}

fn saturated(cost: i64) -> u8 {
    cost.min(u8::MAX.into()) as u8
}

/// Lets each of `chain` go by a link that costs `first`, and then `onward`, where that is shorter.
#[inline]
fn shorten(chain: &mut [[u8; LANES]], first: u8, onward: &[[u8; LANES]]) {
    for (own, onward) in chain.iter_mut().zip(onward) {
        *own = core::array::from_fn(|lane| own[lane].min(onward[lane].saturating_add(first)));
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;
    use crate::search::fess::tests::workspace;
    use crate::testing::level;

    /// By trying every order, with each box that is on a target left there.
    fn least(boxes: &[Square], targets: &[Square], cost: &impl Fn(Square, Square) -> u32) -> u32 {
        let Some((&first, rest)) = boxes.split_first() else {
            return 0;
        };
        let allowed =
            |&&at: &&Square| at == first || !targets.contains(&first) && !rest.contains(&at);
        let total = |&taken: &Square| {
            let others: Vec<_> = targets.iter().copied().filter(|&it| it != taken).collect();
            cost(first, taken) + least(rest, &others, cost)
        };
        targets.iter().filter(allowed).map(total).min().unwrap()
    }

    #[test]
    fn positions_and_their_children_agree_with_trying_every_matching() {
        let room = "#########|#@      #|# $.$.$ #|# .$.$. #|#       #|#       #|#########";
        let mut shared = workspace(&level(room));
        let board = shared.tables.board.clone();
        let (goals, live) = (board.goals(), &shared.tables.live);
        let squares: Vec<_> = board.squares().filter(|&at| live[at]).collect();
        let mut matching = MatchingDistance::new(&board, &mut shared.scratch, Motion::Push, goals);
        let steps = |from, to| u32::from(board.apart(from, to));
        let (mut layout, mut random) = (Layout::of(&board, goals), fastrand::Rng::with_seed(1));
        let mut moved = None;
        for _ in 0..2000 {
            let expected = least(layout.boxes(), goals, &steps);
            assert!(moved.is_none_or(|it| it == expected));
            assert_eq!(matching.load(&layout, &mut 0), expected);
            let from = *random.choice(layout.boxes()).unwrap();
            let to = *random.choice(&squares).unwrap();
            moved = layout.is_free(to).then(|| {
                matching.lift(*random.choice(layout.boxes()).unwrap(), &mut 0);
                matching.lift(from, &mut 0);
                layout.shift(&board, from, to);
                matching.with(to)
            });
        }
    }

    #[test]
    fn with_too_many_loose_boxes_for_chains_a_child_is_never_underrated() {
        let row = |inside: &str| format!("# {} #", inside.repeat(MOST_CHAINED_BOXES / 4 + 1));
        let (wall, floor) = (row("##").replace(' ', "#"), row("  "));
        let pairs = [row("$."), row(".$"), row("$."), row(".$")].join("|");
        let top = floor.replacen(' ', "@", 1);
        let mut shared = workspace(&level(&[&*wall, &top, &pairs, &floor, &wall].join("|")));
        let board = shared.tables.board.clone();
        let mut matching =
            MatchingDistance::new(&board, &mut shared.scratch, Motion::Push, board.goals());
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let mut layout = Layout::of(&board, board.starts());
            let from = *random.choice(board.starts()).unwrap();
            let to = *random.choice(board.goals()).unwrap();
            let parent = matching.load(&layout, &mut 0);
            assert_eq!(parent as usize, board.starts().len());
            matching.lift(from, &mut 0);
            let guess = matching.with(to);
            layout.shift(&board, from, to);
            assert!(guess >= matching.load(&layout, &mut 0));
            // The box that loses its target can always take the one that is given up.
            assert!(guess <= parent + u32::from(board.apart(from, to)));
        }
    }
}
