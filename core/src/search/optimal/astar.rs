//! A* with deferred successors: the queue holds eight-byte edges ranked by a quick bound, and a
//! position is built, looked up and fully judged only when its edge comes first.

use alloc::{sync::Arc, vec::Vec};

use super::codec::Codec;
use crate::bound::{Distances, Matching};
use crate::deadlock::{Detector, DetectorSet, Detectors, Effort, LocalPatterns};
use crate::geometry::{Board, Corrals, FAR, Layout, Motion, Push, Reach, Square, Steps, Walker};
use crate::kit::buckets::Buckets;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::level::{Direction, Level, Moves, Position};
use crate::search::tree::{Cost, Edge, Shift, Tree};
use crate::search::{Counts, Goal, Phase, Search, Step};

/// Under [`Goal::Any`], how much more the pushes to come count than those made.
const GREED: u32 = 4;
/// The work of queueing an edge, and of looking a position up.
const EDGE_WORK: u64 = 6;
const VISIT_WORK: u64 = 25;

/// The order of the queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// No solution by way of the edge costs less.
    total: Cost,
    /// The bound on the pushes still to come.
    remaining: u32,
    /// The cost at the end of the edge.
    cost: Cost,
}

/// A complete search: it prunes soundly, compares whole positions and forgets none.
#[derive(Debug)]
pub(crate) struct AStar {
    board: Board,
    goal: Goal,
    /// Where the player must walk once the boxes are in place.
    finish: Option<Square>,
    distances: Distances,
    matching: Matching,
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
    floor: u32,
    /// The cost of the best solution known.
    ceiling: Cost,
    solution: Option<Vec<Push>>,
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

    fn bare(board: Board, goal: Goal, motion: Motion, budget: &Budget) -> Self {
        let distances = Distances::new(&board, motion, budget);
        let codec = Codec::new(&board, |square| distances.is_live(square));
        Self {
            goal,
            finish: None,
            distances,
            matching: Matching::new(&board),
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
            floor: 0,
            ceiling: Cost::MAX,
            solution: None,
            board,
        }
    }

    /// Whether walks cost something, so that the player's square matters and not only the region.
    fn counts_moves(&self) -> bool {
        !matches!(self.goal, Goal::Any | Goal::Pushes)
    }

