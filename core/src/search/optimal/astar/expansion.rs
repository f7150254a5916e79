//! From an edge of the queue to a node, and from there to more edges.

use super::AStar;
use super::order::{Order, Rank};
use crate::bound::Dead;
use crate::deadlock::{Detector, DetectorSet};
use crate::geometry::{Push, Square};
use crate::kit::budget::OutOfMemory;
use crate::level::Direction;
use crate::search::Step;
use crate::search::optimal::shortcut::Expansion;
use crate::search::tree::{Cost, Edge, Shift, Visit};

/// The work of queueing or taking an edge, and of looking a position up.
const EDGE_WORK: u64 = 8;
const VISIT_WORK: u64 = 35;

/// The detectors that are quick enough for every edge. The others wait for a new node.
const EARLY: DetectorSet = DetectorSet::NONE
    .with(Detector::Corner)
    .with(Detector::DeadSquare)
    .with(Detector::Freeze);
const LATE: DetectorSet = DetectorSet::NONE
    .with(Detector::Diagonal)
    .with(Detector::Pattern);

impl AStar {
    /// Takes up the first edge of the queue.
    pub(super) fn advance(&mut self) -> Result<Step, OutOfMemory> {
        self.work += EDGE_WORK;
        let (rank, edge) = match self.open.pop() {
            Some((rank, edge)) if rank.total < self.ceiling => (rank, edge),
            Some(_) if self.open.order == Order::Turns => return Ok(Step::Running),
            _ if !self.is_complete => return Ok(Step::GaveUp),
            _ if self.ceiling == Cost::MAX => return Ok(Step::Unsolvable),
            _ => return Ok(Step::Solved),
        };
        if self.is_complete && self.open.order != Order::Greedy {
            self.floor = rank.total.first().saturating_sub(self.credit);
        }
        let key = self.tree.key(edge.parent);
        self.codec.unpack(&self.board, key, &mut self.layout);
        self.player = self.tree.player(edge.parent);
        if edge.shift != Shift::NONE {
            self.play(edge.shift);
            self.arrive(rank, edge)?;
        } else if self.tree.cost(edge.parent) == rank.cost {
            self.flood();
            self.expand(edge.parent, rank, Square::WALL)?;
        }
        Ok(Step::Running)
    }

    pub(super) fn play(&mut self, shift: Shift) {
        if shift.to().is_wall() {
            self.layout.remove(&self.board, shift.from());
        } else {
            self.layout.shift(&self.board, shift.from(), shift.to());
            self.player = self.board.next(shift.to(), shift.side());
        }
    }

    /// Expands the position in `layout` if it is new or has become cheaper.
    pub(super) fn arrive(&mut self, rank: Rank, edge: Edge) -> Result<(), OutOfMemory> {
        // A greedy search has no use for a cheaper way to the same position.
        let cost = match self.open.order {
            Order::Greedy => Cost::ZERO,
            _ => rank.cost,
        };
        let visit = self.file(cost, edge)?;
        if !visit.is_cheaper {
            self.counts.duplicated += 1;
            return Ok(());
        }
        self.expand(visit.node, rank, edge.shift.to())
    }

    pub(super) fn file(&mut self, cost: Cost, edge: Edge) -> Result<Visit, OutOfMemory> {
        let name = self.flood();
        self.work += VISIT_WORK + self.layout.boxes().len() as u64 / 2;
        self.codec.pack(&self.layout, self.tree.next_key());
        self.tree.visit(self.layout.hash(), name, cost, edge)
    }

    /// Finds the player's region where only that matters, and returns the square that stands for
    /// the player in the tree.
    fn flood(&mut self) -> Square {
        if self.counts_moves() || self.player.is_wall() {
            return self.player;
        }
        let name = self.reach.flood(&self.board, &self.layout, self.player);
        self.work += self.reach.squares().len() as u64 / 2;
        name
    }

