//! Linear conflicts (Hansson, Mayer and Yung, 1992): of two tiles that are in their own row or
//! column but in the wrong order, one must step out of it and back.

use alloc::vec::Vec;

use super::{Board, Size};

/// The `axis` of a column, whose cells share their first [coordinate](Size::coordinates), and of
/// a row.
pub(super) const AXES: [usize; 2] = [0, 1];

/// The cells of a column or a row.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    pub(super) first: u8,
    pub(super) stride: u8,
    pub(super) length: u8,
}

impl Lane {
    pub(super) fn new(size: Size, axis: usize, index: usize) -> Self {
        let strides = [1, size.width()];
        Self {
            first: (index * strides[axis]) as u8,
            stride: strides[1 - axis] as u8,
            length: [size.height(), size.width()][axis] as u8,
        }
    }

    #[inline(always)]
    pub(super) fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.length.into())
            .map(move |i: usize| usize::from(self.first) + i * usize::from(self.stride))
    }
}

pub(super) struct Conflicts {
    size: Size,
    /// Each tile's column and row in the goal. The blank's are in no lane.
    pub(super) homes: Vec<[usize; 2]>,
}

impl Conflicts {
    pub(super) fn new(goal: &Board) -> Self {
        let (size, cells) = (goal.size(), goal.cells());
        let home = |&cell: &u8| size.coordinates(cell.into());
        let mut homes: Vec<_> = cells[..size.cells()].iter().map(home).collect();
        homes[0] = [usize::MAX; 2];
        Self { size, homes }
    }

    /// The moves that `tiles` need beyond their Manhattan distance.
    pub(super) fn total(&self, tiles: &[u8]) -> usize {
        let counts = [self.size.width(), self.size.height()];
        let lanes = |axis: usize| (0..counts[axis]).map(move |index| self.lane(tiles, axis, index));
        AXES.into_iter().flat_map(lanes).sum()
    }

    /// One lane's part of that: two moves for each of its own tiles, less the most that are in order.
    pub(super) fn lane(&self, tiles: &[u8], axis: usize, index: usize) -> usize {
        // For each length, the least last place of a rising sequence, as in patience sorting.
        let (mut ends, mut moves) = (0_u64, 0);
        for cell in Lane::new(self.size, axis, index).cells() {
            let home = self.homes[usize::from(tiles[cell])];
            if home[axis] == index {
                let place = 1_u64 << home[1 - axis];
                let later = ends & place.wrapping_neg();
                ends ^= place | later & later.wrapping_neg();
                moves += 2 * usize::from(later != 0);
            }
        }
        moves
    }
}
