//! The order of a pattern's tiles through the cells of a shape, as a number below `k!`.
//!
//! Its `i`th digit, in base `i + 1`, counts the earlier tiles that stand before tile `i`. Placements
//! of nearby rank differ in their last tiles, so they get nearby numbers too.

use alloc::{vec, vec::Vec};

use crate::tiles::size::{Cells, count_before};

/// The order once tile `i` is put on `cell`, given the order and cells of the tiles before it.
#[inline]
pub(super) fn extend(order: usize, i: usize, cell: usize, taken: Cells) -> usize {
    order * (i + 1) + count_before(taken, cell)
}

/// What each order becomes when a tile moves up or down a row, and so jumps over others.
pub(super) struct Shuffles {
    k: usize,
    /// By the tile's place in the order before and after. Empty where no tile can jump so.
    maps: Vec<Vec<u32>>,
}

impl Shuffles {
    /// The places that a tile can jump between: it passes fewer tiles than a row has cells.
    pub(super) fn pairs(k: usize, width: usize) -> impl Iterator<Item = (usize, usize)> {
        let pairs = (0..k).flat_map(move |from| (0..k).map(move |to| (from, to)));
        pairs.filter(move |&(from, to)| (1..width).contains(&from.abs_diff(to)))
    }

    pub(super) fn new(k: usize, width: usize) -> Self {
        let weights: Vec<u32> = (0..k as u32)
            .map(|i| (i + 2..=k as u32).product())
            .collect();
        let pairs: Vec<_> = Self::pairs(k, width).collect();
        let mut maps = vec![Vec::new(); k * k];
        let mut tiles = Vec::new();
        for order in 0..weights[0] {
            tiles.clear();
            for (i, weight) in weights.iter().enumerate() {
                tiles.insert((order / weight) as usize % (i + 1), i);
            }
            // When two neighbours swap, only the digit of the later tile changes.
            let swap = |order: u32, left: usize, right: usize| match left > right {
                true => order + weights[left],
                false => order - weights[right],
            };
            for &(from, to) in &pairs {
                let tile = tiles[from];
                maps[from * k + to].push(if from < to {
                    let passed = tiles[from + 1..=to].iter();
                    passed.fold(order, |order, &other| swap(order, tile, other))
                } else {
                    let passed = tiles[to..from].iter();
                    passed.rfold(order, |order, &other| swap(order, other, tile))
                });
            }
        }
        Self { k, maps }
    }

    /// The new orders, or `None` if the tile keeps its place.
    pub(super) fn get(&self, from: u8, to: u8) -> Option<&[u32]> {
        (from != to).then(|| &self.maps[usize::from(from) * self.k + usize::from(to)][..])
    }
}
