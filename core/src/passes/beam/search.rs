//! One search for a better way through a stretch, trip by trip, by pushes from its start or by
//! pulls from its end.
//!
//! It goes through the stages of the [`Guide`], and expands a fixed number of positions in each.
//! Those with the guide's own boxes always go first, so whatever rejoins the known solution with
//! a gain carries that gain to the end.

use alloc::{vec, vec::Vec};

use super::guide::Guide;
use super::pool::{Candidate, Pool, has_strays};
use super::routes::Routes;
use super::style::Style;
use super::ways::ways;
use crate::bound::{Distances, Potential};
use crate::deadlock::{Detector, DetectorSet, Detectors, Effort};
use crate::geometry::{Board, Layout, Motion, Push, Square, SquareMap, Steps, Walker};
use crate::kit::bits::members;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::level::{Cell, Direction};
use crate::passes::tape::Stretch;
use crate::search::Counts;
use crate::search::tree::{Cost, Edge, Shift, Tree};
use crate::work;

/// The stages after the guide's last trip, in which positions that lag behind can catch up.
const OVERTIME: usize = 2;
/// A box within this many steps of the player is always tried.
const NEAR: u16 = 3;
/// Patterns take longer to prepare than a narrow search lasts, and the other two cost what they save.
const DETECTORS: DetectorSet = DetectorSet::ALL
    .without(Detector::Pattern)
    .without(Detector::Corral)
    .without(Detector::Matching);

pub(in crate::passes) struct Beam {
    board: Board,
    /// Where the player must end, if that matters.
    finish: Option<Square>,
    /// Where the player starts, or the wall for anywhere.
    start: Square,
    is_target: SquareMap<bool>,
    style: Style,
    guide: Guide,
    /// The positions that this stage has yet to expand.
    left: usize,
    pool: Pool,
    /// Its keys are the boxes as a bit set.
    tree: Tree,
    /// The cost to beat, and the node that has it unless the guide does.
    best: (Cost, Option<u32>),
    /// Pulls have none.
    detectors: Option<Detectors>,
    layout: Layout,
    steps: Steps,
    routes: Routes,
    /// Whether it has passed over a box.
    has_skipped: bool,
    counts: Counts,
}

impl Beam {
    pub(in crate::passes) fn new(
        board: Board,
        stretch: &Stretch,
        style: Style,
        budget: &Budget,
        work: &mut u64,
    ) -> Self {
        let known = &stretch.moves;
        let layout = Layout::of(&board, style.motion.reversed().targets(&board));
        let mut distances = Distances::new(&board, style.motion, budget);
        let player = match style.motion {
            Motion::Push => board.player(),
            Motion::Pull => board.square(
                known
                    .directions()
                    .fold(board.cell(board.player()), Cell::step),
            ),
        };
        let potential = Potential::of_start(&board, &mut distances, player, work);
        let ways = ways(
            &board,
            &distances,
            potential.as_ref(),
            known,
            style.leeway.detour,
        );
        let last = stretch.finish.map(|cell| board.square(cell));
        let (start, finish) = match style.motion {
            Motion::Push => (board.player(), last),
            Motion::Pull => (last.unwrap_or(Square::WALL), Some(board.player())),
        };
        Self {
            finish,
            start,
            is_target: board.marks(style.motion.targets(&board)),
            style,
            guide: Guide::new(&board, known, style, potential.as_ref()),
            left: 0,
            pool: Pool::new(style.is_patient, budget),
            tree: Tree::new(board.len().div_ceil(32), budget),
            best: (
                style.total(known.trips() as u32, Cost::of(style.goal(), known)),
                None,
            ),
            detectors: (style.motion == Motion::Push)
                .then(|| Detectors::new(&board, DETECTORS, None, Effort::QUICK, budget)),
            layout,
            steps: Steps::new(&board),
            routes: Routes::new(&board, style.goal(), ways, style.leeway.tolls),
            has_skipped: false,
            counts: Counts::default(),
            board,
        }
    }

    /// The node counts since the last call.
    pub(in crate::passes) fn take_counts(&mut self) -> Counts {
        core::mem::take(&mut self.counts)
    }

