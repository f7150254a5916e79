//! One feature space search.

use alloc::{boxed::Box, vec::Vec};

use super::children::{Child, Health};
use super::frontier::{Entry, Frontier, Task};
use super::guides::{Features, Guide};
use super::menu::Menu;
use super::novelty::Novelty;
use super::site::Site;
use super::store::{Link, Node, NodeId, Owner};
use super::unwind::Unwinder;
use crate::geometry::{Board, MacroMove};
use crate::kit::budget::OutOfMemory;
use crate::kit::mix::mix;
use crate::search::Insight;

/// Of a position's unadvised moves, this many are queued at first, and this many at each refill.
/// Most are never tried, and memory is dearer than generating them again.
const FIRST_BATCH: usize = 6;
const LATER_BATCH: usize = 24;
/// The work allowed for learning deadlocks, as a percentage of that of expanding.
const LEARNING_PERCENT: u64 = 35;
/// The low bits of a rank, which break ties.
const TIE_BITS: u32 = 4;

/// Which moves add to the weight of a path. Each cell tries its lightest paths first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Toll {
    /// None, so each cell is searched greedily.
    Free,
    /// Those that no advisor chose.
    Unadvised,
    /// Those that no advisor chose and that put a box where the cell has seen one before.
    Familiar,
    /// As `Familiar`, but a move is also free if it makes a new pair of boxes.
    FamiliarPair,
}

/// How a turn ended.
pub(crate) enum Turn {
    Going,
    /// The guide has what it was looking for, at this node.
    Arrived(NodeId),
    /// The lane met one of the opposite direction.
    Met(Box<Unwinder>),
    /// No move is left.
    Spent,
}

pub(crate) struct Lane {
    guide: Box<dyn Guide>,
    owner: Owner,
    frontier: Frontier,
    /// The origins not yet expanded.
    roots: Vec<NodeId>,
    /// What a move that no advisor chose weighs: 1, or 0 for a purely greedy lane.
    toll: u32,
    novelty: Option<Novelty>,
    seed: u64,
    /// The work of the last turn, a share of which goes to learning deadlocks.
    last_work: u64,
}

impl Lane {
    pub(crate) fn new(site: &mut Site, guide: Box<dyn Guide>, toll: Toll, seed: u64) -> Self {
        Self {
            owner: site.new_owner(),
            frontier: Frontier::new(&site.budget),
            roots: site.origins(guide.motion()).to_vec(),
            toll: u32::from(toll != Toll::Free),
            novelty: matches!(toll, Toll::Familiar | Toll::FamiliarPair)
                .then(|| Novelty::new(toll == Toll::FamiliarPair, &site.budget)),
            seed: mix(seed),
            last_work: 0,
            guide,
        }
    }

    /// The best position so far that has not turned out to lead nowhere.
    pub(crate) fn best(&self) -> Option<NodeId> {
        self.frontier.leader().map(|cell| cell.best)
    }

    pub(crate) fn insight(&self, site: &Site) -> Insight {
        let cells = self.frontier.cells().iter();
        let mut grid = alloc::collections::BTreeMap::new();
        for cell in cells {
            *grid
                .entry((cell.features.placed, cell.features.regions))
                .or_insert(0) += cell.positions;
        }
        Insight {
            best: self.best().map(|node| site.position_of(node)),
            packed: self
                .frontier
                .leader()
                .map_or(0, |cell| cell.features.placed.into()),
            plan: self
                .guide
                .plan()
                .into_iter()
                .map(|square| site.board().cell(square))
                .collect(),
            features: grid
                .into_iter()
                .map(|((placed, regions), count)| (placed.into(), regions.into(), count))
                .collect(),
        }
    }

    /// Tries one move.
    pub(crate) fn turn(&mut self, site: &mut Site) -> Result<Turn, OutOfMemory> {
        if let Some(root) = self.roots.pop() {
            site.stage(root, None);
            return self.settle(site, None, 0);
        }
        // 1. Take the lightest move of the cell whose turn it is.
        let Some(entry) = self.frontier.pop() else {
            site.has_run_dry |= !self.guide.is_planning();
            return Ok(Turn::Spent);
        };
        if entry.task == Task::Refill {
            site.stage(entry.parent, None);
            let features = site.assess(&mut *self.guide);
            return self.expand(
                site,
                entry.parent,
                features,
                entry.weight - self.toll,
                Some(entry),
            );
        }
        let link = Link {
            parent: entry.parent,
            haul: entry.haul,
            is_removal: entry.task == Task::Remove,
        };
        site.stage(link.parent, Some(link));

        // 2. Drop it if another route got there first, or if the position is dead.
        let (motion, scene, board) = (self.guide.motion(), &site.scene, &site.terrain.board);
        let hash = scene.hash(board);
        let is_same = |node: &Node| {
            node.player == scene.player
                && node.motion == motion
                && [self.owner, Owner::Dead].contains(&node.owner)
        };
        if site.store.find(hash, is_same).is_some() {
            site.counts.duplicated += 1;
            return Ok(Turn::Going);
        }
        if !link.is_removal {
            let (layout, player) = (&scene.layout, link.haul.player(board));
            let allowance = core::mem::take(&mut self.last_work) * LEARNING_PERCENT / 100;
            let verdict = site
                .guards
                .examine(board, motion, layout, link.haul.to, player);
            if let Some(detector) =
                verdict.or_else(|| site.guards.study(board, motion, layout, player, allowance))
            {
                site.counts.prune(detector);
                let node = Node {
                    hash,
                    best_rank: 0,
                    cell: 0,
                    link: None,
                    player: scene.player,
                    motion,
                    owner: Owner::Dead,
                };
                site.store.add(node, layout)?;
                return Ok(Turn::Going);
            }
        }
        if self.guide.is_planning() && !site.could_undo(link) {
            return Ok(Turn::Going);
        }
        self.settle(site, Some(link), entry.weight)
    }

