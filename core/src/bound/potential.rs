//! The matching bound as a sum over single boxes.
//!
//! Charge a *toll* for ending on each target, and call the least distance plus toll from a stance
//! its *height*. Every solution pays each toll once, so its length is the sum of the heights, less
//! the sum of the tolls, plus its *waste*: one for each push, less the height which that push
//! loses. No push has negative waste, so what disjoint sets of boxes must waste can be added up.
//! That holds for any tolls. With the dual prices of the start's matching, a solution without
//! waste is exactly as long as that matching.

use alloc::vec::Vec;

use super::distances::Distances;
use super::matching::MatchingBound;
use crate::geometry::{Board, FAR, Layout, Motion, Square, SquareMap};
use crate::level::Direction;
use crate::work;

/// How far a toll may lie from its dual price, relative to any other.
const LEEWAY: i64 = 32;

#[derive(Clone, Debug)]
pub(crate) struct Potential {
    /// By the player's side of the box.
    heights: SquareMap<[u32; 4]>,
    tolls: SquareMap<u32>,
    credit: u32,
    start: u32,
    motion: Motion,
}

impl Potential {
    /// The height of a stance from which no target can be reached.
    pub(crate) const LOST: u32 = u32::MAX / 2;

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
        let by_column = central_tolls(&matching, distances)?;
        let mut tolls = board.map(0);
        for (&target, &toll) in distances.targets(board).iter().zip(&by_column) {
            tolls[target] = toll;
        }
        let mut heights = board.map([Self::LOST; 4]);
        for square in board.squares() {
            heights[square] = Direction::ALL.map(|side| {
                let ways = distances.row(distances.stance(square, side)).iter();
                let open = ways.zip(&by_column).filter(|&(&way, _)| way != FAR);
                let least = open.map(|(&way, toll)| u32::from(way) + toll).min();
                least.unwrap_or(Self::LOST)
            });
        }
        *work += by_column.len() as u64
            * (board.len() as u64 + work::SPREAD_PRICES.of(by_column.len().pow(2)));
        Some(Self {
            heights,
            tolls,
            credit: by_column.iter().sum(),
            start,
            motion: distances.motion(),
        })
    }

    /// The height of a box on `square` with the player on its `side`.
    #[inline(always)]
    pub(crate) fn height(&self, square: Square, side: Direction) -> u32 {
        self.heights[square][side.index()]
    }

    /// Whether a box that goes from `from` to its neighbour `to` wastes nothing.
    #[inline(always)]
    pub(crate) fn is_downhill(&self, from: Square, to: Square, side: Direction) -> bool {
        self.height(to, side) + 1 == self.height(from, side)
    }

    pub(crate) fn toll(&self, target: Square) -> u32 {
        self.tolls[target]
    }

    pub(crate) fn motion(&self) -> Motion {
        self.motion
    }

    /// The sum of the tolls.
    pub(crate) fn credit(&self) -> u32 {
        self.credit
    }

    /// The matching bound of the start.
    pub(crate) fn start(&self) -> u32 {
        self.start
    }
}

/// Optimal dual prices as tolls, the least of them zero. The Hungarian method ends on the edge of
/// the set of such prices, where many detours cost nothing; these lie near its middle.
fn central_tolls(matching: &MatchingBound, distances: &Distances) -> Option<Vec<u32>> {
    let prices = matching.prices();
    let len = prices.len();
    // `slack[a][b]` is how far the toll of `a` can rise against that of `b`.
    let mut slack = alloc::vec![Vec::new(); len];
    for (stance, own) in matching.pairs() {
        let row = distances.row(stance);
        let reduced = |column: usize| i64::from(row[column]) - prices[column];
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
    let toll = |a: usize| {
        let extremes: i64 = (0..len).map(|b| slack[a][b] - slack[b][a]).sum();
        extremes.div_euclid(2 * len as i64) - prices[a]
    };
    let least = (0..len).map(toll).min()?;
    Some((0..len).map(|a| (toll(a) - least) as u32).collect())
}
