//! A* with deferred successors: the queue holds eight-byte edges ranked by a quick bound, and a
//! position is built, looked up and fully judged only when its edge comes first.

use alloc::{sync::Arc, vec::Vec};

use super::codec::Codec;
use super::courier::Courier;
use super::shortcut::{Packer, Scene, Shortcut};
use crate::bound::{Conflicts, Dead, Distances, Estimator};
use crate::deadlock::{Detector, DetectorSet, Detectors, Effort, LocalPatterns};
use crate::geometry::{Board, Corrals, Layout, Motion, Push, Reach, Square, Steps, Walker};
use crate::kit::buckets::Buckets;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::kit::sieve::Sieve;
use crate::level::{Cell, Direction, Level, Moves, Position};
use crate::search::tree::{Cost, Edge, Shift, Tree, Visit};
use crate::search::{Counts, Goal, Phase, Search, Step};

/// Under [`Goal::Any`], how much more the pushes to come count than those made.
const GREED: u32 = 4;
/// The work of queueing an edge, and of looking a position up.
const EDGE_WORK: u64 = 6;
const VISIT_WORK: u64 = 25;

/// The order of the queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// A packing search takes turns among the numbers of boxes on goals. Otherwise zero.
    packed: u32,
    /// No solution by way of the edge costs less.
    total: Cost,
    /// The bound on the pushes still to come.
    remaining: u32,
    /// The cost at the end of the edge.
    cost: Cost,
}

/// Without a [`Shortcut`] or a sieve the search is complete: it prunes soundly, compares whole
/// positions and forgets none.
#[derive(Debug)]
pub(crate) struct AStar {
    board: Board,
    goal: Goal,
    /// Where the player must walk once the boxes are in place.
    finish: Option<Square>,
    estimator: Estimator,
    shortcut: Option<Shortcut>,
    sieve: Option<Sieve>,
    enabled: DetectorSet,
    /// Pulls have none.
    detectors: Option<Detectors>,
    codec: Codec,
    tree: Tree,
    open: Buckets<Rank, Edge>,
    layout: Layout,
    /// The player in `layout`. The wall stands for anywhere, as at the end of a solution.
    player: Square,
    reach: Reach,
    steps: Steps,
    corrals: Corrals,
    /// The shifts to try, each with its number of moves.
    successors: Vec<(Shift, u32)>,
    phase: Phase,
    counts: Counts,
    work: u64,
    /// The `packed` of the last edge taken up.
    turn: u32,
    /// What the tolls add to every cost where boxes vanish.
    credit: u32,
    /// Whether an empty queue proves anything.
    is_complete: bool,
    floor: u32,
    /// The cost of the best solution known.
    ceiling: Cost,
    /// The node at which a solution not yet handed over ends.
    best: Option<u32>,
}

impl AStar {
    /// A forward search. Under [`Goal::Any`] it is greedy, and stops at its first solution.
    pub(crate) fn new(
        level: &Level,
        goal: Goal,
        enabled: DetectorSet,
        patterns: Option<Arc<LocalPatterns>>,
        budget: &Budget,
    ) -> Self {
        let board = Board::reduced(level);
        let detectors = Detectors::new(&board, enabled, patterns, Effort::QUICK, budget);
        Self {
            enabled,
            detectors: Some(detectors),
            ..Self::bare(board, goal, Motion::Push, budget)
        }
    }

    /// A search that pulls the boxes from the goals to their starts.
    pub(crate) fn backward(level: &Level, goal: Goal, budget: &Budget) -> Self {
        let board = Board::reduced(level);
        Self {
            finish: Some(board.player()),
            ..Self::bare(board, goal, Motion::Pull, budget)
        }
    }

    /// A forward search after which the player must stand on `finish`. With a `sieve`, it is
    /// confined to the arrangements of boxes whose hashes are in it.
    pub(crate) fn between(
        board: Board,
        finish: Option<Cell>,
        sieve: Option<Sieve>,
        goal: Goal,
        budget: &Budget,
    ) -> Self {
        let freeze = DetectorSet::from_iter([Detector::DeadSquare, Detector::Freeze]);
        // The pushes that a corral forces might all leave the sieve.
        let enabled = if sieve.is_some() {
            freeze
        } else {
            freeze.with(Detector::Corral)
        };
        Self {
            finish: finish.map(|cell| board.square(cell)),
            is_complete: sieve.is_none(),
            sieve,
            enabled,
            detectors: Some(Detectors::new(&board, freeze, None, Effort::QUICK, budget)),
            ..Self::bare(board, goal, Motion::Push, budget)
        }
    }

