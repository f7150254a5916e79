//! What the lanes of a team share: tables, deadlock knowledge, positions and scratch space.

use alloc::vec::Vec;

use super::children::Generator;
use super::guards::Guards;
use super::store::{Link, Node, NodeId, Owner, Store};
use super::terrain::Terrain;
use crate::deadlock::DetectorSet;
use crate::geometry::{Board, DistanceCache, Layout, Motion, Reach, Regions, Square};
use crate::kit::budget::{Budget, Lease, OutOfMemory};
use crate::level::{Direction, Position};
use crate::search::Counts;

/// About what the tables and scratch boards take for each square.
const BYTES_PER_SQUARE: usize = 600;

/// The most regions from which backward search starts.
const MOST_ENDINGS: usize = 100;

/// The position that a lane is working on.
#[derive(Debug)]
pub(crate) struct Scene {
    pub(super) layout: Layout,
    pub(super) regions: Regions,
    pub(super) player: Square,
    /// The starts on which boxes have vanished.
    pub(super) used_sinks: Vec<Square>,
}

impl Scene {
    /// The key of the position in the store.
    pub(super) fn hash(&self, board: &Board) -> u64 {
        self.used_sinks
            .iter()
            .fold(self.layout.hash(), |hash, &sink| {
                hash ^ board.player_key(sink)
            })
    }

