//! Distances between any two squares, worked out a row at a time when first needed.

use alloc::boxed::Box;

use super::{Board, FAR, Layout, LoneBox, Motion, Square, SquareMap, Steps};
use crate::work;

/// The rows are forgotten when they hold more distances than this.
const MOST_DISTANCES: usize = 1 << 21;

/// A cache of distances on the empty board.
#[derive(Clone, Debug)]
pub(crate) struct DistanceCache {
    lone_box: LoneBox,
    /// For each square: by pushes from it, by pulls from it, and on foot.
    rows: SquareMap<[Option<Box<SquareMap<u16>>>; 3]>,
    stored: usize,
    work: u64,
}

impl DistanceCache {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            lone_box: LoneBox::new(board),
            rows: board.map([None, None, None]),
            stored: 0,
            work: 0,
        }
    }

    /// The most that the cache of `board` will hold.
    pub(crate) fn bytes(board: &Board) -> usize {
        size_of::<u16>() * MOST_DISTANCES.min(3 * board.len() * board.len())
    }

    /// How far `motion` has to move a lone box from `source` to each square. By pulls, that is
    /// the pushes from each square to `source`.
    pub(crate) fn by(&mut self, board: &Board, motion: Motion, source: Square) -> &SquareMap<u16> {
        self.cached(board, source, motion as usize, |lone_box| {
            lone_box.spread(board, motion, &[source]);
            lone_box.distances(board)
        })
    }

    /// The walking distance from `source` to each square.
    pub(crate) fn on_foot(&mut self, board: &Board, source: Square) -> &SquareMap<u16> {
        self.cached(board, source, 2, |_| {
            let mut steps = Steps::new(board);
            steps.measure(board, &Layout::new(board), source);
            board.map_with(|square| steps.to(square).unwrap_or(FAR))
        })
    }

    #[inline]
    fn cached(
        &mut self,
        board: &Board,
        source: Square,
        kind: usize,
        measure: impl FnOnce(&mut LoneBox) -> SquareMap<u16>,
    ) -> &SquareMap<u16> {
        if self.rows[source][kind].is_none() {
            if self.stored > MOST_DISTANCES {
                self.rows.fill([None, None, None]);
                self.stored = 0;
            }
            self.stored += board.len();
            self.work += work::DISTANCE_ROW.of(board.len());
        }
        self.rows[source][kind].get_or_insert_with(|| Box::new(measure(&mut self.lone_box)))
    }

    /// The distance by `motion` from the nearest of `sources` to each square. It is not cached.
    pub(crate) fn nearest(
        &mut self,
        board: &Board,
        motion: Motion,
        sources: &[Square],
    ) -> SquareMap<u16> {
        self.work += self.lone_box.spread(board, motion, sources);
        self.lone_box.distances(board)
    }

    /// The work done since the last call.
    pub(crate) fn take_work(&mut self) -> u64 {
        core::mem::take(&mut self.work)
    }
}
