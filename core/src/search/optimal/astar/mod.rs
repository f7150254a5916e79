//! A* with deferred successors: the queue holds eight-byte edges ranked by a quick bound, and a
//! position is built, looked up and fully judged only when its edge comes first.

mod expansion;
mod meeting;
mod order;
mod solution;

use alloc::{sync::Arc, vec::Vec};

pub(super) use meeting::Meeting;
use order::{OpenList, Order, Rank};

use super::Learning;
use super::box_paths::BoxPaths;
use super::codec::Codec;
use super::shortcut::{Packer, Shortcut};
use crate::bound::{Conflicts, Distances, Estimator};
use crate::deadlock::{Detector, DetectorSet, Detectors, Effort, LocalPatterns};
use crate::geometry::{Board, Layout, Motion, PiCorrals, Push, Reach, Square, Steps};
use crate::kit::budget::{Budget, OutOfMemory};
use crate::kit::sieve::Sieve;
use crate::level::{Cell, Direction, Level, Moves, Position};
use crate::search::tree::{Cost, Edge, Shift, Tree};
use crate::search::{Counts, Goal, Phase, Search, Step};

/// The conflicts of the bound include the level's dead sets.
const EFFORT: Effort = Effort {
    dead_sets: 0,
    ..Effort::QUICK
};
/// A packing search does not branch off from solutions with more pushes.
const MOST_FOLLOWED: usize = 5_000;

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
    open: OpenList,
    layout: Layout,
    /// The player in `layout`. The wall stands for anywhere, as at the end of a solution.
    player: Square,
    reach: Reach,
    steps: Steps,
    corrals: PiCorrals,
    /// The shifts to try, each with its number of moves.
    successors: Vec<(Shift, u32)>,
    phase: Phase,
    counts: Counts,
    work: u64,
    /// The last node expanded, for a [`Meeting`] to take.
    expanded: Option<u32>,
    /// The pushes of a solution that a packing search has yet to branch off from.
    guide: Option<Vec<Push>>,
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
        let detectors = Detectors::new(&board, enabled, patterns, EFFORT, budget);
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
            detectors: Some(Detectors::new(&board, freeze, None, EFFORT, budget)),
            ..Self::bare(board, goal, Motion::Push, budget)
        }
    }

    fn bare(board: Board, goal: Goal, motion: Motion, budget: &Budget) -> Self {
        let distances = Distances::new(&board, motion, budget);
        let order = if goal == Goal::Any {
            Order::Greedy
        } else {
            Order::Total
        };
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
            open: OpenList::new(order, budget),
            layout: Layout::new(&board),
            player: Square::WALL,
            reach: Reach::new(&board),
            steps: Steps::new(&board),
            corrals: PiCorrals::new(&board),
            successors: Vec::new(),
            phase: Phase::Preparing,
            counts: Counts::default(),
            work: 0,
            expanded: None,
            guide: None,
            credit: 0,
            is_complete: true,
            floor: 0,
            ceiling: Cost::MAX,
            best: None,
            board,
        }
    }

    /// Turns a new forward search for the fewest pushes into one whose boxes vanish.
    pub(super) fn vanishing(mut self, conflicts: &Arc<Conflicts>) -> Self {
        self.credit = conflicts.potential().credit();
        self.shortcut = Some(Shortcut::Vanish(BoxPaths::new(&self.board)));
        self.estimator.allow_subsets();
        self.learn(conflicts);
        self
    }

    /// Turns a new forward search for the fewest pushes into one that packs boxes at once.
    pub(super) fn packing(mut self, conflicts: &Arc<Conflicts>) -> Self {
        (self.is_complete, self.open.order) = (false, Order::Turns);
        self.shortcut = Some(Shortcut::Pack(Packer::new(&self.board)));
        self.learn(conflicts);
        self
    }

    /// The work done so far.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    fn distances(&self) -> &Distances {
        self.estimator.distances()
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
}

impl Learning for AStar {
    fn learn(&mut self, conflicts: &Arc<Conflicts>) {
        self.estimator.learn(conflicts);
    }
}

impl Search for AStar {
    fn step(&mut self, work: u64) -> Step {
        let end = self.work.saturating_add(work);
        loop {
            let outcome = match self.phase {
                Phase::Preparing => self.prepare().map(|()| Step::Running),
                _ => match self.guide.take() {
                    Some(pushes) => self.follow(pushes).map(|()| Step::Running),
                    None => self.advance(),
                },
            };
            self.work += self.detectors.as_mut().map_or(0, Detectors::take_work);
            match outcome.unwrap_or(Step::OutOfMemory) {
                // With nothing left to beat, the next turn ends the search.
                Step::Running if self.work < end || self.ceiling == Cost::ZERO => {}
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
        self.moves_to(node)
    }

    fn lower_bound(&self) -> Option<u32> {
        (self.phase != Phase::Preparing).then_some(self.floor)
    }

    fn offer(&mut self, solution: &Moves) {
        let cost = match self.goal {
            Goal::Any => Cost::ZERO,
            goal => Cost::of(goal, solution) + Cost::from_first(self.credit),
        };
        if self.open.order == Order::Turns
            && cost <= self.ceiling
            && solution.pushes() <= MOST_FOLLOWED
        {
            self.guide = Some(Push::all_of(&self.board, solution));
        }
        self.ceiling = self.ceiling.min(cost);
    }
}
