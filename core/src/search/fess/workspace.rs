//! What the searches of a team share, in parts that are lent out separately.

use alloc::vec::Vec;

use super::features::{Connectivity, Regions, Rooms};
use super::knowledge::Knowledge;
use super::moves::{Junction, MoveGenerator};
use super::strategies::{Scene, Strategy};
use super::surcharge::Surcharge;
use super::tables::Tables;
use super::transpositions::{Link, Node, NodeId, Owner, Transpositions};
use super::tuning::BYTES_PER_SQUARE;
use crate::deadlock::DetectorSet;
use crate::geometry::{Blocks, Board, DistanceCache, Layout, LoneBox, Motion, Square};
use crate::kit::budget::{Budget, Lease, OutOfMemory};
use crate::level::Direction;
use crate::search::Counts;
use crate::work;

#[derive(Debug)]
pub(crate) struct Workspace {
    pub(crate) tables: Tables,
    pub(crate) knowledge: Knowledge,
    pub(crate) transpositions: Transpositions,
    pub(crate) current: Current,
    pub(crate) generator: MoveGenerator,
    pub(crate) scratch: Scratch,
    pub(crate) surcharge: Option<Surcharge>,
    pub(crate) counts: Counts,
    pub(crate) budget: Budget,
    /// Whether a search with all the boxes has run out of moves: a strong hint, but no proof, that
    /// the level is unsolvable.
    pub(crate) has_run_dry: bool,
    /// Where a search has met one of the opposite direction.
    pub(crate) meeting: Option<(NodeId, Junction)>,
    _lease: Lease,
}

/// The position that a search is working on.
#[derive(Debug)]
pub(crate) struct Current {
    pub(crate) layout: Layout,
    pub(crate) regions: Regions,
    /// The name of the player's region.
    pub(crate) player: Square,
    /// The box that moved last, or else the wall.
    pub(crate) moved: Square,
    /// The starts on which boxes have vanished.
    pub(crate) used_sinks: Vec<Square>,
    /// Its node, if that is known, which saves setting it up again.
    pub(crate) stored_as: Option<NodeId>,
}

/// Caches and scratch boards, and the work done with them.
#[derive(Debug)]
pub(crate) struct Scratch {
    pub(crate) distances: DistanceCache,
    pub(crate) rooms: Rooms,
    /// For distances among extra walls: set the walls before each use.
    pub(crate) lone_box: LoneBox,
    pub(crate) blocks: Blocks,
    pub(crate) work: u64,
}

impl Workspace {
    pub(crate) fn new(
        board: Board,
        exit: Option<Square>,
        detectors: DetectorSet,
        budget: &Budget,
    ) -> Result<Self, OutOfMemory> {
        let mut lease = budget.lease();
        lease.grow(BYTES_PER_SQUARE * board.len() + DistanceCache::bytes(&board))?;
        let mut scratch = Scratch {
            distances: DistanceCache::new(&board),
            rooms: Rooms::new(&board),
            lone_box: LoneBox::new(&board),
            blocks: Blocks::new(&board),
            work: work::SET_UP_TABLES.of(board.len()),
        };
        let tables = Tables::new(board, exit, &mut scratch.distances);
        let board = &tables.board;
        Ok(Self {
            knowledge: Knowledge::new(&tables, detectors, budget),
            transpositions: Transpositions::new(&tables, budget)?,
            current: Current {
                layout: Layout::of(board, board.starts()),
                regions: Regions::new(board),
                player: board.player(),
                moved: Square::WALL,
                used_sinks: Vec::new(),
                stored_as: None,
            },
            generator: MoveGenerator::new(board),
            scratch,
            surcharge: None,
            counts: Counts::default(),
            budget: budget.clone(),
            has_run_dry: false,
            meeting: None,
            _lease: lease,
            tables,
        })
    }

    /// Does a short piece of preparation, and tells whether all is done.
    pub(crate) fn prepare(&mut self) -> bool {
        let Tables {
            board, hotspots, ..
        } = &mut self.tables;
        hotspots.prepare(board, &mut self.scratch) && self.knowledge.prepare(board)
    }

    /// The work done since the last call.
    pub(crate) fn take_work(&mut self) -> u64 {
        let Scratch {
            distances,
            rooms,
            work,
            ..
        } = &mut self.scratch;
        core::mem::take(work)
            + distances.take_work()
            + rooms.take_work()
            + self.knowledge.take_work()
    }

    /// Makes the position of `node` the current one, or the one that `onward` leads to from there.
    pub(crate) fn set_up(&mut self, node: NodeId, onward: Option<Link>) {
        let (board, current) = (&self.tables.board, &mut self.current);
        let stored_as = Some(node).filter(|_| onward.is_none());
        if core::mem::replace(&mut current.stored_as, stored_as) == Some(node) && onward.is_none() {
            return;
        }
        current.layout.load(board, self.transpositions.boxes(node));
        current.player = self.transpositions.node(node).player;
        if let Some(link) = onward {
            current.layout.shift(board, link.step.from, link.step.to);
            current.player = link.step.player(board);
            if link.is_removal {
                current.layout.remove(board, link.step.to);
            }
        }
        let last = onward.or(self.transpositions.node(node).link);
        current.moved = last.map_or(Square::WALL, |link| link.step.to);
        let links = onward.into_iter().chain(self.transpositions.path(node));
        let sinks = links
            .filter(|link| link.is_removal)
            .map(|link| link.step.to);
        let boxes = current.layout.boxes().len();
        current.used_sinks.clear();
        current
            .used_sinks
            .extend(sinks.take(board.starts().len() - boxes));
        current.player = current
            .regions
            .label(board, &current.layout, current.player);
        self.scratch.work += work::SET_UP_POSITION.of(board.len()) + work::LIST_BOXES.of(boxes);
    }

    /// The features of the current position.
    pub(crate) fn assess<S: Strategy>(&mut self, strategy: &mut S) -> S::Features {
        let mut connectivity = Connectivity {
            regions: self.current.regions.count(),
            cut_links: 0,
        };
        if S::WATCHES_ROOMS {
            self.scratch
                .rooms
                .load(&self.tables.board, &self.current.layout);
            connectivity.cut_links = self.scratch.rooms.cut_links();
        }
        let on = self
            .scratch
            .scene(&self.tables, &self.current.layout, connectivity);
        strategy.assess(on, &self.current)
    }
}

impl Scratch {
    #[inline]
    pub(crate) fn scene<'a>(
        &'a mut self,
        tables: &'a Tables,
        layout: &'a Layout,
        connectivity: Connectivity,
    ) -> Scene<'a> {
        Scene {
            tables,
            scratch: self,
            layout,
            connectivity,
        }
    }
}

impl Current {
    /// The key of the position in the transposition table.
    pub(crate) fn hash(&self, board: &Board) -> u64 {
        let sinks = self.used_sinks.iter();
        sinks.fold(self.layout.hash(), |hash, &sink| {
            hash ^ board.player_key(sink)
        })
    }

    /// A node for the position, with no way to it.
    pub(crate) fn node(&self, board: &Board, motion: Motion, owner: Owner) -> Node {
        Node::new(self.hash(board), self.player, motion, owner)
    }

    /// The side of the box on `square` from which the player can move it to a square that is `live`.
    #[inline]
    pub(crate) fn movable_side(
        &self,
        board: &Board,
        motion: Motion,
        square: Square,
        live: impl Fn(Square) -> bool,
    ) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&side| {
            let (to, needed) = motion.step(board, square, side);
            self.regions.reach().contains(board.next(square, side))
                && live(to)
                && self.layout.is_free(needed)
        })
    }
}
