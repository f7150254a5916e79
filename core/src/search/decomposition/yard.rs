//! A position that is played forward, and the scratch boards for that.

use alloc::vec::Vec;

use super::window::Window;
use crate::geometry::{Board, Layout, MacroMoves, Motion, Push, Reach, Square, SquareSet, Walker};
use crate::level::Direction;
use crate::work;

pub(super) struct Yard {
    pub(super) board: Board,
    pub(super) layout: Layout,
    pub(super) player: Square,
    /// Those that led here from the start.
    pub(super) moves: Vec<Direction>,
    pub(super) routes: MacroMoves,
    pub(super) reach: Reach,
    pub(super) work: u64,
    walker: Walker,
    seen: SquareSet,
    queue: Vec<Square>,
}

impl Yard {
    pub(super) fn new(board: Board) -> Self {
        Self {
            layout: Layout::of(&board, board.starts()),
            player: board.player(),
            moves: Vec::new(),
            routes: MacroMoves::new(&board),
            reach: Reach::new(&board),
            work: 0,
            walker: Walker::new(&board),
            seen: SquareSet::new(&board),
            queue: Vec::new(),
            board,
        }
    }

    /// Goes back to the start.
    pub(super) fn restart(&mut self) {
        let starts = self.board.starts().iter().copied();
        self.layout.load(&self.board, starts);
        self.player = self.board.player();
        self.moves.clear();
    }

    pub(super) fn is_loose(&self, square: Square) -> bool {
        self.layout.has_box(square) && !self.board.is_goal(square)
    }

    pub(super) fn is_solved(&self) -> bool {
        self.layout.boxes().iter().all(|&at| self.board.is_goal(at))
    }

    /// The squares of the loose boxes and of the empty goals.
    pub(super) fn faults(&self) -> Vec<Square> {
        let is_wrong = |&at: &Square| self.layout.has_box(at) != self.board.is_goal(at);
        self.board.squares().filter(is_wrong).collect()
    }

    /// The nearest square that is `wanted`, with the side from which a walk from `from` comes to it.
    pub(super) fn nearest(
        &mut self,
        from: Square,
        wanted: impl Fn(&Self, Square, Direction) -> bool,
    ) -> Option<(Square, Direction)> {
        self.seen.clear();
        self.queue.clear();
        self.queue.push(from);
        for head in 0.. {
            let square = *self.queue.get(head)?;
            self.work += work::LOOK_AROUND;
            for way in Direction::ALL {
                let next = self.board.next(square, way);
                if wanted(self, next, way.opposite()) {
                    return Some((next, way.opposite()));
                }
                if self.layout.is_free(next) && self.seen.insert(next) {
                    self.queue.push(next);
                }
            }
        }
        None
    }

    /// The number of squares to which a player on `square` can walk.
    pub(super) fn flood(&mut self, square: Square) -> usize {
        self.reach.flood(&self.board, &self.layout, square);
        self.work += work::FLOOD.of(self.reach.squares().len() + self.layout.boxes().len());
        self.reach.squares().len()
    }

    /// Finds the routes within `window` of a box, with the player on one side of it.
    pub(super) fn explore(&mut self, motion: Motion, start: (Square, Direction), window: Window) {
        let (board, layout) = (&self.board, &self.layout);
        let is_free = |at| at == start.0 || layout.is_free(at) & window.is_near(board.cell(at));
        self.routes.reset();
        self.work += (self.routes).explore(board, is_free, motion, start, |_, _, _| true);
    }

    /// Makes `pushes`, with the walks between them.
    pub(super) fn play(&mut self, pushes: impl IntoIterator<Item = Push>) -> Option<()> {
        for push in pushes {
            let (board, layout, before) = (&self.board, &mut self.layout, self.moves.len());
            (self.walker).push(board, layout, self.player, push, &mut self.moves)?;
            self.player = push.square;
            let steps = self.moves.len() - before;
            self.work += work::REPLAY_PUSH + work::FLOOD.of(board.len().min(steps * steps));
        }
        Some(())
    }
}
