//! The cheapest matching of boxes to goals, as a flow over the floor.
//!
//! A table of costs would grow with the square of the boxes. A flow needs only the floor, and tells
//! the routes too. This is the primal-dual method, by rounds that each serve many boxes.

use alloc::{vec, vec::Vec};

use crate::geometry::{Board, Square, SquareMap};
use crate::level::Direction;
use crate::work;

const UNREACHED: u32 = u32::MAX;

pub(crate) struct Flow {
    /// The ways in which a box can be pushed off each square, as a mask.
    ways: SquareMap<u8>,
    /// How many boxes go each way.
    loads: SquareMap<[u16; 4]>,
    /// It rises by one with every push of the flow, and by no more with any other.
    pub(crate) potential: SquareMap<u32>,
    /// The boxes and the goals that are not yet matched.
    sources: Vec<Square>,
    is_wanting: SquareMap<bool>,
}

impl Flow {
    /// For `boxes` that keep to `live` squares, and do not hinder each other.
    pub(crate) fn new(board: &Board, live: &SquareMap<bool>, boxes: &[Square]) -> Self {
        let has_box = board.marks(boxes);
        let ways = |at| {
            let is_open = |way: &Direction| {
                live[board.next(at, *way)] && !board.next(at, way.opposite()).is_wall()
            };
            let open = Direction::ALL.into_iter().filter(is_open);
            open.fold(0, |mask, way| mask | 1 << way.index())
        };
        let loose = boxes.iter().copied().filter(|&at| !board.is_goal(at));
        Self {
            ways: board.map_with(ways),
            loads: board.map([0; 4]),
            potential: board.map(0),
            sources: loose.collect(),
            is_wanting: board.map_with(|at| board.is_goal(at) && !has_box[at]),
        }
    }

    /// Matches some more boxes, and tells whether all are matched. `None` if they cannot be.
    pub(crate) fn advance(&mut self, board: &Board, work: &mut u64) -> Option<bool> {
        *work += work::FLOW_ROUND.of(board.len());
        self.raise_potentials(board);
        let (mut sources, mut is_spent) = (core::mem::take(&mut self.sources), board.map(false));
        let before = sources.len();
        sources.retain(|&source| !self.augment(board, source, &mut is_spent, work));
        self.sources = sources;
        (self.sources.len() < before.max(1)).then_some(self.sources.is_empty())
    }

    /// The pushes of the whole flow. No solution has fewer.
    pub(crate) fn pushes(&self) -> u32 {
        self.loads.iter().flatten().copied().map(u32::from).sum()
    }

    /// Whether the flow leaves `square`.
    pub(crate) fn passes(&self, square: Square) -> bool {
        self.loads[square] != [0; 4]
    }

    /// Takes the route of one box out of the flow: the squares from `goal` back to the box. It goes
    /// on as far as it can, which leaves the nearer boxes to the goals that are asked for later.
    pub(crate) fn take_route(&mut self, board: &Board, goal: Square) -> Vec<Square> {
        let (mut route, mut square, mut last) = (vec![goal], goal, Direction::Left);
        loop {
            let before = |way: Direction| board.next(square, way.opposite());
            let mut ways = [last].into_iter().chain(Direction::ALL);
            let Some(way) = ways.find(|&way| self.loads[before(way)][way.index()] > 0) else {
                return route;
            };
            (square, last) = (before(way), way);
            self.loads[square][way.index()] -= 1;
            route.push(square);
        }
    }

    /// Where one more box would get by going `way`, and the reduced cost of that. Against the flow
    /// it saves a push.
    #[inline]
    fn edge(&self, board: &Board, from: Square, way: Direction) -> Option<(Square, u32)> {
        let to = board.next(from, way);
        if self.loads[to][way.opposite().index()] > 0 {
            return Some((to, 0));
        }
        (self.ways[from] >> way.index() & 1 != 0)
            .then(|| (to, 1 + self.potential[from] - self.potential[to]))
    }

    /// Dijkstra's algorithm, after which an unmatched box can get anywhere at no reduced cost.
    fn raise_potentials(&mut self, board: &Board) {
        let (mut distances, mut buckets) = (board.map(UNREACHED), vec![self.sources.clone()]);
        self.sources.iter().for_each(|&at| distances[at] = 0);
        let mut distance = 0;
        while let Some(bucket) = buckets.get_mut(distance as usize) {
            let Some(square) = bucket.pop() else {
                distance += 1;
                continue;
            };
            for way in Direction::ALL {
                if let Some((to, cost)) = self.edge(board, square, way)
                    && distance + cost < distances[to]
                {
                    distances[to] = distance + cost;
                    let bucket = distances[to] as usize;
                    buckets.resize_with(buckets.len().max(bucket + 1), Vec::new);
                    buckets[bucket].push(to);
                }
            }
        }
        let reached = distances.iter().filter(|&&it| it != UNREACHED);
        let furthest = reached.copied().max().unwrap_or(0);
        for square in board.squares() {
            self.potential[square] += distances[square].min(furthest);
        }
    }

    /// Sends the box on `source` to a goal at no reduced cost, depth first, if it finds one.
    fn augment(
        &mut self,
        board: &Board,
        source: Square,
        is_spent: &mut SquareMap<bool>,
        work: &mut u64,
    ) -> bool {
        let (mut path, mut square) = (Vec::new(), source);
        while !self.is_wanting[square] {
            *work += work::MACRO_STEP.of(1);
            is_spent[square] = true;
            let is_free = |&way: &Direction| {
                (self.edge(board, square, way)).is_some_and(|(to, cost)| cost == 0 && !is_spent[to])
            };
            if let Some(way) = Direction::ALL.into_iter().find(is_free) {
                path.push((square, way));
                square = board.next(square, way);
            } else if let Some((back, _)) = path.pop() {
                square = back;
            } else {
                return false;
            }
        }
        self.is_wanting[square] = false;
        for (from, way) in path {
            is_spent[from] = false;
            match &mut self.loads[board.next(from, way)][way.opposite().index()] {
                0 => self.loads[from][way.index()] += 1,
                against => *against -= 1,
            }
        }
        true
    }
}
