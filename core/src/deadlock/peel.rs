//! Which boxes could ever be pulled, if each vanished as soon as it was.

use alloc::vec::Vec;

use crate::geometry::{Board, Layout, Square, SquareMap, SquareSet};
use crate::level::Direction;

#[derive(Debug)]
pub(super) struct Peel {
    /// The squares onto which a box may be pulled.
    live: SquareMap<bool>,
    opened: SquareSet,
    queue: Vec<Square>,
}

impl Peel {
    pub(super) fn new(board: &Board, live: &SquareMap<bool>) -> Self {
        Self {
            live: live.clone(),
            opened: SquareSet::new(board),
            queue: Vec::new(),
        }
    }

    /// Takes away every `loose` box that could be pulled, over and over, and returns the squares
    /// that the player gets to. No pulls ever move a box outside them, or take the player there.
    /// It stops early once it gets to `enough`, which may be the wall.
    #[inline]
    pub(super) fn open(
        &mut self,
        board: &Board,
        layout: &Layout,
        player: Square,
        loose: impl Fn(Square) -> bool,
        enough: Square,
        work: &mut u64,
    ) -> &SquareSet {
        self.opened.clear();
        self.opened.insert(player);
        self.queue.clear();
        self.queue.push(player);
        let mut head = 0;
        while let Some(&square) = self
            .queue
            .get(head)
            .filter(|_| !self.opened.contains(enough))
        {
            head += 1;
            *work += 1;
            for direction in Direction::ALL {
                let next = board.next(square, direction);
                if self.opened.contains(next) {
                    // Two open squares in a line free the box at either end.
                    for (near, outward) in [(next, direction), (square, direction.opposite())] {
                        let end = board.next(near, outward);
                        if layout.has_box(end)
                            && self.live[near]
                            && loose(end)
                            && self.opened.insert(end)
                        {
                            self.queue.push(end);
                        }
                    }
                } else if layout.is_free(next) {
                    self.opened.insert(next);
                    self.queue.push(next);
                }
            }
        }
        &self.opened
    }
}
