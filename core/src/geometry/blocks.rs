//! Biconnected blocks: which sides of a box the player can walk between, wherever the box stands.

use alloc::vec::Vec;

use super::{Board, Square, SquareMap};
use crate::level::Direction;

/// One region of floor, with each edge labelled by its biconnected block. With a box on a square,
/// the player can walk between two of its sides exactly when both edges share a block.
#[derive(Clone, Debug)]
pub(crate) struct Blocks {
    nodes: SquareMap<Node>,
    /// The region in depth-first order.
    order: Vec<Square>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The place in `order`, from 1; 0 outside the region.
    time: u16,
    /// The earliest time that the subtree touches.
    low: u16,
    /// The latest time in the subtree.
    end: u16,
    parent: Square,
    /// The block of the edge to the parent, named by its first square below the cut.
    block: Square,
}

impl Blocks {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            nodes: board.map(Node::default()),
            order: Vec::new(),
        }
    }

    /// The blocks of the empty board.
    pub(crate) fn of_floor(board: &Board) -> Self {
        let mut blocks = Self::new(board);
        blocks.label(board, board.player(), |square| !square.is_wall());
        blocks
    }

    /// Labels the region of `is_free` squares around `root`. The wall must not be free.
    pub(crate) fn label(&mut self, board: &Board, root: Square, is_free: impl Fn(Square) -> bool) {
        for square in self.order.drain(..) {
            self.nodes[square].time = 0;
        }
        let mut square = root;
        self.enter(root, Square::WALL);
        // The parent links are the stack; coming back to a square looks at its neighbours again.
        while !square.is_wall() {
            let around = board.neighbours(square);
            if let Some(next) = around
                .into_iter()
                .find(|&next| self.nodes[next].time == 0 && is_free(next))
            {
                self.enter(next, square);
                square = next;
                continue;
            }
            let Node { low, parent, .. } = self.nodes[square];
            let low = around.into_iter().fold(low - 1, |low, next| {
                low.min(self.nodes[next].time.wrapping_sub(1))
            }) + 1;
            self.nodes[square].low = low;
            self.nodes[square].end = self.order.len() as u16;
            self.nodes[parent].low = self.nodes[parent].low.min(low);
            square = parent;
        }
        for &square in &self.order[1..] {
            let node = self.nodes[square];
            let parent = self.nodes[node.parent];
            self.nodes[square].block = if node.low >= parent.time {
                square
            } else {
                parent.block
            };
        }
    }

    #[inline(always)]
    fn enter(&mut self, square: Square, parent: Square) {
        self.order.push(square);
        let time = self.order.len() as u16;
        self.nodes[square] = Node {
            time,
            low: time,
            end: time,
            parent,
            block: square,
        };
    }

    pub(crate) fn bytes(board: &Board) -> usize {
        board.len() * (size_of::<Node>() + size_of::<Square>())
    }

    #[inline(always)]
    pub(crate) fn contains(&self, square: Square) -> bool {
        self.nodes[square].time != 0
    }

    /// The squares of the region.
    pub(crate) fn squares(&self) -> &[Square] {
        &self.order
    }

    /// For each side of a box on `square`, the sides that the player can walk to from there, as
    /// a mask of direction indices. It is empty for a side outside the region.
    #[inline]
    pub(crate) fn sides(&self, board: &Board, square: Square) -> [u8; 4] {
        let own = self.nodes[square];
        let block = |next: Square| {
            let other = self.nodes[next];
            let block = if other.time > own.time {
                other.block
            } else {
                own.block
            };
            if other.time == 0 { Square::WALL } else { block }
        };
        let [left, right, up, down] = board.neighbours(square);
        let blocks = [block(left), block(right), block(up), block(down)];
        let mask = |block: Square| {
            let same = |side: usize| u8::from(blocks[side] == block) << side;
            if block.is_wall() {
                0
            } else {
                same(0) | same(1) | same(2) | same(3)
            }
        };
        [
            mask(blocks[0]),
            mask(blocks[1]),
            mask(blocks[2]),
            mask(blocks[3]),
        ]
    }

    /// A side of a box on `square` to which the player can walk from `player`: that of the
    /// subtree with the player in it, or else that of the parent.
    #[inline]
    pub(crate) fn side_towards(&self, board: &Board, square: Square, player: Square) -> Direction {
        let (own, time) = (self.nodes[square], self.nodes[player].time);
        let leads_there = |&side: &Direction| {
            let next = self.nodes[board.next(square, side)];
            next.time > own.time && (next.time..=next.end).contains(&time)
        };
        let is_parent = |&side: &Direction| board.next(square, side) == own.parent;
        let mut sides = Direction::ALL.into_iter();
        let side = sides.clone().find(leads_there);
        side.or_else(|| sides.rfind(is_parent))
            .unwrap_or(Direction::Down)
    }

    /// Whether the player can walk from `side` of a box on `square` to `other`.
    pub(crate) fn connects(
        &self,
        board: &Board,
        square: Square,
        side: Direction,
        other: Square,
    ) -> bool {
        let around = board.neighbours(square);
        // The subtree that the box cuts off around a square; none for the part with the root.
        let pocket = |inner: Square| {
            let time = self.nodes[inner].time;
            around.into_iter().find(|&next| {
                let node = self.nodes[next];
                let is_cut_off = node.time != 0 && node.parent == square && node.block == next;
                is_cut_off && (node.time..=node.end).contains(&time)
            })
        };
        other != square
            && self.nodes[other].time != 0
            && pocket(other) == pocket(around[side.index()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Layout, Reach};
    use crate::testing::random_level_within;

    #[test]
    fn the_player_can_walk_to_the_side_named() {
        for seed in 0..100 {
            let board = Board::as_drawn(&random_level_within(seed, 7, 1));
            let blocks = Blocks::of_floor(&board);
            let (mut layout, mut reach) = (Layout::new(&board), Reach::new(&board));
            for square in board.squares() {
                layout.load(&board, [square]);
                for player in board.squares().filter(|&player| player != square) {
                    reach.flood(&board, &layout, player);
                    let side = blocks.side_towards(&board, square, player);
                    assert!(reach.contains(board.next(square, side)), "seed {seed}");
                }
            }
        }
    }
}
