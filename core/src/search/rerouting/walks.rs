//! The cheapest walks from one square, through boxes where need be.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

use super::floor::{Cost, Floor, NEVER};
use crate::geometry::{Board, Square, SquareMap};
use crate::work;

#[derive(Clone, Copy)]
struct Way {
    cost: Cost,
    before: Square,
}

const NO_WAY: Way = Way {
    cost: NEVER,
    before: Square::WALL,
};

/// Each region is flooded breadth-first from where it is first entered, and only the boxes wait in
/// a heap. So the penalties are the least, and the steps nearly so.
pub(super) struct Walks {
    ways: SquareMap<Way>,
    /// The free squares and the boxes that a flood has come to.
    queue: Vec<Square>,
    fence: Vec<Square>,
    /// The boxes with unreached floor behind them, each as its cost above its square.
    waiting: BinaryHeap<Reverse<u64>>,
    /// What a step costs.
    pub(super) step: Cost,
}

impl Walks {
    pub(super) fn new(board: &Board, step: Cost) -> Self {
        Self {
            ways: board.map(NO_WAY),
            queue: vec![Square::WALL; board.len() + 1],
            fence: vec![Square::WALL; board.len() + 1],
            waiting: BinaryHeap::new(),
            step,
        }
    }

    /// Walks from `root` until it comes to `end`, and through no box that costs more than `limit`
    /// to get to. The wall is no end. Returns the work.
    pub(super) fn spread(
        &mut self,
        board: &Board,
        floor: &Floor,
        (root, end): (Square, Square),
        limit: Cost,
    ) -> u64 {
        let (ways, queue, fence) = (&mut self.ways, &mut self.queue[..], &mut self.fence[..]);
        ways.fill(NO_WAY);
        (ways[root].cost, ways[Square::WALL].cost) = (0, NEVER + 1);
        self.waiting.clear();
        queue[0] = root;
        let (mut head, mut len) = (0, 1);
        'regions: loop {
            let mut boxes = 0;
            while head < len {
                if ways[end].cost < NEVER {
                    break 'regions;
                }
                let before = queue[head];
                head += 1;
                let cost = ways[before].cost + self.step;
                for next in board.neighbours(before) {
                    // Written without a branch: whether a neighbour is new cannot be predicted.
                    let (old, charge) = (ways[next], floor.charge(next));
                    let (is_new, cost) = (old.cost == NEVER, (cost + charge).min(NEVER - 1));
                    ways[next] =
                        core::hint::select_unpredictable(is_new, Way { cost, before }, old);
                    (queue[len], fence[boxes]) = (next, next);
                    len += usize::from(is_new & (charge == 0));
                    boxes += usize::from(is_new & (charge != 0));
                }
            }
            for &square in &fence[..boxes] {
                let hides = |hides, next| hides | (ways[next].cost == NEVER);
                if board.neighbours(square).into_iter().fold(false, hides)
                    & (ways[square].cost <= limit)
                {
                    self.waiting.push(Reverse(
                        (ways[square].cost as u64) << u16::BITS | u64::from(square.0),
                    ));
                }
            }
            let Some(Reverse(nearest)) = self.waiting.pop() else {
                break;
            };
            queue[len] = Square(nearest as u16);
            len += 1;
        }
        work::CLEAR_COSTS.of(board.len()) + work::SPREAD_COSTS.of(head)
    }

    /// With the charge of `square`, and without that of the root. It may be [`NEVER`].
    #[inline(always)]
    pub(super) fn cost(&self, square: Square) -> Cost {
        self.ways[square].cost
    }

    /// The square from which the walk to `square` comes.
    #[inline(always)]
    pub(super) fn before(&self, square: Square) -> Square {
        self.ways[square].before
    }

    /// The walk to `square` backward, without the root.
    pub(super) fn back_from(&self, square: Square) -> impl Iterator<Item = Square> {
        let squares = core::iter::successors(Some(square), |&at| Some(self.before(at)));
        squares.take_while(|&at| !self.before(at).is_wall())
    }
}
