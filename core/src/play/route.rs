//! The moves behind a click or a drag.

use alloc::{vec, vec::Vec};

use super::Push;
use crate::geometry::{self, Blocks, Board, Layout, Reach, Square, Walker};
use crate::level::{Cell, Direction, Level, Position};

/// What the player can do from one position.
#[derive(Debug)]
pub struct Router {
    board: Board,
    layout: Layout,
    player: Square,
    reach: Reach,
}

impl Router {
    /// A router for `position` on `level`.
    pub fn new(level: &Level, position: &Position) -> Self {
        let board = Board::as_drawn(level);
        let (mut layout, mut reach) = (Layout::new(&board), Reach::new(&board));
        let boxes = position.boxes().map(|cell| board.square(cell));
        layout.load(&board, boxes.filter(|square| !square.is_wall()));
        let player = board.square(position.player());
        reach.flood(&board, &layout, player);
        Self {
            board,
            layout,
            player,
            reach,
        }
    }

    /// Every push that the player can walk up to and make.
    pub fn pushes(&self) -> Vec<Push> {
        let board = &self.board;
        let boxes = self.layout.boxes().iter();
        boxes
            .flat_map(|&square| Direction::ALL.map(|direction| (square, direction)))
            .filter(|&(square, direction)| {
                self.reach
                    .contains(board.next(square, direction.opposite()))
                    && self.layout.is_free(board.next(square, direction))
            })
            .map(|(square, direction)| Push {
                from: board.cell(square),
                direction,
            })
            .collect()
    }

    /// The free floor that boxes keep the player from, in reading order.
    pub fn shut_off(&self) -> Vec<Cell> {
        let free = self
            .board
            .squares()
            .filter(|&square| self.layout.is_free(square));
        let shut_off = free.filter(|&square| !self.reach.contains(square));
        shut_off.map(|square| self.board.cell(square)).collect()
    }

    /// A shortest walk to `cell` that pushes nothing.
    pub fn walk(&self, cell: Cell) -> Option<Vec<Direction>> {
        let (board, mut moves) = (&self.board, Vec::new());
        Walker::new(board).walk(
            board,
            &self.layout,
            self.player,
            board.square(cell),
            &mut moves,
        )?;
        Some(moves)
    }

    /// The moves that take the box on `from` to `to` in the fewest pushes, and move no other.
    pub fn carry(self, from: Cell, to: Cell) -> Option<Vec<Direction>> {
        let square = self.board.square(from);
        self.layout.has_box(square).then_some(())?;
        let directions = self.pushes_between(square, self.board.square(to))?;
        let pushes = directions.into_iter().scan(from, |cell, direction| {
            let from = core::mem::replace(cell, cell.step(direction));
            Some(Push { from, direction })
        });
        self.follow(&pushes.collect::<Vec<_>>())
    }

    /// The moves that make `pushes` by shortest walks, if the rules allow them.
    pub fn follow(mut self, pushes: &[Push]) -> Option<Vec<Direction>> {
        let (mut walker, mut moves) = (Walker::new(&self.board), Vec::new());
        for &Push { from, direction } in pushes {
            let square = self.board.square(from);
            let push = geometry::Push { square, direction };
            walker.push(&self.board, &mut self.layout, self.player, push, &mut moves)?;
            self.player = square;
        }
        Some(moves)
    }

    /// Searches breadth-first over the box's square and the sides that the player can get to.
    fn pushes_between(&self, from: Square, to: Square) -> Option<Vec<Direction>> {
        /// A place of the box, the player's sides as a mask, and the stop and push that led here.
        struct Stop(Square, u8, Option<(usize, Direction)>);

        let board = &self.board;
        let is_free = |square| square == from || self.layout.is_free(square);
        let mut blocks = Blocks::new(board);
        blocks.label(board, self.player, is_free);
        let sides = Direction::ALL.into_iter();
        let sides = sides.filter(|&side| self.reach.contains(board.next(from, side)));
        let mut stops = vec![Stop(from, sides.map(|side| 1 << side.index()).sum(), None)];
        let mut seen = board.map(0);
        let mut head = 0;
        while stops.get(head)?.0 != to {
            let Stop(square, sides, _) = stops[head];
            for direction in Direction::ALL {
                let (behind, next) = (direction.opposite().index(), board.next(square, direction));
                if sides >> behind & 1 == 1 && is_free(next) && seen[next] >> behind & 1 == 0 {
                    let sides = blocks.sides(board, next)[behind];
                    seen[next] |= sides;
                    stops.push(Stop(next, sides, Some((head, direction))));
                }
            }
            head += 1;
        }
        let trail = core::iter::successors(stops[head].2, |&(before, _)| stops[before].2);
        let mut pushes: Vec<_> = trail.map(|(_, direction)| direction).collect();
        pushes.reverse();
        Some(pushes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::level;

    #[test]
    fn a_box_is_carried_past_its_target_when_the_player_must_get_behind_it() {
        let level = level("########|####   #|#.@$   #|####   #|########");
        let router = || Router::new(&level, level.start());
        let start = Cell::new(2, 3);
        assert_eq!(
            router().pushes(),
            [Push {
                from: start,
                direction: Direction::Right
            }]
        );
        assert_eq!(router().walk(Cell::new(2, 1)), Some(vec![Direction::Left]));
        assert_eq!(router().walk(Cell::new(2, 5)), None);
        assert_eq!(router().carry(start, Cell::new(0, 0)), None);

        let moves = router().carry(start, Cell::new(2, 1)).unwrap();
        let replay = level.replay(moves).unwrap();
        assert!(replay.solved);
        assert_eq!(replay.moves.pushes(), 6);
    }
}
