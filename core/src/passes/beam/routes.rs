//! The trips of one box, each by its cheapest route.

use alloc::vec::Vec;

use super::ways::Ways;
use crate::geometry::{Board, Layout, LoneBox, Square, SquareMap, SquareSet};
use crate::level::Direction;
use crate::search::{Goal, tree::Cost};
use crate::work;

/// A walk from one side of the box to another is given up after looking at this many squares,
/// which bounds the cost of a long looping corridor. Few levels have more floor.
const MOST_WALKED: usize = 500;
/// The least that a walk to another side takes, unless it is one of [`walks_around`].
const SHORTEST_DETOUR: u32 = 6;
const UNREACHED: u32 = u32::MAX;

/// A box on a square, and the side of it on which the player stands.
pub(super) type Place = (Square, Direction);

/// The best route to a place.
#[derive(Clone, Copy, Debug)]
struct Route {
    /// With the walk to the box.
    cost: Cost,
    /// The place before, unless this is the first step.
    before: Option<Place>,
    /// How many of its steps are not free.
    tolls: u8,
    is_queued: bool,
}

const NO_ROUTE: Route = Route {
    cost: Cost::MAX,
    before: None,
    tolls: 0,
    is_queued: false,
};

/// A search over the places of a box. Steps cost much the same, so a plain queue in which a place
/// may come up again is quicker than a heap.
#[derive(Debug)]
pub(super) struct Routes {
    goal: Goal,
    ways: Ways,
    most_tolls: u8,
    /// Whether the limits on tolls and detours have ever ruled out a trip.
    pub(super) is_cut: bool,
    lone_box: LoneBox,
    best: SquareMap<[Route; 4]>,
    queue: Vec<Place>,
    reached: Vec<Place>,
    seen: SquareSet,
    walk: Vec<(Square, u16)>,
}

impl Routes {
    pub(super) fn new(board: &Board, goal: Goal, ways: Ways, most_tolls: u8) -> Self {
        Self {
            goal,
            ways,
            most_tolls,
            is_cut: false,
            lone_box: LoneBox::new(board),
            best: board.map([NO_ROUTE; 4]),
            queue: Vec::new(),
            reached: Vec::new(),
            seen: SquareSet::new(board),
            walk: Vec::new(),
        }
    }

    /// Finds the trips of a box on `from`, which has been lifted off `layout`. The player can get
    /// to its sides by `walks`. Returns the work.
    pub(super) fn explore(
        &mut self,
        board: &Board,
        layout: &Layout,
        from: Square,
        walks: [Option<u16>; 4],
    ) -> u64 {
        for (square, side) in self.reached.drain(..) {
            self.best[square][side.index()] = NO_ROUTE;
        }
        self.queue.clear();
        for (side, walk) in Direction::ALL.into_iter().zip(walks) {
            if let Some(walk) = walk {
                let start = Route {
                    cost: Cost::ZERO,
                    ..NO_ROUTE
                };
                self.step(layout, (from, side), start, walk.into());
            }
        }
        let (mut head, mut walked) = (0, 0);
        while let Some(&(square, side)) = self.queue.get(head) {
            head += 1;
            self.best[square][side.index()].is_queued = false;
            let route = Route {
                before: Some((square, side)),
                ..self.best[square][side.index()]
            };
            let near = walks_around(board, layout, square, side);
            let (mut far, mut longest) = (0, 0);
            for next in Direction::in_mask(self.lone_box.sides(square, side)) {
                if near[next.index()] != UNREACHED {
                    self.step(layout, (square, next), route, near[next.index()]);
                } else if layout.is_free(board.next(square, next))
                    && (self.after(layout, (square, next), route, SHORTEST_DETOUR)).is_some()
                {
                    far |= 1 << next.index();
                    longest = longest.max(self.ways[square][next.index()].detour);
                }
            }
            if far != 0 {
                walked += self.detour(board, layout, (square, side), route, (far, longest));
            }
        }
        work::ROUTE_BOX.of(head) + work::DETOUR.of(walked)
    }

