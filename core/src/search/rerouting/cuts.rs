//! The squares of a walk on which one more box would leave no way round.

use alloc::{vec, vec::Vec};

use super::floor::Floor;
use crate::geometry::{Board, Square, SquareMap};
use crate::work;

/// One flood finds them all. It sets out from each square of the walk in turn and never enters a
/// later one, so a square is a cut if nothing beyond it has been touched when its turn comes.
pub(super) struct Cuts {
    /// From `first` on: the flooded squares, and then the places on the walk.
    marks: SquareMap<u32>,
    first: u32,
    queue: Vec<Square>,
}

impl Cuts {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            marks: board.map(0),
            first: 1,
            queue: vec![Square::WALL; board.len() + 1],
        }
    }

    /// Keeps those of the `suspects` that are cuts. They are places on `walk`, in order, and it
    /// begins beside `start`. Returns the work.
    pub(super) fn keep(
        &mut self,
        board: &Board,
        floor: &Floor,
        (start, walk): (Square, &[Square]),
        suspects: &mut Vec<usize>,
    ) -> u64 {
        if self.first > u32::MAX / 2 {
            *self = Self::new(board);
        }
        let (first, marks, queue) = (self.first, &mut self.marks, &mut self.queue[..]);
        self.first += walk.len() as u32 + 1;
        (walk.iter().zip(first + 1..)).for_each(|(&at, mark)| marks[at] = mark);
        marks[start] = first;
        queue[0] = start;
        let (mut head, mut len, mut joined, mut furthest, mut kept) = (0, 1, 0, first, 0);
        for at in 0..suspects.len() {
            let place = suspects[at];
            let own = first + 1 + place as u32;
            if place + 1 < walk.len() && furthest <= own {
                for &square in &walk[joined..place] {
                    queue[len] = square;
                    len += 1;
                }
                joined = place;
                // The latest square goes first: it is the likeliest to lead round.
                queue.swap(head.min(len - 1), len - 1);
                while furthest <= own && head < len {
                    for next in board.neighbours(queue[head]) {
                        let mark = marks[next];
                        let is_new = (mark < first) & floor.is_free(next);
                        marks[next] = core::hint::select_unpredictable(is_new, first, mark);
                        (queue[len], furthest) = (next, furthest.max(mark));
                        len += usize::from(is_new);
                    }
                    head += 1;
                }
            }
            suspects[kept] = place;
            kept += usize::from(furthest <= own);
        }
        suspects.truncate(kept);
        work::FIND_CUTS.of(head + walk.len() / 4)
    }
}
