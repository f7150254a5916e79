//! On which side of a box the player is, however far away.

use crate::geometry::{Blocks, Board, Square, SquareMap};
use crate::level::Direction;

/// A depth-first tree of the floor. A box that cuts the floor apart leaves the player either in
/// the subtree of one of its children, or on the side of its parent.
#[derive(Clone, Debug)]
pub(super) struct Sides {
    nodes: SquareMap<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The subtree is the `size` squares from `time` on in depth-first order, which counts from 1.
    time: u16,
    size: u16,
    parent: Direction,
}

impl Sides {
    pub(super) fn new(board: &Board) -> Self {
        let mut blocks = Blocks::new(board);
        blocks.label(board, board.player(), |square| !square.is_wall());
        let mut nodes = board.map(Node {
            time: 0,
            size: 0,
            parent: Direction::Left,
        });
        for (&square, time) in blocks.squares().iter().zip(1..) {
            // All the neighbours seen so far are ancestors, and the latest is the parent.
            let latest = |&side: &Direction| nodes[board.next(square, side)].time;
            let parent = Direction::ALL.into_iter().max_by_key(latest);
            nodes[square] = Node {
                time,
                size: 1,
                parent: parent.unwrap_or(Direction::Left),
            };
        }
        for &square in blocks.squares()[1..].iter().rev() {
            let Node { size, parent, .. } = nodes[square];
            nodes[board.next(square, parent)].size += size;
        }
        Self { nodes }
    }

    /// A side of a lone box on `square` that the player can walk to from `player`.
    #[inline]
    pub(super) fn towards(&self, board: &Board, square: Square, player: Square) -> Direction {
        let (own, time) = (self.nodes[square], self.nodes[player].time);
        let leads_there = |&side: &Direction| {
            let next = self.nodes[board.next(square, side)];
            next.time > own.time && time.wrapping_sub(next.time) < next.size
        };
        let side = Direction::ALL.into_iter().find(leads_there);
        side.unwrap_or(own.parent)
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
            let sides = Sides::new(&board);
            let (mut layout, mut reach) = (Layout::new(&board), Reach::new(&board));
            for square in board.squares() {
                layout.load(&board, [square]);
                for player in board.squares().filter(|&player| player != square) {
                    reach.flood(&board, &layout, player);
                    let side = sides.towards(&board, square, player);
                    assert!(reach.contains(board.next(square, side)), "seed {seed}");
                }
            }
        }
    }
}