    /// Queues the edges of `node`, or the node itself if its full bound is worse than `rank`.
    /// `moved` is the box that has just arrived, or else the wall.
    fn expand(&mut self, node: u32, rank: Rank, moved: Square) -> Result<(), OutOfMemory> {
        if self.counts_moves() && !self.measure_walks(rank.cost) {
            self.counts.duplicated += 1;
            return Ok(());
        }
        let Some(remaining) = self.estimate() else {
            return Ok(());
        };
        let own = self.rank(rank.total, rank.cost, remaining, self.packed());
        if own.total >= self.ceiling || self.is_dead(moved) {
            return Ok(());
        }
        if self.open.keeps_totals() && own.total > rank.total {
            return self.queue(own, node, Shift::NONE);
        }
        self.counts.expanded += 1;
        self.expanded = Some(node);
        if node == 0 && self.open.order == Order::Greedy {
            self.floor = remaining;
        }
        if remaining == 0 && !self.player.is_wall() {
            self.conclude(node, rank.cost);
        }
        if let Some((shift, pushes)) = self.take_shortcut() {
            self.counts.generated += 1;
            return self.branch(node, own, shift, Cost::from_first(pushes), 0);
        }
        self.list_successors();
        for at in 0..self.successors.len() {
            let (shift, moves) = self.successors[at];
            self.counts.generated += 1;
            if let Some(remaining) = self.estimate_after(shift) {
                self.branch(node, own, shift, Cost::new(self.goal, 1, moves), remaining)?;
            }
        }
        Ok(())
    }

    /// Measures the player's walks, and tells whether the position is worth its `cost`: it is not
    /// if walking here from another square among the same boxes costs no more.
    fn measure_walks(&mut self, cost: Cost) -> bool {
        if self.player.is_wall() {
            return true;
        }
        let reached = self.steps.measure(&self.board, &self.layout, self.player);
        self.work += (8 + reached / 2 + self.board.len() / 64) as u64;
        self.codec.pack(&self.layout, self.tree.next_key());
        let mut is_worth = true;
        self.tree
            .for_each_alike(self.layout.hash(), |_, player, other| {
                let walk = self.steps.to(player).filter(|&walk| walk > 0);
                is_worth &=
                    walk.is_none_or(|walk| other + Cost::new(self.goal, 0, walk.into()) > cost);
            });
        is_worth
    }

    fn is_dead(&mut self, moved: Square) -> bool {
        let Some(detectors) = self.detectors.as_mut().filter(|_| !moved.is_wall()) else {
            return false;
        };
        // A badly packed goal area would take up every turn of its number of boxes. In the other
        // orders, the costly detectors take more time than they save.
        let which = match self.open.order {
            Order::Turns => LATE.with(Detector::Matching).with(Detector::Corral),
            _ => LATE,
        };
        let verdict = detectors.after_move(&self.board, &self.layout, moved, self.player, which);
        verdict.inspect(|&kind| self.counts.prune(kind)).is_some()
    }

    fn take_shortcut(&mut self) -> Option<(Shift, u32)> {
        self.shortcut.as_mut()?.find(&mut Expansion {
            board: &self.board,
            layout: &mut self.layout,
            player: self.player,
            reach: &self.reach,
            estimator: &mut self.estimator,
            work: &mut self.work,
        })
    }

    pub(super) fn packed(&self) -> u32 {
        let is_counted = self.open.order == Order::Turns;
        let boxes = self.layout.boxes().iter().take_while(|_| is_counted);
        boxes.filter(|&&square| self.board.is_goal(square)).count() as u32
    }

    /// Queues an edge of `node`, whose rank is `own`.
    #[inline]
    fn branch(
        &mut self,
        node: u32,
        own: Rank,
        shift: Shift,
        cost: Cost,
        remaining: u32,
    ) -> Result<(), OutOfMemory> {
        let count =
            |square| u32::from(self.open.order == Order::Turns && self.board.is_goal(square));
        let packed = own.packed + count(shift.to()) - count(shift.from());
        self.queue(
            self.rank(own.total, own.cost + cost, remaining, packed),
            node,
            shift,
        )
    }

