//! The matching bound as a sum over single boxes.
//!
//! Put a *dual price* on ending on each target. The *potential* of a stance is its least distance
//! plus price, and the *reduced cost* of a push is one, less the potential which that push loses.
//! Every solution pays each price once, so its length is the sum of the potentials, less the sum of
//! the prices, plus its reduced costs. None of those is negative, so what disjoint sets of boxes
//! must incur can be added up. That holds for any prices. With the optimal ones of the start's
//! matching, a solution of *tight* pushes, whose reduced cost is zero, is as long as that matching.
//!
//! The reduced costs in different parts of the board add up too, which is *cost partitioning*. A
//! potential can be split in two, and each half then *charges* only the pushes that end in its part.

use alloc::vec::Vec;

use super::distances::Distances;
use super::matching::MatchingBound;
use crate::geometry::{Board, FAR, Layout, Motion, Square, SquareMap};
use crate::level::Direction;
use crate::work;

/// How far a price may lie from the Hungarian method's, relative to any other.
const LEEWAY: i64 = 32;

#[derive(Clone, Debug)]
pub(crate) struct Potential {
    /// By the player's side of the box.
    values: SquareMap<[u32; 4]>,
    is_target: SquareMap<bool>,
    prices: SquareMap<u32>,
    credit: u32,
    /// The matching bound of the start, unless bounds may not be rounded to its parity.
    start: Option<u32>,
    motion: Motion,
    /// Of a half, the squares on which the pushes that it charges end.
    part: Option<SquareMap<bool>>,
}

impl Potential {
    /// The potential of a stance from which no target can be reached.
    pub(crate) const LOST: u32 = u32::MAX / 2;

    /// For the position from which the motion of `distances` sets out, once it has prepared them.
    /// `None` if they have no table.
    pub(crate) fn of_start(
        board: &Board,
        distances: &mut Distances,
        player: Square,
        work: &mut u64,
    ) -> Option<Self> {
        while !distances.prepare(board, work) {}
        distances.has_table().then_some(())?;
        let layout = Layout::of(board, distances.motion().reversed().targets(board));
        Self::new(board, distances, &layout, player, work)
    }

    /// Takes time cubic in the boxes. `None` if the boxes of `layout` have no matching.
    pub(super) fn new(
        board: &Board,
        distances: &Distances,
        layout: &Layout,
        player: Square,
        work: &mut u64,
    ) -> Option<Self> {
        let mut matching = MatchingBound::new(board);
        let start = matching.update(board, distances, layout, player, work)?;
        let by_column = central_prices(&matching, distances)?;
        let mut prices = board.map(0);
        for (&target, &price) in distances.targets(board).iter().zip(&by_column) {
            prices[target] = price;
        }
        let mut values = board.map([Self::LOST; 4]);
        for square in board.squares() {
            values[square] = Direction::ALL.map(|side| {
                let ways = distances.row(distances.stance(square, side)).iter();
                let open = ways.zip(&by_column).filter(|&(&way, _)| way != FAR);
                let least = open.map(|(&way, price)| u32::from(way) + price).min();
                least.unwrap_or(Self::LOST)
            });
        }
        *work += by_column.len() as u64
            * (board.len() as u64 + work::SPREAD_PRICES.of(by_column.len().pow(2)));
        Some(Self {
            values,
            is_target: board.marks(distances.targets(board)),
            prices,
            credit: by_column.iter().sum(),
            start: Some(start),
            motion: distances.motion(),
            part: None,
        })
    }

