//! How far the player has to walk.

use alloc::{vec, vec::Vec};

use super::{Board, FAR, Layout, Square, SquareMap};

/// A reusable breadth-first walk that keeps the distances.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    distances: SquareMap<u16>,
    queue: Vec<Square>,
}

impl Steps {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            distances: board.map(FAR),
            queue: vec![Square::WALL; board.len() + 1],
        }
    }

    /// Walks from `player` over the free floor, and returns the number of squares reached.
    #[inline]
    pub(crate) fn measure(&mut self, board: &Board, layout: &Layout, player: Square) -> usize {
        // Obstacles look visited while the walk lasts, which saves a test for each neighbour.
        self.distances.fill(FAR);
        let obstacles = || layout.boxes().iter().chain(&[Square::WALL]);
        obstacles().for_each(|&square| self.distances[square] = 0);
        self.distances[player] = 0;
        self.queue[0] = player;
        let (mut head, mut len) = (0, 1);
        while head < len {
            let square = self.queue[head];
            head += 1;
            let distance = self.distances[square] + 1;
            for next in board.neighbours(square) {
                let known = self.distances[next];
                self.distances[next] = known.min(distance);
                self.queue[len] = next;
                len += usize::from(known == FAR);
            }
        }
        obstacles().for_each(|&square| self.distances[square] = FAR);
        len
    }

    /// The length of a shortest walk to `square`.
    #[inline(always)]
    pub(crate) fn to(&self, square: Square) -> Option<u16> {
        Some(self.distances[square]).filter(|&distance| distance != FAR)
    }
}
