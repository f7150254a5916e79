//! The sets of cells that a pattern's tiles can take, numbered.

use alloc::{vec, vec::Vec};
use core::iter::successors;

use crate::tiles::size::Cells;
use crate::tiles::{Pattern, Size};

/// Every shape in numeric order, with a constant-time way back to the index.
pub(super) struct Shapes {
    all: Vec<Cells>,
    /// The number of cells in the low half of a shape.
    split: usize,
    /// The index of the first shape with each high half.
    high: Vec<u32>,
    /// The index of each low half among those with as many cells.
    low: Vec<u32>,
}

impl Shapes {
    pub(super) fn new(pattern: &Pattern) -> Self {
        let cells = pattern.size().cells();
        // Gosper's hack: the next larger number with as many bits set.
        let next = |&shape: &u64| {
            let carried = shape + (1 << shape.trailing_zeros());
            Some(carried | (shape ^ carried) >> (2 + shape.trailing_zeros()))
        };
        let all: Vec<Cells> = successors(Some((1 << pattern.tiles().len()) - 1), next)
            .take_while(|shape| shape >> cells == 0)
            .map(|shape| shape as Cells)
            .collect();

        let split = cells / 2;
        let mut high = vec![0; 1 << (cells - split)];
        for (index, &shape) in all.iter().enumerate().rev() {
            high[shape as usize >> split] = index as u32;
        }
        let mut seen = [0; Size::MAX_TABLE_CELLS];
        let number = |half: Cells| {
            let seen = &mut seen[half.count_ones() as usize];
            *seen += 1;
            *seen - 1
        };
        let low = (0..1 << split).map(number).collect();
        Self {
            all,
            split,
            high,
            low,
        }
    }

    pub(super) fn all(&self) -> &[Cells] {
        &self.all
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    #[inline]
    pub(super) fn index(&self, shape: Cells) -> usize {
        let shape = shape as usize;
        (self.high[shape >> self.split] + self.low[shape & (self.low.len() - 1)]) as usize
    }
}
