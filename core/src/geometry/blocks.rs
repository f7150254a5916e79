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
    /// Names the region.
    root: Square,
    /// Whether a box here would cut the region apart.
    is_cut: bool,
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
        self.clear();
        self.label_more(board, root, is_free);
    }

    pub(crate) fn clear(&mut self) {
        for square in self.order.drain(..) {
            self.nodes[square].time = 0;
        }
    }

    /// Labels one more region, and returns its size.
    pub(crate) fn label_more(
        &mut self,
        board: &Board,
        root: Square,
        is_free: impl Fn(Square) -> bool,
    ) -> usize {
        let (mut square, first) = (root, self.order.len());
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
        for (at, &square) in self.order[first + 1..].iter().enumerate() {
            let node = self.nodes[square];
            let parent = self.nodes[node.parent];
            let starts_block = node.low >= parent.time;
            self.nodes[square].block = if starts_block { square } else { parent.block };
            self.nodes[square].root = root;
            // The root's first block does not make it a cut.
            self.nodes[node.parent].is_cut |= starts_block && at > 0;
        }
        self.order.len() - first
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
            root: square,
            is_cut: false,
        };
    }

    pub(crate) fn bytes(board: &Board) -> usize {
        board.len() * (size_of::<Node>() + size_of::<Square>())
    }

    #[inline(always)]
    pub(crate) fn contains(&self, square: Square) -> bool {
        self.nodes[square].time != 0
    }

    /// The name of the region of a labelled square.
    #[inline(always)]
    pub(crate) fn region(&self, square: Square) -> Square {
        self.nodes[square].root
    }

    /// The squares of the region with this name.
    pub(crate) fn squares_of(&self, region: Square) -> &[Square] {
        let Node { time, end, .. } = self.nodes[region];
        &self.order[usize::from(time) - 1..usize::from(end)]
    }

    #[inline(always)]
    pub(crate) fn is_cut(&self, square: Square) -> bool {
        self.nodes[square].is_cut
    }

    /// The squares labelled.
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
