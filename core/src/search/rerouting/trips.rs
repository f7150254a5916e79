//! Every trip that the box being routed can make in one slot, from wherever it may be by then.

use alloc::vec::Vec;

use super::floor::{Cost, NEVER};
use super::scene::Scene;
use super::walks::Walks;
use crate::geometry::{Blocks, Board, LoneBox, Push, Square, SquareMap};
use crate::level::Direction;
use crate::work;

/// About the steps of a walk to another side of a box that does not keep close to it.
const LONG_WAY_ROUND: Cost = 12;

/// A cost so far, and the last push on the way there.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) cost: Cost,
    pub(super) last: u32,
}

pub(super) const UNREACHED: Label = Label {
    cost: NEVER,
    last: 0,
};

/// A push of the box, the slot in which it is made, and the push before it.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) push: Push,
    pub(super) time: u32,
    pub(super) before: u32,
}

/// What the router knows of each square.
pub(super) struct Progress {
    /// The box at rest there, and the squares on which it can be.
    pub(super) resting: SquareMap<Label>,
    pub(super) reached: Vec<Square>,
    /// The least that the rest of the route costs, and what chance adds to a push onto it.
    pub(super) to_go: SquareMap<Cost>,
    pub(super) noise: SquareMap<Cost>,
}

/// A time at which the box may move, with the scene's floor at that time.
pub(super) struct Slot<'a> {
    pub(super) board: &'a Board,
    pub(super) scene: &'a Scene,
    pub(super) progress: &'a Progress,
    pub(super) time: usize,
    pub(super) limit: Cost,
}

pub(super) struct Trips {
    lone_box: LoneBox,
    /// The box just pushed, by the player's side.
    moving: SquareMap<[Label; 4]>,
    is_queued: SquareMap<[bool; 4]>,
    queue: Vec<(Square, Direction)>,
    touched: Vec<(Square, Direction)>,
    /// Where the box can come to rest, with the player's walk on to the next push paid for.
    pub(super) stops: Vec<(Square, Label)>,
    pub(super) links: Vec<Link>,
    /// The walks from the player, and from the next push.
    coming: Walks,
    going: Walks,
    blocks: Blocks,
    work: u64,
}

impl Trips {
    pub(super) fn new(board: &Board, lone_box: LoneBox) -> Self {
        Self {
            lone_box,
            moving: board.map([UNREACHED; 4]),
            is_queued: board.map([false; 4]),
            queue: Vec::new(),
            touched: Vec::new(),
            stops: Vec::new(),
            links: Vec::new(),
            coming: Walks::new(board, 0),
            going: Walks::new(board, 0),
            blocks: Blocks::new(board),
            work: 0,
        }
    }

    /// Lists the stops within the limit, and returns the work.
    pub(super) fn explore(&mut self, slot: &Slot, player: Square) -> u64 {
        let Slot {
            board,
            scene,
            progress,
            ..
        } = slot;
        let least = progress
            .reached
            .iter()
            .map(|&at| progress.resting[at].cost)
            .min();
        let reach = slot.limit - least.unwrap_or(0);
        (self.coming.step, self.going.step) = (scene.prices.step, scene.prices.step);
        self.work = (self.coming).spread(board, &scene.floor, (player, Square::WALL), reach);
        self.blocks.clear();
        self.set_out(slot);
        self.push_on(slot);
        let next = scene.schedule.entries.get(slot.time);
        if let (Some(entry), false) = (next, self.touched.is_empty()) {
            let ends = (entry.stand, Square::WALL);
            self.work += self.going.spread(board, &scene.floor, ends, reach);
        }
        while let Some((square, side)) = self.touched.pop() {
            let mut label = core::mem::replace(&mut self.moving[square][side.index()], UNREACHED);
            let most = slot.limit - progress.to_go[square] - label.cost;
            let leaving = next.map_or(0, |it| self.leave(slot, (square, side), it.stand, most));
            label.cost += leaving;
            self.stops
                .extend((leaving <= most).then_some((square, label)));
        }
        self.work
    }

    /// Tries the first push from each square on which the box can be.
    fn set_out(&mut self, slot: &Slot) {
        self.work += work::TRY_PUSHES.of(slot.progress.reached.len());
        for &square in &slot.progress.reached {
            let mut label = slot.progress.resting[square];
            label.cost += slot.scene.prices.trip;
            let around = slot.board.neighbours(square);
            for side in Direction::ALL {
                let stand = around[side.index()];
                let mut walk = self.coming.cost(stand);
                if !self.is_worth_pushing(slot, (square, side), label.cost + walk) {
                    continue;
                }
                // The walks take no account of the box.
                if self.coming.before(stand) == square {
                    walk = NEVER;
                    for near in Direction::ALL {
                        let first = self.coming.cost(around[near.index()]);
                        if first < walk && self.coming.before(around[near.index()]) != square {
                            walk = walk.min(first + self.walk_round(slot, square, near, side));
                        }
                    }
                }
                self.push(slot, (square, side), label, walk);
            }
        }
    }