    /// The half of a forward potential for pulls within `area`, which holds the goals. It is turned
    /// upside down, so that each pull has the reduced cost of its push. The costs of a search under
    /// it, less the credit, are the sum of those.
    pub(crate) fn inside(&self, board: &Board, area: &SquareMap<bool>) -> Self {
        let is_finite = |&value: &u32| value != Self::LOST;
        let finite = self.values.iter().flatten().copied().filter(is_finite);
        let top = 1 + finite.chain(self.prices.iter().copied()).max().unwrap_or(0);
        let turn = |value| Some(value).filter(is_finite).map_or(value, |it| top - it);
        let values = board.map_with(|square| self.values[square].map(turn));
        Self {
            prices: board.map_with(|square| {
                values[square]
                    .into_iter()
                    .filter(is_finite)
                    .min()
                    .unwrap_or(0)
            }),
            values,
            is_target: board.marks(board.starts()),
            credit: top * board.goals().len() as u32 - self.credit,
            start: None,
            motion: Motion::Pull,
            part: Some(area.clone()),
        }
    }

    /// The other half, for pushes.
    pub(crate) fn outside(&self, area: &SquareMap<bool>) -> Self {
        Self {
            part: Some(area.iter().map(|is_inside| !is_inside).collect()),
            ..self.clone()
        }
    }

    pub(super) fn is_half(&self) -> bool {
        self.part.is_some()
    }

    /// Whether a push that ends on `square` is charged its reduced cost.
    #[inline(always)]
    pub(crate) fn charges(&self, square: Square) -> bool {
        self.part.as_ref().is_none_or(|part| part[square])
    }

    /// What a box is charged for going from `from` to its neighbour `to`.
    #[inline(always)]
    pub(super) fn reduced_cost(&self, from: Square, to: Square, side: Direction) -> u32 {
        match self.charges(if self.motion == Motion::Push {
            to
        } else {
            from
        }) {
            true => (self.of(to, side) + 1).wrapping_sub(self.of(from, side)),
            false => 0,
        }
    }

    /// The potential of a box on `square` with the player on its `side`.
    #[inline(always)]
    pub(crate) fn of(&self, square: Square, side: Direction) -> u32 {
        self.values[square][side.index()]
    }

    /// Whether a box that goes from `from` to its neighbour `to` has no reduced cost.
    #[inline(always)]
    pub(crate) fn is_tight(&self, from: Square, to: Square, side: Direction) -> bool {
        self.reduced_cost(from, to, side) == 0
    }

    #[inline(always)]
    pub(crate) fn is_target(&self, square: Square) -> bool {
        self.is_target[square]
    }

    pub(crate) fn price(&self, target: Square) -> u32 {
        self.prices[target]
    }

    pub(crate) fn motion(&self) -> Motion {
        self.motion
    }

    /// The sum of the prices.
    pub(crate) fn credit(&self) -> u32 {
        self.credit
    }

    /// The matching bound of the start, whose parity every solution shares.
    pub(crate) fn start(&self) -> Option<u32> {
        self.start
    }
}

/// Optimal dual prices, the least of them zero. The Hungarian method ends on the edge of
/// the set of such prices, where many detours cost nothing; these lie near its middle.
fn central_prices(matching: &MatchingBound, distances: &Distances) -> Option<Vec<u32>> {
    let duals = matching.prices();
    let len = duals.len();
    // `slack[a][b]` is how far the price of `a` can rise against that of `b`.
    let mut slack = alloc::vec![Vec::new(); len];
    for (stance, own) in matching.pairs() {
        let row = distances.row(stance);
        let reduced = |column: usize| i64::from(row[column]) - duals[column];
        let gap = |column| match row[column] {
            FAR => LEEWAY,
            _ => LEEWAY.min(reduced(column) - reduced(own)),
        };
        slack[own] = (0..len).map(gap).collect();
    }
    for via in 0..len {
        for a in 0..len {
            for b in 0..len {
                slack[a][b] = slack[a][b].min(slack[a][via] + slack[via][b]);
            }
        }
    }
    let price = |a: usize| {
        let extremes: i64 = (0..len).map(|b| slack[a][b] - slack[b][a]).sum();
        extremes.div_euclid(2 * len as i64) - duals[a]
    };
    let least = (0..len).map(price).min()?;
    Some((0..len).map(|a| (price(a) - least) as u32).collect())
}