    /// Stores the staged position, and expands it.
    fn settle(
        &mut self,
        site: &mut Site,
        link: Option<Link>,
        weight: u32,
    ) -> Result<Turn, OutOfMemory> {
        // 3. File it under the cell of the best position on its path, so that a setback competes
        //    within the cell that it is trying to improve on.
        let features = site.assess(&mut *self.guide);
        let (rank, key) = (self.guide.rank(&features), self.guide.cell(&features));
        let inherited = link
            .map(|link| site.store.node(link.parent))
            .filter(|parent| parent.best_rank <= rank);
        let is_best = inherited.is_none();
        let (best_rank, cell) = inherited.map_or((rank, self.frontier.number(key)), |parent| {
            (parent.best_rank, parent.cell)
        });
        let (hash, player) = (site.scene.hash(site.board()), site.scene.player);
        let node = Node {
            hash,
            best_rank,
            cell,
            link,
            player,
            motion: self.guide.motion(),
            owner: self.owner,
        };
        let id = site.store.add(node, &site.scene.layout)?;
        if is_best {
            self.frontier.file_best(key, id, rank, features);
        }
        self.frontier.count_position(cell);
        if site.scene.layout.boxes().is_empty() {
            return Ok(Turn::Arrived(id));
        }
        site.counts.expanded += 1;
        // Progress wipes out the weight. Otherwise a late arrival in a cell would wait for ever behind
        // the descendants of an early one that leads nowhere.
        let weight = if is_best { 0 } else { weight };
        self.expand(site, id, features, weight, None)
    }

    /// A greedy lane prefers short hauls. The others draw lots.
    fn tie_break(&self, board: &Board, MacroMove { from, to, .. }: MacroMove) -> u64 {
        if self.toll == 0 {
            u64::from(board.apart(from, to)).min((1 << TIE_BITS) - 1)
        } else {
            mix(self.seed ^ u64::from(from.0) << 16 ^ u64::from(to.0)) >> (u64::BITS - TIE_BITS)
        }
    }

    /// Queues the first batch of the staged position's moves, or the one that `refill` starts.
    fn expand(
        &mut self,
        site: &mut Site,
        id: NodeId,
        features: Features,
        weight: u32,
        refill: Option<Entry>,
    ) -> Result<Turn, OutOfMemory> {
        // 4. Generate and score the children.
        let (motion, work_before) = (self.guide.motion(), site.terrain.work);
        if let Some(crossing) = site.generate(&mut *self.guide, self.owner, features) {
            return Ok(Turn::Met(Box::new(Unwinder::new(site, id, crossing))));
        }
        let Site {
            terrain,
            guards,
            scene,
            counts,
            generator,
            store,
            ..
        } = site;
        let mut menu = Menu {
            parent_rank: self.guide.rank(&features) << TIE_BITS,
            parent: features,
            refusals: 0,
            layout: &mut scene.layout,
            children: &mut generator.children,
            terrain,
            guards,
            counts,
            motion,
        };
        self.guide.winnow(&mut menu);
        for child in menu.children.iter_mut() {
            let tie = self.tie_break(&menu.terrain.board, child.haul);
            child.rank = self.guide.rank(&child.features) << TIE_BITS | tie;
        }

        // 5. Consult the advisors. Where there is hardly a choice, the best move is free too.
        if refill.is_none() && self.toll > 0 {
            self.guide.advise(&mut menu);
            if (0..menu.children.len())
                .filter(|&at| menu.is_alive(at))
                .nth(2)
                .is_none()
            {
                menu.advise_best(|_| true);
            }
        }

        let cell = store.node(id).cell;
        if let (None, Some(novelty)) = (refill, &mut self.novelty) {
            novelty.advise(&mut menu, cell)?;
        }

        // 6. Queue the advised moves and a batch of the others.
        let entry = |child: &Child, task| Entry {
            weight: weight + if child.is_advised { 0 } else { self.toll },
            rank: child.rank,
            parent: id,
            haul: child.haul,
            task,
        };
        let task = |child: &Child| {
            if child.is_removal {
                Task::Remove
            } else {
                Task::Move
            }
        };
        let is_due = |child: &Child| {
            refill.is_none_or(|first| (child.rank, child.haul) >= (first.rank, first.haul))
        };
        let children = menu.children;
        children.retain(|child| !child.is_known && child.health != Health::Dead && is_due(child));
        let batch = if refill.is_some() {
            LATER_BATCH
        } else {
            FIRST_BATCH + children.iter().filter(|child| child.is_advised).count()
        };
        if children.len() > batch {
            let (_, next, _) = children.select_nth_unstable_by_key(batch, |child| {
                (!child.is_advised, child.rank, child.haul)
            });
            self.frontier.push(cell, entry(next, Task::Refill))?;
        }
        for child in children.iter().take(batch) {
            self.frontier.push(cell, entry(child, task(child)))?;
        }
        site.terrain.work += 60;
        self.last_work += site.terrain.work - work_before;
        Ok(Turn::Going)
    }
}
