//! Taking one box somewhere while the others stand still.

use alloc::vec::Vec;

use crate::geometry::{Blocks, Board, Layout, Motion, Push, Square, SquareMap};
use crate::level::Direction;
use crate::work;

/// A box on a square, with the player on one side of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    pub(super) square: Square,
    pub(super) side: Direction,
    pub(super) steps: u16,
    /// The place of the stop before, unless `steps` is zero.
    previous: u32,
}

/// A breadth-first search over the stops of one box.
#[derive(Debug)]
pub(super) struct BoxPaths {
    blocks: Blocks,
    /// The sides on which there are stops.
    visited: SquareMap<u8>,
    stops: Vec<Waypoint>,
    work: u64,
}

/// What a box is allowed to do, and where it is wanted.
pub(super) struct Delivery<'a, Allows, Wants> {
    pub(super) board: &'a Board,
    pub(super) layout: &'a Layout,
    pub(super) motion: Motion,
    /// Takes the squares of a step and the player's side.
    pub(super) allows: Allows,
    /// Takes the square and the player's side.
    pub(super) wants: Wants,
}

impl BoxPaths {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            blocks: Blocks::new(board),
            visited: board.map(0),
            stops: Vec::new(),
            work: 0,
        }
    }

    pub(super) fn take_work(&mut self) -> u64 {
        core::mem::take(&mut self.work)
    }

    /// The wanted stops of the box on `from`, nearest first, for a player who can start on the
    /// squares that `can_start` accepts.
    pub(super) fn deliveries<'a, A, W>(
        &'a mut self,
        delivery: &'a Delivery<A, W>,
        from: Square,
        can_start: impl Fn(Square) -> bool,
    ) -> impl DoubleEndedIterator<Item = Waypoint> + 'a
    where
        A: Fn(Square, Square, Direction) -> bool,
        W: Fn(Square, Direction) -> bool,
    {
        let (board, is_wanted) = (delivery.board, |stop: &Waypoint| {
            stop.steps > 0 && (delivery.wants)(stop.square, stop.side)
        });
        let is_free = |square| square == from || delivery.layout.is_free(square);
        let sides_where = |square, test: &dyn Fn(Square) -> bool| {
            let around = board.neighbours(square).into_iter().enumerate();
            around.fold(0, |mask, (side, next)| mask | u8::from(test(next)) << side)
        };
        let first = sides_where(from, &can_start);
        // Most boxes are stuck even for a player who can jump, and that is far cheaper to see.
        self.spread(delivery, from, first, |_, square, _| {
            sides_where(square, &is_free)
        });
        if self.stops.iter().any(is_wanted) {
            self.blocks.label(board, from, is_free);
            self.work += work::LABEL_BLOCKS.of(self.blocks.squares().len());
            self.spread(delivery, from, first, |blocks, square, side| {
                blocks.sides(board, square)[side.index()]
            });
        }
        self.stops.iter().copied().filter(is_wanted)
    }

    /// The pushes that lead to a stop of the last deliveries.
    pub(super) fn pushes_to(&self, mut stop: Waypoint) -> Vec<Push> {
        let mut pushes = Vec::new();
        while stop.steps > 0 {
            stop = self.stops[stop.previous as usize];
            let (square, direction) = (stop.square, stop.side.opposite());
            pushes.push(Push { square, direction });
        }
        pushes.reverse();
        pushes
    }

    fn spread<A: Fn(Square, Square, Direction) -> bool, W>(
        &mut self,
        delivery: &Delivery<A, W>,
        from: Square,
        first: u8,
        sides: impl Fn(&Blocks, Square, Direction) -> u8,
    ) {
        for stop in self.stops.drain(..) {
            self.visited[stop.square] = 0;
        }
        self.add(from, first, 0, 0);
        let mut head = 0;
        while let Some(&Waypoint {
            square,
            side,
            steps,
            ..
        }) = self.stops.get(head)
        {
            let (to, needed) = delivery.motion.step(delivery.board, square, side);
            if (needed == from || delivery.layout.is_free(needed))
                && self.visited[to] >> side.index() & 1 == 0
                && (delivery.allows)(square, to, side)
            {
                self.add(
                    to,
                    sides(&self.blocks, to, side),
                    steps.saturating_add(1),
                    head,
                );
            }
            head += 1;
        }
        self.work += 1 + head as u64;
    }

    #[inline]
    fn add(&mut self, square: Square, sides: u8, steps: u16, previous: usize) {
        let mut fresh = sides & !self.visited[square];
        self.visited[square] |= sides;
        while fresh != 0 {
            self.stops.push(Waypoint {
                square,
                side: Direction::from_index(fresh.trailing_zeros() as usize),
                steps,
                previous: previous as u32,
            });
            fresh &= fresh - 1;
        }
    }
}
