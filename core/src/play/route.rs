//! The moves behind a click or a drag.

use alloc::vec::Vec;

use super::Push;
use crate::geometry::{self, Board, Layout, MacroMove, MacroMoves, Motion, Reach, Square, Walker};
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

    /// A shortest walk up to `push`, and that push.
    pub(crate) fn approach(&self, push: Push) -> Option<Vec<Direction>> {
        let mut moves = self.walk(push.from.step(push.direction.opposite()))?;
        moves.push(push.direction);
        Some(moves)
    }

    /// The moves that take the box on `from` to `to` in the fewest pushes, and move no other.
    pub fn carry(self, from: Cell, to: Cell) -> Option<Vec<Direction>> {
        let board = &self.board;
        let (from, to) = (board.square(from), board.square(to));
        self.layout.has_box(from).then_some(())?;
        let is_at_hand = |&side: &Direction| self.reach.contains(board.next(from, side));
        let side = Direction::ALL.into_iter().find(is_at_hand)?;
        let (mut routes, is_free) = (MacroMoves::new(board), |at| {
            at == from || self.layout.is_free(at)
        });
        routes.explore(board, is_free, Motion::Push, (from, side), |_, _, _| true);
        let route = |side| routes.pushes(Motion::Push, MacroMove { from, to, side });
        let pushes = Direction::ALL
            .into_iter()
            .filter_map(route)
            .min_by_key(Vec::len)?;
        let pushes = pushes.into_iter().map(|push| Push {
            from: board.cell(push.square),
            direction: push.direction,
        });
        let pushes: Vec<Push> = pushes.collect();
        self.follow(&pushes)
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
        assert_eq!(
            router().walk(Cell::new(2, 1)),
            Some([Direction::Left].into())
        );
        assert_eq!(router().walk(Cell::new(2, 5)), None);
        assert_eq!(router().carry(start, Cell::new(0, 0)), None);

        let moves = router().carry(start, Cell::new(2, 1)).unwrap();
        let replay = level.replay(moves).unwrap();
        assert!(replay.solved);
        assert_eq!(replay.moves.pushes(), 6);
    }
}