    #[inline]
    pub(super) fn rank(&self, at_least: Cost, cost: Cost, remaining: u32, packed: u32) -> Rank {
        // Each push takes a box to the other colour of a chessboard, so the pushes of all the
        // solutions of a level have the same parity.
        let odd = match self.estimator.potential() {
            Some(potential) if !self.goal.counts_moves_first() => {
                (cost.first() ^ remaining ^ self.credit ^ potential.start()) & 1
            }
            _ => 0,
        };
        let rest = Cost::new(self.goal, remaining + odd, remaining + odd);
        Rank {
            packed,
            total: at_least.max(cost + rest),
            remaining,
            cost,
        }
    }

    pub(super) fn queue(
        &mut self,
        rank: Rank,
        parent: u32,
        shift: Shift,
    ) -> Result<(), OutOfMemory> {
        self.work += EDGE_WORK;
        if rank.total >= self.ceiling {
            return Ok(());
        }
        self.open.push(rank, Edge { parent, shift })
    }

    /// The full bound on the pushes to come, or `None` if the position is dead.
    pub(super) fn estimate(&mut self) -> Option<u32> {
        if self.player.is_wall() {
            return Some(0);
        }
        let (board, layout) = (&self.board, &self.layout);
        match (self.estimator).bound(board, layout, self.player, &mut self.work) {
            Ok(bound) => Some(bound),
            Err(Dead::Unmatched) => self.prune(Detector::Matching),
            Err(Dead::Conflict) => self.prune(Detector::Pattern),
        }
    }

    /// The quick bound after `shift`, or `None` if that leads to a dead position.
    fn estimate_after(&mut self, shift: Shift) -> Option<u32> {
        let (board, from, to) = (&self.board, shift.from(), shift.to());
        let hash = self.layout.hash() ^ board.box_key(from) ^ board.box_key(to);
        self.work += 2;
        self.sieve
            .as_ref()
            .is_none_or(|it| it.contains(hash))
            .then_some(())?;
        if let Some(detectors) = &mut self.detectors {
            self.layout.shift(board, from, to);
            let verdict = detectors.after_move(board, &self.layout, to, from, EARLY);
            self.layout.shift(board, to, from);
            if let Some(kind) = verdict {
                return self.prune(kind);
            }
        }
        if self.player.is_wall() {
            return self.distances().is_live(to).then_some(0);
        }
        self.work += self.layout.boxes().len().min(256) as u64 / 8;
        let bound = self.estimator.after(&self.layout, from, to, shift.side());
        bound.or_else(|| self.prune(Detector::Matching))
    }

    /// The bound prunes whichever detectors are on, but only those that are get the credit.
    fn prune<T>(&mut self, kind: Detector) -> Option<T> {
        if self.enabled.contains(kind) {
            self.counts.prune(kind);
        }
        None
    }

    /// The moves that it takes to walk to `square`, where they count.
    #[inline]
    pub(super) fn walk_to(&self, square: Square) -> Option<u32> {
        if self.player.is_wall() {
            self.layout.is_free(square).then_some(0)
        } else if self.counts_moves() {
            self.steps.to(square).map(u32::from)
        } else {
            self.reach.contains(square).then_some(0)
        }
    }

    fn list_successors(&mut self) {
        self.successors.clear();
        if self.enabled.contains(Detector::Corral) && !self.counts_moves() {
            let (board, layout) = (&self.board, &self.layout);
            let is_dead = |square| !self.estimator.distances().is_live(square);
            let forced =
                (self.corrals).forced_pushes(board, layout, &self.reach, is_dead, &mut self.work);
            if let Some(pushes) = forced {
                if pushes.is_empty() {
                    self.counts.prune(Detector::Corral);
                }
                let shift = |&Push { square, direction }: &Push| {
                    Shift::new(square, board.next(square, direction), direction.opposite())
                };
                self.successors
                    .extend(pushes.iter().map(|push| (shift(push), 1)));
                return;
            }
        }
        self.work += self.layout.boxes().len() as u64;
        for &from in self.layout.boxes() {
            for side in Direction::ALL {
                if let Some(walk) = self.walk_to(self.board.next(from, side))
                    && let (to, needed) = self.distances().motion().step(&self.board, from, side)
                    && self.layout.is_free(needed)
                {
                    self.successors.push((Shift::new(from, to, side), walk + 1));
                }
            }
        }
    }
}