    /// Does a piece of preparation, and plants the root after the last.
    fn prepare(&mut self) -> Result<(), OutOfMemory> {
        let board = &self.board;
        if !self.distances.prepare(board, &mut self.work)
            || self.detectors.as_mut().is_some_and(|it| !it.prepare(board))
        {
            return Ok(());
        }
        self.phase = Phase::Searching;
        let (boxes, player) = match self.distances.motion() {
            Motion::Push => (board.starts(), board.player()),
            Motion::Pull => (board.goals(), Square::WALL),
        };
        self.layout.load(board, boxes.iter().copied());
        self.player = player;
        if board.is_stranded() || !boxes.iter().all(|&at| self.distances.is_live(at)) {
            return Ok(());
        }
        if board.starts() == board.goals() && self.finish.is_none_or(|at| at == board.player()) {
            (self.ceiling, self.solution) = (Cost::ZERO, Some(Vec::new()));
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
        let Some((rank, edge)) = self
            .open
            .pop()
            .filter(|(rank, _)| rank.total < self.ceiling)
        else {
            let is_solved = self.ceiling < Cost::MAX;
            return Ok(if is_solved {
                Step::Solved
            } else {
                Step::Unsolvable
            });
        };
        if self.goal != Goal::Any {
            self.floor = rank.total.first();
        }
        let key = self.tree.key(edge.parent);
        self.codec.unpack(&self.board, key, &mut self.layout);
        self.work += VISIT_WORK + self.layout.boxes().len() as u64 / 2;
        if edge.shift != Shift::NONE {
            let (from, to) = (edge.shift.from(), edge.shift.to());
            self.layout.shift(&self.board, from, to);
            self.player = self.board.next(to, edge.shift.side());
            self.arrive(rank, edge)?;
        } else if self.tree.cost(edge.parent) == rank.cost {
            self.player = self.tree.player(edge.parent);
            self.flood();
            self.expand(edge.parent, rank)?;
        }
        Ok(Step::Running)
    }

    /// Files the position in `layout`, and expands it if it is new or has become cheaper.
    fn arrive(&mut self, rank: Rank, edge: Edge) -> Result<(), OutOfMemory> {
        let name = self.flood();
        self.codec.pack(&self.layout, self.tree.next_key());
        let hash = self.layout.hash() ^ self.board.player_key(name);
        let cost = if self.goal == Goal::Any {
            Cost::ZERO
        } else {
            rank.cost
        };
        match self.tree.visit(hash, name, cost, edge)? {
            Some(node) => self.expand(node, rank),
            None => {
                self.counts.duplicated += 1;
                Ok(())
            }
        }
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
        let own = self.rank(rank.total, rank.cost, remaining);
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
        self.list_successors();
        for at in 0..self.successors.len() {
            let (shift, moves) = self.successors[at];
            self.counts.generated += 1;
            if let Some(remaining) = self.estimate_after(shift) {
                let cost = rank.cost + Cost::new(self.goal, 1, moves);
                self.queue(self.rank(own.total, cost, remaining), node, shift)?;
            }
        }
        Ok(())
    }

    fn rank(&self, at_least: Cost, cost: Cost, remaining: u32) -> Rank {
        let total = match self.goal {
            Goal::Any => cost + Cost::new(self.goal, GREED * remaining, 0),
            goal => at_least.max(cost + Cost::new(goal, remaining, remaining)),
        };
        Rank {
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
        let bound =
            self.matching
                .update(board, &self.distances, layout, self.player, &mut self.work);
        bound.or_else(|| self.prune(Detector::Matching))
    }

    /// The quick bound after `shift`, or `None` if that leads to a dead position.
    fn estimate_after(&mut self, shift: Shift) -> Option<u32> {
        let (board, from, to) = (&self.board, shift.from(), shift.to());
        if let Some(detectors) = &mut self.detectors {
            self.layout.shift(board, from, to);
            let verdict = detectors.after_move(board, &self.layout, to, from, DetectorSet::CHEAP);
            self.layout.shift(board, to, from);
            if let Some(kind) = verdict {
                return self.prune(kind);
            }
        }
        let stance = self.distances.stance(to, shift.side());
        if self.distances.nearest(stance) == FAR {
            return self.prune(Detector::Matching);
        }
        if self.player.is_wall() {
            return Some(0);
        }
        self.work += self.distances.row(stance).len() as u64 / 8;
        Some(self.matching.after(&self.distances, from, stance))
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
            let is_dead = |square| !self.distances.is_live(square);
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
                    && let (to, needed) = self.distances.motion().step(&self.board, from, side)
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
        self.ceiling = if self.goal == Goal::Any {
            Cost::ZERO
        } else {
            cost
        };
        let motion = self.distances.motion();
        let push = |shift: Shift| Push {
            square: match motion {
                Motion::Push => shift.from(),
                Motion::Pull => shift.to(),
            },
            direction: shift.side().opposite(),
        };
        let mut pushes: Vec<Push> = self.tree.path(node).into_iter().map(push).collect();
        if motion == Motion::Pull {
            pushes.reverse();
        }
        self.solution = Some(pushes);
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
        Walker::moves(&self.board, self.solution.take()?)
    }

    fn lower_bound(&self) -> Option<u32> {
        (self.phase != Phase::Preparing).then_some(self.floor)
    }

    fn offer(&mut self, solution: &Moves) {
        let cost = match self.goal {
            Goal::Any => Cost::ZERO,
            goal => Cost::new(goal, solution.pushes() as u32, solution.len() as u32),
        };
        self.ceiling = self.ceiling.min(cost);
    }
}