    fn bare(board: Board, goal: Goal, motion: Motion, budget: &Budget) -> Self {
        let distances = Distances::new(&board, motion, budget);
        let codec = Codec::new(&board, |square| distances.is_live(square));
        Self {
            goal,
            finish: None,
            estimator: Estimator::new(&board, distances),
            shortcut: None,
            sieve: None,
            enabled: DetectorSet::NONE,
            detectors: None,
            tree: Tree::new(codec.words(), budget),
            codec,
            open: Buckets::new(budget),
            layout: Layout::new(&board),
            player: Square::WALL,
            reach: Reach::new(&board),
            steps: Steps::new(&board),
            corrals: Corrals::new(&board),
            successors: Vec::new(),
            phase: Phase::Preparing,
            counts: Counts::default(),
            work: 0,
            turn: 0,
            credit: 0,
            is_complete: true,
            floor: 0,
            ceiling: Cost::MAX,
            best: None,
            board,
        }
    }

    /// Turns a new forward search for the fewest pushes into one whose boxes vanish.
    pub(super) fn vanishing(mut self, conflicts: Arc<Conflicts>) -> Self {
        self.credit = conflicts.potential().credit();
        self.shortcut = Some(Shortcut::Vanish(Courier::new(&self.board)));
        self.estimator.allow_subsets();
        self.learn(conflicts);
        self
    }

    /// Turns a new forward search for the fewest pushes into one that packs boxes at once.
    pub(super) fn packing(mut self, conflicts: Arc<Conflicts>) -> Self {
        self.is_complete = false;
        self.shortcut = Some(Shortcut::Pack(Packer::new(&self.board)));
        self.learn(conflicts);
        self
    }

    /// Strengthens the bound, which the edges in the queue meet when they come first.
    pub(super) fn learn(&mut self, conflicts: Arc<Conflicts>) {
        self.estimator.learn(conflicts);
    }

    /// Lets a prepared forward search for the fewest pushes branch off from every position along
    /// `solution`.
    pub(super) fn follow(&mut self, solution: &Moves) -> Result<(), OutOfMemory> {
        let (mut node, mut cost) = (0, Cost::ZERO);
        self.layout
            .load(&self.board, self.board.starts().iter().copied());
        for Push { square, direction } in Push::all_of(&self.board, solution) {
            let to = self.board.next(square, direction);
            if !self.layout.has_box(square) || !self.distances().is_live(to) {
                break;
            }
            self.layout.shift(&self.board, square, to);
            self.player = square;
            cost = cost + Cost::new(self.goal, 1, 0);
            let shift = Shift::new(square, to, direction.opposite());
            let visit = self.file(
                cost,
                Edge {
                    parent: node,
                    shift,
                },
            )?;
            (node, cost) = (visit.node, self.tree.cost(visit.node));
            if visit.is_cheaper
                && let Some(remaining) = self.estimate()
            {
                let rank = self.rank(Cost::ZERO, cost, remaining, self.packed());
                self.queue(rank, node, Shift::NONE)?;
            }
        }
        Ok(())
    }

