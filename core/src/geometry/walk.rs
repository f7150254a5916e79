//! Turning pushes back into moves.

use alloc::vec::Vec;

use super::{Board, Layout, Square, SquareMap, SquareSet};
use crate::level::{Direction, Move, Moves};

/// One push: the box on `square` moves one step in `direction`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub(crate) square: Square,
    pub(crate) direction: Direction,
}

impl Push {
    /// The pushes of `moves`, which are legal on the level of `board`.
    pub(crate) fn all_of(board: &Board, moves: &Moves) -> Vec<Self> {
        let mut cell = board.cell(board.player());
        let push = |step: &Move| {
            cell = cell.step(step.direction);
            step.is_push.then(|| Self {
                square: board.square(cell),
                direction: step.direction,
            })
        };
        moves.as_slice().iter().filter_map(push).collect()
    }
}

/// Finds shortest walks.
#[derive(Clone, Debug)]
pub(crate) struct Walker {
    seen: SquareSet,
    /// The step that leads towards the end of the walk.
    onward: SquareMap<Direction>,
    queue: Vec<Square>,
}

impl Walker {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            seen: SquareSet::new(board),
            onward: board.map(Direction::Left),
            queue: Vec::new(),
        }
    }

    /// Appends a shortest walk to `moves`, or returns `None` if there is none.
    pub(crate) fn walk(
        &mut self,
        board: &Board,
        layout: &Layout,
        from: Square,
        to: Square,
        moves: &mut Vec<Direction>,
    ) -> Option<()> {
        layout.is_free(to).then_some(())?;
        self.seen.clear();
        self.seen.insert(to);
        self.queue.clear();
        self.queue.push(to);
        let mut head = 0;
        while !self.seen.contains(from) {
            let square = *self.queue.get(head)?;
            head += 1;
            for direction in Direction::ALL {
                let next = board.next(square, direction);
                if layout.is_free(next) && self.seen.insert(next) {
                    self.onward[next] = direction.opposite();
                    self.queue.push(next);
                }
            }
        }
        let mut square = from;
        while square != to {
            moves.push(self.onward[square]);
            square = board.next(square, self.onward[square]);
        }
        Some(())
    }

    /// The moves that make `pushes` from the start by shortest walks, if the pushes are legal.
    pub(crate) fn moves(
        board: &Board,
        pushes: impl IntoIterator<Item = Push>,
    ) -> Option<Vec<Direction>> {
        let (mut walker, mut layout) = (Self::new(board), Layout::of(board, board.starts()));
        let (mut player, mut moves) = (board.player(), Vec::new());
        for push in pushes {
            walker.push(board, &mut layout, player, push, &mut moves)?;
            player = push.square;
        }
        Some(moves)
    }

    /// Walks from `player` to `push` and makes it, if that is legal.
    pub(crate) fn push(
        &mut self,
        board: &Board,
        layout: &mut Layout,
        player: Square,
        Push { square, direction }: Push,
        moves: &mut Vec<Direction>,
    ) -> Option<()> {
        let to = board.next(square, direction);
        (layout.has_box(square) && layout.is_free(to)).then_some(())?;
        self.walk(
            board,
            layout,
            player,
            board.next(square, direction.opposite()),
            moves,
        )?;
        moves.push(direction);
        layout.shift(board, square, to);
        Some(())
    }
}
