//! The cheapest way to give each box its own target, ignoring the other boxes on the way.

use alloc::{vec, vec::Vec};

use super::distances::{Distances, Stance};
use crate::geometry::{Board, FAR, Layout, Square, SquareMap};
use crate::kit::assignment::Assignment;

/// The matching of the last position given. Positions that a search takes up in a row are much
/// alike, so each update repairs only the boxes that differ. Without a table of distances, every
/// box counts the way to its nearest target.
#[derive(Clone, Debug)]
pub(crate) struct MatchingBound {
    assignment: Assignment,
    /// The box of each row.
    rows: Vec<(Square, Stance)>,
    /// The row of each box; stale elsewhere.
    row_of: SquareMap<u16>,
    vacant: Vec<u16>,
    total: u32,
}

impl MatchingBound {
    pub(crate) fn new(board: &Board) -> Self {
        let len = board.starts().len();
        Self {
            assignment: Assignment::new(len),
            rows: vec![(Square::WALL, Stance::default()); len],
            row_of: board.map(0),
            vacant: Vec::new(),
            total: 0,
        }
    }

    /// The bound for a position with all its boxes, or `None` if some box can get no target.
    pub(crate) fn update(
        &mut self,
        board: &Board,
        distances: &Distances,
        layout: &Layout,
        player: Square,
        work: &mut u64,
    ) -> Option<u32> {
        *work += self.rows.len() as u64;
        let is_vacant = |&row: &u16| !layout.has_box(self.rows[usize::from(row)].0);
        self.vacant.clear();
        self.vacant
            .extend((0..self.rows.len() as u16).filter(is_vacant));
        for &square in layout.boxes() {
            if self.rows[usize::from(self.row_of[square])].0 != square {
                self.row_of[square] = self.vacant.pop()?;
            }
            let row = usize::from(self.row_of[square]);
            let side = distances.side_towards(board, square, player);
            let entry = (square, distances.stance(square, side));
            if core::mem::replace(&mut self.rows[row], entry) != entry {
                self.assignment.release(row);
            }
        }
        self.total = if distances.has_table() {
            for row in 0..self.rows.len() {
                let costs = |row: usize| distances.row(self.rows[row].1);
                if self.assignment.column(row).is_none() {
                    self.assignment.assign(row, costs, work).then_some(())?;
                }
            }
            self.assignment.total()
        } else {
            let nearest = self.rows.iter().map(|&(_, at)| distances.nearest(at));
            nearest
                .map(|distance| (distance != FAR).then_some(u32::from(distance)))
                .sum::<Option<u32>>()?
        };
        Some(self.total)
    }

    /// A bound, without a repair, for the last position with the box on `from` moved to a stance
    /// from which it can reach a target.
    #[inline]
    pub(crate) fn after(&self, distances: &Distances, from: Square, to: Stance) -> u32 {
        let row = usize::from(self.row_of[from]);
        let from = self.rows[row].1;
        let change = match self.assignment.column(row) {
            Some(column) => {
                let before = i64::from(distances.row(from)[column]) - self.prices()[column];
                self.assignment.least(distances.row(to)).unwrap_or(before) - before
            }
            None => i64::from(distances.nearest(to)) - i64::from(distances.nearest(from)),
        };
        (i64::from(self.total) + change).clamp(0, i64::from(i32::MAX)) as u32
    }

    /// The stance of each box, with the column of its target.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (Stance, usize)> {
        let rows = self.rows.iter().enumerate();
        rows.filter_map(|(row, &(_, stance))| Some((stance, self.assignment.column(row)?)))
    }

    /// The dual price of each target.
    pub(super) fn prices(&self) -> &[i64] {
        self.assignment.prices()
    }
}