    /// The ends of the trips found, and their costs.
    pub(super) fn trips(&self) -> impl ExactSizeIterator<Item = (Place, Cost)> {
        let cost = |(square, side): Place| self.best[square][side.index()].cost;
        self.reached.iter().map(move |&place| (place, cost(place)))
    }

    /// The place after each step of the trip found that ends at `end`, from the last to the first.
    pub(super) fn retrace(&self, end: Place) -> impl Iterator<Item = Place> {
        core::iter::successors(Some(end), |&(at, side)| self.best[at][side.index()].before)
    }

    /// `route`, a `walk` to `side` and a step, with where that takes the box, if it is allowed and
    /// the best way there so far.
    #[inline(always)]
    fn after(
        &mut self,
        layout: &Layout,
        (square, side): Place,
        route: Route,
        walk: u32,
    ) -> Option<(Square, Route)> {
        let way = self.ways[square][side.index()];
        let cost = route.cost + Cost::new(self.goal, 1, walk + 1);
        let is_open = layout.is_free(way.to) & layout.is_free(way.needed);
        (is_open && cost < self.best[way.to][side.index()].cost).then_some(())?;
        let tolls = route.tolls + u8::from(!way.is_free);
        self.is_cut |= tolls > self.most_tolls;
        (tolls <= self.most_tolls).then_some((
            way.to,
            Route {
                cost,
                tolls,
                ..route
            },
        ))
    }

    #[inline(always)]
    fn step(&mut self, layout: &Layout, place: Place, route: Route, walk: u32) {
        let Some((to, mut route)) = self.after(layout, place, route, walk) else {
            return;
        };
        route.is_queued = true;
        let old = core::mem::replace(&mut self.best[to][place.1.index()], route);
        if old.cost == Cost::MAX {
            self.reached.push((to, place.1));
        }
        if !old.is_queued {
            self.queue.push((to, place.1));
        }
    }

    /// Walks breadth-first to the sides in the mask `sides`, no further than `longest`, and steps
    /// from each. Returns the number of squares looked at.
    fn detour(
        &mut self,
        board: &Board,
        layout: &Layout,
        (square, side): Place,
        route: Route,
        (mut sides, longest): (u8, u16),
    ) -> usize {
        let (player, around) = (board.next(square, side), board.neighbours(square));
        self.seen.clear();
        self.seen.insert(square);
        self.seen.insert(player);
        self.walk.clear();
        self.walk.push((player, 0));
        let mut head = 0;
        while sides != 0 && head < self.walk.len().min(MOST_WALKED) {
            let (at, walk) = self.walk[head];
            head += 1;
            let apart = u16::from(board.apart(at, square));
            if walk + apart > longest + 1 {
                self.is_cut = true;
                continue;
            }
            if apart == 1
                && let Some(side) = around.iter().position(|&next| next == at)
            {
                sides &= !(1 << side);
                self.step(
                    layout,
                    (square, Direction::from_index(side)),
                    route,
                    walk.into(),
                );
            }
            for next in board.neighbours(at) {
                if layout.is_free(next) && self.seen.insert(next) {
                    self.walk.push((next, walk + 1));
                }
            }
        }
        head
    }
}

/// The steps from `side` of a box on `square` to each side, by up to two of its corners.
#[inline]
fn walks_around(board: &Board, layout: &Layout, square: Square, side: Direction) -> [u32; 4] {
    let mut walks = [UNREACHED; 4];
    walks[side.index()] = 0;
    let back = side.opposite();
    for turn in side.across() {
        let flank = board.next(square, turn);
        if layout.is_free(flank) && layout.is_free(board.next(flank, side)) {
            walks[turn.index()] = 2;
            if layout.is_free(board.next(flank, back)) && layout.is_free(board.next(square, back)) {
                walks[back.index()] = 4;
            }
        }
    }
    walks
}
