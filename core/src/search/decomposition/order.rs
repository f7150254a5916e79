//! The order of deliveries, found backward: with every goal filled, one box after another is pulled
//! to the start that the flow gives it, and vanishes there.
//!
//! The nearest goal goes first, which keeps the walks short. Within a block of goals, those that
//! the flow comes to first go first, which keeps the routes straight.

use alloc::vec::Vec;

use super::window::Window;
use super::yard::Yard;
use crate::bound::Flow;
use crate::geometry::{Board, Motion, Square, SquareMap};
use crate::level::Direction;
use crate::work;

/// A box, and the goal that it is matched to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    pub(super) start: Square,
    pub(super) goal: Square,
    /// It holds the route of the flow.
    pub(super) window: Window,
}

/// A mask of sides, shifted by this, tells of tries on the whole board.
const LAX: usize = 4;

pub(super) struct Ordering {
    flow: Flow,
    /// The goals that are still to be emptied, and their errands once they have been tried.
    is_waiting: SquareMap<bool>,
    errands: SquareMap<Option<Errand>>,
    /// The sides from which each has been tried in vain.
    tried: SquareMap<u8>,
    has_progressed: bool,
    /// The last delivery first.
    order: Vec<Errand>,
}

impl Ordering {
    /// Takes over the `yard`, which must be at the start.
    pub(super) fn new(yard: &mut Yard, flow: Flow) -> Self {
        let board = &yard.board;
        let ordering = Self {
            flow,
            is_waiting: board.map_with(|at| board.is_goal(at) && !yard.layout.has_box(at)),
            errands: board.map(None),
            tried: board.map(0),
            has_progressed: false,
            order: Vec::new(),
        };
        yard.layout.load(board, board.goals().iter().copied());
        yard.player = yard.reach.widest(board, &yard.layout);
        yard.work += work::FLOOD.of(board.len());
        ordering
    }

    /// Tries one goal, and tells whether there is more to try.
    pub(super) fn advance(&mut self, yard: &mut Yard) -> bool {
        let next = [0, LAX].into_iter().find_map(|shift| {
            let is_due = |yard: &Yard, goal, side: Direction| {
                self.is_waiting[goal]
                    && self.tried[goal] >> (shift + side.index()) & 1 == 0
                    && (shift == LAX || self.is_foremost(&yard.board, goal))
            };
            Some((yard.nearest(yard.player, is_due)?, shift))
        });
        let Some(((goal, side), shift)) = next else {
            self.tried.fill(0);
            return core::mem::take(&mut self.has_progressed);
        };
        self.tried[goal] |= 1 << (shift + side.index());
        let mut errand = self.errand(&yard.board, goal);
        let mut pull = |window| {
            yard.explore(Motion::Pull, (goal, side), window);
            let mut steps = yard.routes.found().map(|(step, _)| step);
            steps.find(|step| step.to == errand.start)
        };
        let mut found = pull(errand.window);
        if found.is_none() && shift == LAX {
            found = pull(Window::WHOLE);
            errand.window = Window::WHOLE;
        }
        if let Some(step) = found {
            let board = &yard.board;
            yard.layout.remove(board, goal);
            yard.player = step.player(board);
            (self.is_waiting[goal], self.has_progressed) = (false, true);
            around(board, goal).for_each(|near| self.tried[near] = 0);
            self.order.push(errand);
        }
        true
    }

    /// Every errand in the order of play, and how many of the first could not be undone.
    pub(super) fn finish(&mut self, board: &Board) -> (Vec<Errand>, usize) {
        let undone = self.order.len();
        for &goal in board.goals() {
            if self.is_waiting[goal] {
                let errand = self.errand(board, goal);
                self.order.push(errand);
            }
        }
        self.order.reverse();
        let stuck = self.order.len() - undone;
        (core::mem::take(&mut self.order), stuck)
    }

    fn is_foremost(&self, board: &Board, goal: Square) -> bool {
        let potential = &self.flow.potential;
        !around(board, goal).any(|at| self.is_waiting[at] && potential[at] < potential[goal])
    }

    fn errand(&mut self, board: &Board, goal: Square) -> Errand {
        *self.errands[goal].get_or_insert_with(|| {
            let route = self.flow.take_route(board, goal);
            Errand {
                start: route[route.len() - 1],
                goal,
                window: Window::of(board, &route),
            }
        })
    }
}

/// The squares within two steps of `square`, some of them more than once.
pub(super) fn around(board: &Board, square: Square) -> impl Iterator<Item = Square> + '_ {
    let near = board.neighbours(square).into_iter();
    near.flat_map(|next| board.neighbours(next).into_iter().chain([next]))
}
