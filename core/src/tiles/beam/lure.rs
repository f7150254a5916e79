//! A way out for a beam that has sorted the tiles around the blank, while others wait far off.
//!
//! Crossing finished tiles costs more than any layer gains, so the beam would never get there.
//! When its cost stops falling, it is drawn to a waiting tile, harder with each layer.

use crate::tiles::Board;

/// The layers without a lower cost before the lure is set.
const WAIT: usize = 6;
/// What each layer adds to the pull, for each step of the blank from the lure.
const PULL: i32 = 30;
/// The same layers before the beam is lost, for each column and row.
const PATIENCE: usize = 12;

pub(super) struct Lure<const CELLS: usize> {
    goal: Board,
    /// The least cost and its depth: of all layers, and since the last lure was reached.
    record: (i32, usize),
    recent: (i32, usize),
    cell: Option<usize>,
    /// What is added to a score, by the blank's cell.
    pub(super) pull: [i32; CELLS],
}

impl<const CELLS: usize> Lure<CELLS> {
    pub(super) fn new(goal: &Board) -> Self {
        Self {
            goal: *goal,
            record: (i32::MAX, 0),
            recent: (i32::MAX, 0),
            cell: None,
            pull: [0; CELLS],
        }
    }

    /// Takes note of a layer's least `cost`, and of its `leader`, the board that scores best.
    /// Returns whether there is still hope.
    pub(super) fn follow(&mut self, depth: usize, cost: i32, leader: &[u8], blank: usize) -> bool {
        let size = self.goal.size();
        self.record = self.record.min((cost, depth));
        self.recent = self.recent.min((cost, depth));
        match self.cell {
            Some(lure) if size.distance(lure, blank) <= 1 => {
                (self.cell, self.pull, self.recent) = (None, [0; CELLS], (cost, depth));
            }
            Some(lure) => {
                for cell in 0..size.cells() {
                    self.pull[cell] += PULL * size.distance(cell, lure) as i32;
                }
            }
            None if depth > self.recent.1 + WAIT => {
                let homes = self.goal.cells();
                let home = |cell: usize| homes[usize::from(leader[cell])].into();
                let neglect =
                    |&cell: &usize| size.distance(cell, home(cell)) * size.distance(cell, blank);
                self.cell = (0..size.cells()).max_by_key(neglect);
            }
            None => {}
        }
        depth <= self.record.1 + PATIENCE * (size.width() + size.height())
    }
}