    /// Whether the search, once over, has left nothing untried.
    pub(in crate::passes) fn is_exhaustive(&self) -> bool {
        self.pool.is_exhausted() && !self.routes.is_cut && !self.has_skipped
    }

    /// Searches until `work` has reached `end`, and tells whether there is more.
    pub(in crate::passes) fn run(&mut self, work: &mut u64, end: u64) -> Result<bool, OutOfMemory> {
        while self.advance(work)? {
            if *work >= end {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Expands one position or starts one stage. Tells whether there is more.
    fn advance(&mut self, work: &mut u64) -> Result<bool, OutOfMemory> {
        if !self.guide.has_begun() {
            self.start_stage(work);
            self.expand(Edge::ROOT, self.start, (0, Cost::ZERO), work)?;
            return Ok(true);
        }
        *work += work::PICK_CLASS;
        match self.pool.next_class() {
            Some(class) if self.left > 0 || !has_strays(class) => {
                while let Some(candidate) = self.pool.take(class) {
                    if self.try_trip(candidate, work)? {
                        self.pool.end_turn(class);
                        self.left = self.left.saturating_sub(1);
                        break;
                    }
                }
            }
            _ if self.guide.overtime() == OVERTIME => return Ok(false),
            _ => self.start_stage(work),
        }
        Ok(true)
    }

    fn start_stage(&mut self, work: &mut u64) {
        *work += self.guide.advance(&self.board) + work::SORT_TRIPS.of(self.pool.len());
        self.left = self.style.width;
        let (guide, tree) = (&self.guide, &self.tree);
        // Many candidates share a parent, and parents are recent, so this small cache holds most.
        let mut cache = vec![None; (8 * self.left).next_power_of_two()];
        let mask = cache.len() - 1;
        let standing_of = |node: u32| match &mut cache[node as usize & mask] {
            Some((known, standing)) if *known == node => *standing,
            slot => slot.insert((node, guide.standing(boxes(tree, node)))).1,
        };
        (self.pool).sort(guide, self.left, standing_of);
    }

    /// Tells whether the position after a trip was worth expanding.
    fn try_trip(&mut self, trip: Candidate, work: &mut u64) -> Result<bool, OutOfMemory> {
        let board = &self.board;
        self.layout.load(board, boxes(&self.tree, trip.parent));
        self.layout.shift(board, trip.from, trip.to);
        let edge = Edge {
            parent: trip.parent,
            shift: Shift::new(trip.from, trip.to, trip.side),
        };
        let player = board.next(trip.to, trip.side);
        self.expand(edge, player, (trip.trips, trip.cost), work)
    }

    /// Expands the position in `layout`, unless it is known, no better than another, or dead.
    fn expand(
        &mut self,
        edge: Edge,
        player: Square,
        (trips, cost): (u16, Cost),
        work: &mut u64,
    ) -> Result<bool, OutOfMemory> {
        let (layout, style) = (&self.layout, self.style);
        *work += work::VISIT_NODE.of(layout.boxes().len());
        let key = self.tree.next_key();
        key.fill(0);
        for square in layout.boxes() {
            key[square.index() / 32] |= 1 << (square.index() % 32);
        }
        let spent = style.total(trips.into(), cost);
        let visit = self.tree.visit(layout.hash(), player, spent, edge)?;
        if !visit.is_cheaper || self.is_outdone(visit.node, player, work) {
            self.counts.duplicated += 1;
            return Ok(false);
        }
        if let Some(detectors) = self
            .detectors
            .as_mut()
            .filter(|_| edge.shift != Shift::NONE)
        {
            let (board, layout, moved) = (&self.board, &self.layout, edge.shift.to());
            let verdict = detectors.after_move(board, layout, moved, player, DETECTORS);
            *work += detectors.take_work();
            if let Some(detector) = verdict {
                self.counts.prune(detector);
                return Ok(false);
            }
        }
        let boxes = self.layout.boxes().to_vec();
        let loose = boxes.iter().filter(|&&at| !self.is_target[at]).count() as u32;
        if let (0, Some(walk)) = (loose, self.steps.to(self.finish.unwrap_or(player)))
            && spent + style.walk(walk) < self.best.0
        {
            self.best = (spent + style.walk(walk), Some(visit.node));
        }
        self.counts.expanded += 1;
        let standing = self.guide.standing(boxes.iter().copied());
        for from in boxes {
            let walks = self.walks(player, from);
            let Some(walk) = walks.into_iter().flatten().min() else {
                continue;
            };
            let name = u64::from(visit.node) << 16 | u64::from(from.0);
            if !self.guide.is_due(from)
                && walk > NEAR
                && !style.chance.is_lucky(name, style.leeway.odds)
            {
                self.has_skipped = true;
                continue;
            }
            *work += self.explore(from, walks);
            self.counts.generated += self.routes.trips().len() as u64;
            let others = loose - u32::from(!self.is_target[from]);
            for ((to, side), more) in self.routes.trips() {
                let trip = Candidate {
                    parent: visit.node,
                    from,
                    to,
                    side,
                    trips: trips.saturating_add(1),
                    cost: cost + more,
                };
                // Each loose box needs a trip.
                let loose = others + u32::from(!self.is_target[to]);
                if style.total(u32::from(trip.trips) + loose, trip.cost) <= self.best.0 {
                    self.pool.add(&self.guide, trip, standing)?;
                }
            }
        }
        Ok(true)
    }

    /// Measures the walks from `node`, and tells whether one from another node with the same boxes
    /// gets there as cheaply.
    fn is_outdone(&mut self, node: u32, player: Square, work: &mut u64) -> bool {
        *work += work::MEASURE_WALKS.of(self.steps.measure(&self.board, &self.layout, player));
        let (spent, mut is_outdone) = (self.tree.cost(node), false);
        (self.tree).for_each_alike(self.layout.hash(), |other, square, theirs| {
            let walk = self.steps.to(square).filter(|_| other != node);
            is_outdone |= walk.is_some_and(|walk| theirs + self.style.walk(walk) <= spent);
        });
        is_outdone
    }

    /// The walks of `player` to the sides of the box on `square`, once they are measured.
    fn walks(&self, player: Square, square: Square) -> [Option<u16>; 4] {
        self.board.neighbours(square).map(|at| match player {
            Square::WALL => self.layout.is_free(at).then_some(0),
            _ => self.steps.to(at),
        })
    }

    /// Finds the trips of the box on `from`. Returns the work.
    fn explore(&mut self, from: Square, walks: [Option<u16>; 4]) -> u64 {
        self.layout.remove(&self.board, from);
        let work = self.routes.explore(&self.board, &self.layout, from, walks);
        self.layout.add(&self.board, from);
        work
    }

    /// The best way through the stretch, if it beats the known one.
    pub(in crate::passes) fn into_solution(mut self) -> Option<Vec<Direction>> {
        let (motion, mut pushes, mut player) = (self.style.motion, Vec::new(), self.start);
        self.layout = Layout::of(&self.board, motion.reversed().targets(&self.board));
        for shift in self.tree.path(self.best.1?) {
            self.steps.measure(&self.board, &self.layout, player);
            self.explore(shift.from(), self.walks(player, shift.from()));
            let (board, first) = (&self.board, pushes.len());
            pushes.extend(
                self.routes
                    .retrace((shift.to(), shift.side()))
                    .map(|(at, side)| Push {
                        square: if motion == Motion::Push {
                            board.next(at, side)
                        } else {
                            at
                        },
                        direction: side.opposite(),
                    }),
            );
            pushes[first..].reverse();
            self.layout.shift(board, shift.from(), shift.to());
            player = board.next(shift.to(), shift.side());
        }
        let mut last = self.finish.unwrap_or(Square::WALL);
        if motion == Motion::Pull {
            pushes.reverse();
            last = self.start;
        }
        let board = &self.board;
        let player = pushes.last().map_or(board.player(), |push| push.square);
        let mut moves = Walker::moves(board, pushes)?;
        if !last.is_wall() {
            let end = Layout::of(board, board.goals());
            Walker::new(board).walk(board, &end, player, last, &mut moves)?;
        }
        Some(moves)
    }
}

fn boxes(tree: &Tree, node: u32) -> impl Iterator<Item = Square> {
    members(tree.key(node)).map(Square::new)
}
