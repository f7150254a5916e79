//! Where the player can walk.

use alloc::{vec, vec::Vec};

use super::{Board, Layout, Square, SquareSet};

/// A reusable flood fill.
#[derive(Clone, Debug)]
pub(crate) struct Reach {
    seen: SquareSet,
    queue: Vec<Square>,
    len: usize,
}

impl Reach {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            seen: SquareSet::new(board),
            queue: vec![Square::WALL; board.len() + 1],
            len: 0,
        }
    }

    /// Floods the free floor around `player`, and returns the region's name: its lowest square.
    #[inline]
    pub(crate) fn flood(&mut self, board: &Board, layout: &Layout, player: Square) -> Square {
        self.seen.clear();
        self.seen.insert(player);
        self.queue[0] = player;
        let (mut head, mut len, mut lowest) = (0, 1, player);
        while head < len {
            let square = self.queue[head];
            head += 1;
            lowest = lowest.min(square);
            for next in board.neighbours(square) {
                // Written without a branch: whether a neighbour is new cannot be predicted.
                self.queue[len] = next;
                len += usize::from(self.seen.insert(next) & layout.is_free(next));
            }
        }
        self.len = len;
        self.seen.remove(Square::WALL);
        layout
            .boxes()
            .iter()
            .for_each(|&square| self.seen.remove(square));
        lowest
    }

    /// A square of the largest region, or the wall if no floor is free.
    pub(crate) fn widest(&mut self, board: &Board, layout: &Layout) -> Square {
        let (mut is_seen, mut widest) = (board.map(false), (0, Square::WALL));
        for square in board.squares() {
            if layout.is_free(square) && !is_seen[square] {
                self.flood(board, layout, square);
                widest = widest.max((self.len, square));
                self.squares().iter().for_each(|&at| is_seen[at] = true);
            }
        }
        widest.1
    }

    #[inline(always)]
    pub(crate) fn contains(&self, square: Square) -> bool {
        self.seen.contains(square)
    }

    /// The region, nearest squares first.
    #[inline]
    pub(crate) fn squares(&self) -> &[Square] {
        &self.queue[..self.len]
    }
}