    /// The side of the box on `square` from which the player can move it to a square that is `live`.
    #[inline]
    pub(super) fn movable_side(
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

#[derive(Debug)]
pub(crate) struct Site {
    pub(super) terrain: Terrain,
    pub(super) guards: Guards,
    pub(super) store: Store,
    pub(super) scene: Scene,
    pub(super) generator: Generator,
    pub(super) counts: Counts,
    pub(super) budget: Budget,
    /// The roots of forward search, then those of backward search.
    origins: [Vec<NodeId>; 2],
    endings: Vec<Square>,
    lanes: u16,
    pub(super) has_run_dry: bool,
    _tables: Lease,
}

impl Site {
    pub(crate) fn new(
        board: Board,
        detectors: DetectorSet,

        budget: &Budget,
    ) -> Result<Self, OutOfMemory> {
        let mut tables = budget.lease();
        tables.grow(BYTES_PER_SQUARE * board.len() + DistanceCache::bytes(&board))?;
        let terrain = Terrain::new(board);
        let board = &terrain.board;
        let endings = endings(board);
        let mut site = Self {
            guards: Guards::new(board, &terrain.live, &endings, detectors, budget),
            store: Store::new(board, budget),
            scene: Scene {
                layout: Layout::new(board),
                regions: Regions::new(board),
                player: board.player(),
                used_sinks: Vec::new(),
            },
            generator: Generator::new(board),
            counts: Counts::default(),
            budget: budget.clone(),
            origins: Default::default(),
            endings,
            lanes: 0,
            has_run_dry: false,
            _tables: tables,
            terrain,
        };
        site.clear()?;
        Ok(site)
    }

    /// Forgets every position, and with them every lane, but keeps what was learnt of deadlocks.
    pub(crate) fn clear(&mut self) -> Result<(), OutOfMemory> {
        let (board, scene) = (&self.terrain.board, &mut self.scene);
        self.store = Store::new(board, &self.budget);
        self.lanes = 0;
        for (motion, players) in [
            (Motion::Pull, &self.endings[..]),
            (Motion::Push, &[board.player()]),
        ] {
            scene
                .layout
                .load(board, motion.reversed().targets(board).iter().copied());
            let origins = &mut self.origins[motion as usize];
            origins.clear();
            for &player in players {
                scene.player = scene.regions.survey(board, &scene.layout, player);
                let node = Node {
                    hash: scene.layout.hash(),
                    best_rank: u64::MAX,
                    cell: 0,
                    link: None,
                    player: scene.player,
                    motion,
                    owner: Owner::Origin,
                };
                origins.push(self.store.add(node, &scene.layout)?);
            }
        }
        Ok(())
    }

    /// Does a short piece of preparation, and tells whether all is done.
    pub(crate) fn prepare(&mut self) -> bool {
        self.terrain.prepare() && self.guards.prepare(&self.terrain.board)
    }

    /// The work done since the last call.
    pub(crate) fn take_work(&mut self) -> u64 {
        self.terrain.take_work() + self.guards.take_work()
    }

    /// Whether it is proved that no pushes end in a solved position. The start must not be solved.
    pub(crate) fn has_no_ending(&mut self) -> bool {
        let board = &self.terrain.board;
        let mut solved = Layout::new(board);
        solved.load(board, board.goals().iter().copied());
        let is_dead = |&player: &Square| {
            self.guards
                .glance(board, Motion::Pull, &solved, Square::WALL, player)
                .is_some()
        };
        self.endings.len() < MOST_ENDINGS && self.endings.iter().all(is_dead)
    }

    /// Whether a lane with all the boxes has run out of moves: a strong hint, but no proof, that
    /// the level is unsolvable.
    pub(crate) fn has_run_dry(&self) -> bool {
        self.has_run_dry
    }

    pub(crate) fn board(&self) -> &Board {
        &self.terrain.board
    }

    pub(crate) fn counts(&self) -> Counts {
        self.counts
    }

    /// The position that was looked at last.
    pub(crate) fn position(&self) -> Position {
        self.board()
            .position(self.scene.player, self.scene.layout.boxes().iter().copied())
    }

    pub(crate) fn position_of(&self, node: NodeId) -> Position {
        self.board()
            .position(self.store.node(node).player, self.store.boxes(node))
    }

    pub(super) fn origins(&self, motion: Motion) -> &[NodeId] {
        &self.origins[motion as usize]
    }

    pub(super) fn new_owner(&mut self) -> Owner {
        self.lanes = self.lanes.wrapping_add(1);
        Owner::Lane(self.lanes)
    }

    /// Sets up the position of `node`, or the one that `onward` leads to from there.
    pub(super) fn stage(&mut self, node: NodeId, onward: Option<Link>) {
        let (board, scene) = (&self.terrain.board, &mut self.scene);
        scene.layout.load(board, self.store.boxes(node));
        scene.player = self.store.node(node).player;
        if let Some(Link {
            haul, is_removal, ..
        }) = onward
        {
            scene.layout.shift(board, haul.from, haul.to);
            scene.player = haul.player(board);
            if is_removal {
                scene.layout.remove(board, haul.to);
            }
        }
        let removals = onward
            .into_iter()
            .chain(self.store.path(node))
            .filter(|link| link.is_removal);
        let vanished = board.starts().len() - scene.layout.boxes().len();
        scene.used_sinks.clear();
        scene
            .used_sinks
            .extend(removals.take(vanished).map(|link| link.haul.to));
        scene.player = scene.regions.survey(board, &scene.layout, scene.player);
        self.terrain.work += (30 + board.len() + 2 * scene.layout.boxes().len()) as u64;
    }
}

/// A square of each region of the solved position in which the last push can leave the player.
fn endings(board: &Board) -> Vec<Square> {
    let (mut layout, mut reach) = (Layout::new(board), Reach::new(board));
    layout.load(board, board.goals().iter().copied());
    let (mut endings, mut is_covered) = (Vec::new(), board.map(false));
    for (&goal, side) in board
        .goals()
        .iter()
        .flat_map(|goal| Direction::ALL.map(|side| (goal, side)))
    {
        let (to, needed) = Motion::Pull.step(board, goal, side);
        if layout.is_free(to)
            && layout.is_free(needed)
            && !is_covered[to]
            && endings.len() < MOST_ENDINGS
        {
            endings.push(reach.flood(board, &layout, to));
            reach
                .squares()
                .iter()
                .for_each(|&square| is_covered[square] = true);
        }
    }
    endings
}