    /// Tries every further push. Costs seldom fall twice, so a plain queue beats a heap.
    fn push_on(&mut self, slot: &Slot) {
        let mut head = 0;
        while let Some(&(square, side)) = self.queue.get(head) {
            head += 1;
            self.is_queued[square][side.index()] = false;
            let label = self.moving[square][side.index()];
            for next in Direction::in_mask(self.lone_box.sides(square, side)) {
                if self.is_worth_pushing(slot, (square, next), label.cost) {
                    let walk = self.walk_round(slot, square, side, next);
                    self.push(slot, (square, next), label, walk);
                }
            }
        }
        self.queue.clear();
        self.work += work::ROUTE_PUSHES.of(head);
    }

    /// Whether a push from `side` of `square` may gain, if it costs `spent` to get ready for it.
    #[inline(always)]
    fn is_worth_pushing(
        &self,
        slot: &Slot,
        (square, side): (Square, Direction),
        spent: Cost,
    ) -> bool {
        let to = slot.board.next(square, side.opposite());
        let cost = spent + slot.scene.push_cost(to) + slot.progress.noise[to];
        // The box could have been there all along, unless it would then be in the player's way.
        let rested = match self.coming.before(square) == to {
            true => NEVER,
            false => {
                slot.progress.resting[to].cost + self.coming.cost(square) + slot.scene.prices.trip
            }
        };
        (cost < self.moving[to][side.index()].cost.min(rested))
            & (cost + slot.progress.to_go[to] <= slot.limit)
    }

    /// Makes that push after a `walk`, if it does gain.
    #[inline(always)]
    fn push(&mut self, slot: &Slot, (square, side): (Square, Direction), from: Label, walk: Cost) {
        if !self.is_worth_pushing(slot, (square, side), from.cost + walk) {
            return;
        }
        let direction = side.opposite();
        let to = slot.board.next(square, direction);
        let label = Label {
            cost: from.cost + walk + slot.scene.push_cost(to) + slot.progress.noise[to],
            last: self.links.len() as u32,
        };
        self.links.push(Link {
            push: Push { square, direction },
            time: slot.time as u32,
            before: from.last,
        });
        if core::mem::replace(&mut self.moving[to][side.index()], label).cost >= NEVER {
            self.touched.push((to, side));
        }
        if !core::mem::replace(&mut self.is_queued[to][side.index()], true) {
            self.queue.push((to, side));
        }
    }

    /// The cost of the walk from `side` of the box on `square` to `stand`, or else more than `most`.
    #[inline]
    fn leave(
        &mut self,
        slot: &Slot,
        (square, side): (Square, Direction),
        stand: Square,
        most: Cost,
    ) -> Cost {
        let (floor, around) = (&slot.scene.floor, slot.board.neighbours(square));
        // The walks that were measured lead the other way, so they charge the other end.
        let onward = |going: &Walks, at| going.cost(at) - floor.charge(at) + floor.charge(stand);
        let player = around[side.index()];
        let mut cost = onward(&self.going, player);
        if cost > most || self.going.before(player) != square {
            return cost;
        }
        cost += floor.penalties.at(square);
        for far in Direction::in_mask(self.lone_box.sides(square, side)) {
            let rest = onward(&self.going, around[far.index()]);
            if rest < cost && self.going.before(around[far.index()]) != square {
                cost = cost.min(rest + self.walk_round(slot, square, side, far));
            }
        }
        cost
    }

    /// About the cost of a walk from one side of the box on `square` to another: close round it,
    /// by free floor, or else through it.
    #[inline]
    fn walk_round(&mut self, slot: &Slot, square: Square, from: Direction, to: Direction) -> Cost {
        let (board, floor, step) = (slot.board, &slot.scene.floor, slot.scene.prices.step);
        if from == to {
            return 0;
        } else if self.lone_box.sides(square, from) >> to.index() & 1 == 0 {
            return NEVER;
        }
        let corner = |first: Direction, second: Direction| {
            let flank = board.next(square, second);
            floor.charge(board.next(flank, first)) + floor.charge(flank) + 2 * step
        };
        let end = board.next(square, to);
        let close = match from.across() {
            _ if from != to.opposite() => corner(from, to),
            [one, other] => {
                let by = |turn| corner(from, turn) + corner(turn, to);
                by(one).min(by(other))
            }
        };
        if close <= 4 * step + floor.charge(end) {
            return close;
        }
        if [square, board.next(square, from), end]
            .into_iter()
            .all(|at| floor.is_free(at))
        {
            if !self.blocks.contains(square) {
                let labelled = self
                    .blocks
                    .label_more(board, square, |at| floor.is_free(at));
                self.work += work::LABEL_BLOCKS.of(labelled);
            }
            if !self.blocks.is_cut(square)
                || self.blocks.sides(board, square)[from.index()] >> to.index() & 1 != 0
            {
                return LONG_WAY_ROUND * step;
            }
        }
        close.min(floor.penalties.at(square) + floor.charge(square) + floor.charge(end) + 2 * step)
    }
}