    /// The work done so far.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    fn distances(&self) -> &Distances {
        self.estimator.distances()
    }

    fn is_packing(&self) -> bool {
        matches!(self.shortcut, Some(Shortcut::Pack(_)))
    }

    /// Whether walks cost something, so that the player's square matters and not only the region.
    fn counts_moves(&self) -> bool {
        !matches!(self.goal, Goal::Any | Goal::Pushes)
    }

    /// Does a piece of preparation, and plants the root after the last.
    fn prepare(&mut self) -> Result<(), OutOfMemory> {
        let board = &self.board;
        if !self.estimator.prepare(board, &mut self.work)
            || self.detectors.as_mut().is_some_and(|it| !it.prepare(board))
        {
            return Ok(());
        }
        self.phase = Phase::Searching;
        let (boxes, player) = match self.distances().motion() {
            Motion::Push => (board.starts(), board.player()),
            Motion::Pull => (board.goals(), Square::WALL),
        };
        self.layout.load(board, boxes.iter().copied());
        self.player = player;
        if board.is_stranded() || !boxes.iter().all(|&at| self.distances().is_live(at)) {
            return Ok(());
        }
        if board.starts() == board.goals() && self.finish.is_none_or(|at| at == board.player()) {
            let root = self.file(Cost::ZERO, Edge::ROOT)?.node;
            (self.ceiling, self.best) = (Cost::ZERO, Some(root));
            return Ok(());
        }
        if let Some(detectors) = &mut self.detectors
            && let Some(kind) = detectors.position(board, &self.layout, player, DetectorSet::CHEAP)
        {
            self.counts.prune(kind);
            return Ok(());
        }
        self.arrive(Rank::default(), Edge::ROOT)
    }

    /// Takes up the first edge of the queue.
    fn advance(&mut self) -> Result<Step, OutOfMemory> {
        let Some((rank, edge)) = self.pop() else {
            return Ok(match (self.is_complete, self.ceiling) {
                (false, _) => Step::GaveUp,
                (true, Cost::MAX) => Step::Unsolvable,
                (true, _) => Step::Solved,
            });
        };
        self.work += EDGE_WORK;
        if rank.total >= self.ceiling {
            return Ok(Step::Running);
        }
        if self.is_complete && self.goal != Goal::Any {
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
            self.expand(edge.parent, rank)?;
        }
        Ok(Step::Running)
    }

    fn pop(&mut self) -> Option<(Rank, Edge)> {
        if !self.is_packing() {
            return self
                .open
                .pop()
                .filter(|(rank, _)| rank.total < self.ceiling);
        }
        let next = Rank {
            packed: self.turn + 1,
            ..Rank::default()
        };
        let (rank, edge) = self.open.pop_from(next).or_else(|| self.open.pop())?;
        self.turn = rank.packed;
        Some((rank, edge))
    }

    fn play(&mut self, shift: Shift) {
        if shift.to().is_wall() {
            self.layout.remove(&self.board, shift.from());
        } else {
            self.layout.shift(&self.board, shift.from(), shift.to());
            self.player = self.board.next(shift.to(), shift.side());
        }
    }

    /// Expands the position in `layout` if it is new or has become cheaper.
    fn arrive(&mut self, rank: Rank, edge: Edge) -> Result<(), OutOfMemory> {
        // A greedy search has no use for a cheaper way to the same position.
        let cost = if self.goal == Goal::Any {
            Cost::ZERO
        } else {
            rank.cost
        };
        let visit = self.file(cost, edge)?;
        if !visit.is_cheaper {
            self.counts.duplicated += 1;
            return Ok(());
        }
        self.expand(visit.node, rank)
    }

    fn file(&mut self, cost: Cost, edge: Edge) -> Result<Visit, OutOfMemory> {
        let name = self.flood();
        self.work += VISIT_WORK + self.layout.boxes().len() as u64 / 2;
        self.codec.pack(&self.layout, self.tree.next_key());
        let hash = self.layout.hash() ^ self.board.player_key(name);
        self.tree.visit(hash, name, cost, edge)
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
    fn expand(&mut self, node: u32, rank: Rank) -> Result<(), OutOfMemory> {
        let Some(remaining) = self.estimate() else {
            return Ok(());
        };
        let own = self.rank(rank.total, rank.cost, remaining, self.packed());
        if self.goal == Goal::Any {
            if node == 0 {
                self.floor = remaining;
            }
        } else if own.total > rank.total {
            return self.queue(own, node, Shift::NONE);
        }
        self.counts.expanded += 1;
        if self.counts_moves() && !self.player.is_wall() {
            let reached = self.steps.measure(&self.board, &self.layout, self.player);
            self.work += (reached / 2 + self.board.len() / 64) as u64;
        }
        if remaining == 0 && !self.player.is_wall() {
            self.conclude(node, rank.cost);
        }
        let packed_after = |shift: Shift, board: &Board| {
            own.packed + u32::from(board.is_goal(shift.to()))
                - u32::from(board.is_goal(shift.from()))
        };
        let is_packing = self.is_packing();
        let cut = self.take_shortcut();
        match cut {
            Some((shift, _)) => self.successors.splice(.., [(shift, 0)]).for_each(drop),
            None => self.list_successors(),
        }
        for at in 0..self.successors.len() {
            let (shift, moves) = self.successors[at];
            self.counts.generated += 1;
            let (pushes, after) = match cut {
                Some((_, pushes)) => (pushes, Some(0)),
                None => (1, self.estimate_after(shift)),
            };
            if let Some(remaining) = after {
                let cost = rank.cost + Cost::new(self.goal, pushes, moves);
                let packed = if is_packing {
                    packed_after(shift, &self.board)
                } else {
                    0
                };
                self.queue(self.rank(own.total, cost, remaining, packed), node, shift)?;
            }
        }
        Ok(())
    }

    fn take_shortcut(&mut self) -> Option<(Shift, u32)> {
        self.shortcut.as_mut()?.find(&mut Scene {
            board: &self.board,
            layout: &mut self.layout,
            player: self.player,
            reach: &self.reach,
            estimator: &mut self.estimator,
            work: &mut self.work,
        })
    }

    fn packed(&self) -> u32 {
        let boxes = self.layout.boxes().iter().take_while(|_| self.is_packing());
        boxes.filter(|&&square| self.board.is_goal(square)).count() as u32
    }

    #[inline]
    fn rank(&self, at_least: Cost, cost: Cost, remaining: u32, packed: u32) -> Rank {
        // Each push takes a box to the other colour of a chessboard, so all solutions of a level
        // have the same parity.
        let odd = match self.estimator.potential() {
            Some(potential) if !self.goal.counts_moves_first() => {
                (cost.first() ^ remaining ^ self.credit ^ potential.start()) & 1
            }
            _ => 0,
        };
        let total = match self.goal {
            Goal::Any => cost + Cost::new(self.goal, GREED * remaining, 0),
            goal => at_least.max(cost + Cost::new(goal, remaining + odd, remaining + odd)),
        };
        Rank {
            packed,
            total,
            remaining,
            cost,
        }
    }

    fn queue(&mut self, rank: Rank, parent: u32, shift: Shift) -> Result<(), OutOfMemory> {
        self.work += EDGE_WORK;
        if rank.total >= self.ceiling {
            return Ok(());
        }
        self.open.push(rank, Edge { parent, shift })
    }

    /// The full bound on the pushes to come, or `None` if the position is dead.
    fn estimate(&mut self) -> Option<u32> {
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
            let verdict = detectors.after_move(board, &self.layout, to, from, DetectorSet::CHEAP);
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
    fn walk_to(&self, square: Square) -> Option<u32> {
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

    /// Keeps the way to `node`, whose boxes are all in place, if it is the best so far.
    fn conclude(&mut self, node: u32, cost: Cost) {
        let Some(walk) = self.finish.map_or(Some(0), |square| self.walk_to(square)) else {
            return;
        };
        let cost = cost + Cost::new(self.goal, 0, walk);
        if cost >= self.ceiling {
            return;
        }
        if let Some(Shortcut::Vanish(_)) = self.shortcut {
            (self.ceiling, self.is_complete) = (Cost::ZERO, false);
            return;
        }
        self.ceiling = if self.goal == Goal::Any {
            Cost::ZERO
        } else {
            cost
        };
        self.best = Some(node);
    }

    /// The pushes of the solution that ends at `node`. This uses `layout`.
    fn pushes_to(&mut self, node: u32) -> Option<Vec<Push>> {
        let shifts = self.tree.path(node);
        let push = |square, shift: &Shift| Push {
            square,
            direction: shift.side().opposite(),
        };
        if self.distances().motion() == Motion::Pull {
            return Some(shifts.iter().rev().map(|it| push(it.to(), it)).collect());
        }
        let mut pushes = Vec::new();
        self.layout
            .load(&self.board, self.board.starts().iter().copied());
        self.player = self.board.player();
        for shift in shifts {
            let mut route = None;
            if let Some(Shortcut::Pack(packer)) = &mut self.shortcut {
                let potential = self.estimator.potential()?;
                route = packer.pushes(&self.board, &self.layout, self.player, potential, shift);
            }
            match route {
                Some(route) => pushes.extend(route),
                None => pushes.push(push(shift.from(), &shift)),
            }
            self.play(shift);
        }
        Some(pushes)
    }
}

impl Search for AStar {
    fn step(&mut self, work: u64) -> Step {
        let end = self.work.saturating_add(work);
        loop {
            let outcome = match self.phase {
                Phase::Preparing => self.prepare().map(|()| Step::Running),
                _ => self.advance(),
            };
            self.work += self.detectors.as_mut().map_or(0, Detectors::take_work);
            match outcome.unwrap_or(Step::OutOfMemory) {
                Step::Running if self.work < end => {}
                step => return step,
            }
        }
    }

    fn counts(&self) -> Counts {
        self.counts
    }

    fn phase(&self) -> Phase {
        self.phase
    }

    fn position(&self) -> Option<Position> {
        let boxes = self.layout.boxes().iter().copied();
        (!self.player.is_wall()).then(|| self.board.position(self.player, boxes))
    }

    fn take_solution(&mut self) -> Option<Vec<Direction>> {
        let node = self.best.take()?;
        let pushes = self.pushes_to(node)?;
        let mut moves = Walker::moves(&self.board, pushes)?;
        if let (Some(finish), Motion::Push) = (self.finish, self.distances().motion()) {
            let (board, layout) = (&self.board, &self.layout);
            Walker::new(board).walk(board, layout, self.player, finish, &mut moves)?;
        }
        Some(moves)
    }

    fn lower_bound(&self) -> Option<u32> {
        (self.phase != Phase::Preparing).then_some(self.floor)
    }

    fn offer(&mut self, solution: &Moves) {
        let cost = match self.goal {
            Goal::Any => Cost::ZERO,
            goal => Cost::of(goal, solution) + Cost::new(goal, self.credit, 0),
        };
        self.ceiling = self.ceiling.min(cost);
    }
}
