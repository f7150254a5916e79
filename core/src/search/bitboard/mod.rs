//! Best-first searches for small, crowded boards, backward from the solved position.
//!
//! Feature space search spends microseconds on a position, to plan for goal rooms and doors. Where
//! there are none, it pays to look at many more positions and know less about each. Here a whole
//! board is a few machine words, so the player's reach, the legal pulls and the deadlock tests are
//! each a short run of shifts. Pushing in this way solves little that the team does not.

mod agenda;
mod bits;
mod dead_sets;
mod distance;
mod floor;
mod learner;
#[cfg(test)]
mod tests;
mod tree;
mod tuning;

use alloc::{boxed::Box, vec::Vec};

use super::{Counts, Specialist, Step};
use crate::deadlock::{Detector, DetectorSet};
use crate::geometry::{Board, Walker};
use crate::kit::budget::{Budget, OutOfMemory};
use crate::level::{Direction, Level};
use crate::work;
use agenda::{Agenda, Newcomer};
use bits::{Bitboard, WORD};
use distance::MatchedDistance;
use floor::{BitFloor, BitPosition, BitPull, Frame};
use learner::BitLearner;
use tree::{Parent, PullTree};
use tuning::{LEAST_EPOCH, MOST_PULLS_A_BOX, SEARCHES, SET_MEMORY_PARTS, TIME_SLICE};

/// The searches for `level`, if it fits a bitboard and the detectors that they rest on are on.
pub(crate) fn searches(
    level: &Level,
    detectors: DetectorSet,
    seed: u64,
    budget: &Budget,
) -> Option<Box<dyn Specialist>> {
    let needed = [Detector::Freeze, Detector::Matching, Detector::Pattern];
    let board = Board::reduced(level);
    if board.is_stranded() || !needed.iter().all(|&kind| detectors.contains(kind)) {
        return None;
    }
    let frame = Frame::around(&board)?;
    match frame.bits.div_ceil(WORD) {
        ..=4 => Some(Box::new(BestFirst::<4>::new(board, frame, seed, budget))),
        5..=8 => Some(Box::new(BestFirst::<8>::new(board, frame, seed, budget))),
        _ => None,
    }
}

/// What one search has to itself.
struct Seeker<const N: usize> {
    open: Agenda<N>,
    work: u64,
}

/// Why the searches cannot go on as they are.
enum Halt {
    /// This node holds the start of the level.
    Home(u32),
    Exhausted,
    OutOfMemory,
}

impl From<OutOfMemory> for Halt {
    fn from(OutOfMemory: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

struct BestFirst<const N: usize> {
    floor: BitFloor<N>,
    tree: PullTree<N>,
    /// One for each of [`SEARCHES`], or none before a fresh start.
    seekers: Vec<Seeker<N>>,
    learner: BitLearner<N>,
    distance: MatchedDistance<N>,
    seed: u64,
    budget: Budget,
    counts: Counts,
    solution: Option<Vec<Direction>>,
    work: u64,
}

impl<const N: usize> BestFirst<N> {
    fn new(board: Board, frame: Frame, seed: u64, budget: &Budget) -> Self {
        let (floor, mut work) = (BitFloor::new(board, frame), 0);
        let for_sets = budget.share(budget.limit() / SET_MEMORY_PARTS);
        Self {
            tree: PullTree::new(budget),
            seekers: Vec::new(),
            learner: BitLearner::new(&for_sets),
            distance: MatchedDistance::new(&floor, &mut work),
            floor,
            seed,
            budget: budget.clone(),
            counts: Counts::default(),
            solution: None,
            work,
        }
    }

    /// Gives the search that is furthest behind its share a time slice.
    fn run_slice(&mut self) -> Result<(), Halt> {
        if self.seekers.is_empty() {
            self.plant_roots()?;
        }
        let seekers = 0..self.seekers.len();
        let seeker = seekers.min_by_key(|&seeker| self.seekers[seeker].work / SEARCHES[seeker].1);
        let (seeker, start) = (seeker.ok_or(Halt::Exhausted)?, self.work);
        while self.work < start + TIME_SLICE {
            let node = self.seekers[seeker].open.pop().ok_or(Halt::Exhausted)?;
            self.take_up(seeker, node)?;
        }
        self.seekers[seeker].work += self.work - start;
        Ok(())
    }

    fn plant_roots(&mut self) -> Result<(), Halt> {
        let distance = self.distance.load(self.floor.goals, &mut self.work);
        let farthest = MOST_PULLS_A_BOX * self.floor.goals.len();
        (distance.filter(|&distance| distance <= farthest)).ok_or(Halt::Exhausted)?;
        for (seeker, (order, _)) in SEARCHES.into_iter().enumerate() {
            let open = Agenda::new(order, self.seed, &self.budget)?;
            self.seekers.push(Seeker { open, work: 0 });
            for ending in self.floor.endings() {
                let reach = self.floor.reach(ending.boxes, ending.player);
                self.expand(seeker, None, ending, reach)?;
            }
        }
        Ok(())
    }

    /// Makes the tests that wait until a position is wanted, and expands it if it passes.
    fn take_up(&mut self, seeker: usize, node: u32) -> Result<(), Halt> {
        let Self {
            floor,
            tree,
            learner,
            work,
            ..
        } = self;
        *work += work::TAKE_UP_NODE;
        if core::mem::replace(&mut tree.nodes[node].is_taken, true) {
            return Ok(());
        }
        let (parent, pull) = (tree.parent(node), tree.nodes[node].pull);
        let position = floor.after(&parent.position, pull);
        let reach = floor.reach(position.boxes, position.player);
        *work += work::BITBOARD_PEEL.of(N);
        let detector = if floor.is_dead_when_peeled(position.boxes, reach, pull.to()) {
            Detector::Freeze
        } else if learner.known.matches_since(&position, parent.tested, work)
            || learner.study(floor, &position, work)
        {
            Detector::Pattern
        } else if self.distance.load(position.boxes, work).is_none() {
            Detector::Matching
        } else {
            return self.expand(seeker, Some(node), position, reach);
        };
        self.counts.prune(detector);
        Ok(())
    }

    /// Queues the children of `position`, whose distance is loaded.
    fn expand(
        &mut self,
        seeker: usize,
        node: Option<u32>,
        position: BitPosition<N>,
        reach: Bitboard<N>,
    ) -> Result<(), Halt> {
        let Self {
            floor,
            tree,
            counts,
            work,
            ..
        } = self;
        let known = &self.learner.known;
        let tested = node.map_or(0, |_| known.len());
        let parent = tree.parents.push(&[Parent {
            position,
            node,
            tested,
        }])?;
        counts.expanded += 1;
        for (way, landings) in Direction::ALL
            .into_iter()
            .zip(floor.landings(position.boxes, reach))
        {
            for to in landings.bits() {
                let pull = BitPull::new(to, way);
                let child = floor.after(&position, pull);
                counts.generated += 1;
                *work += work::BITBOARD_CHILD.of(N);
                if known.matches_at(&child, to, work) {
                    counts.prune(Detector::Pattern);
                    continue;
                }
                let reach = floor.reach(child.boxes, child.player);
                *work += work::BITBOARD_FLOOD.of(N) + work::LOOK_ACROSS;
                let hash = floor.hash(&child, reach);
                let Some(node) = tree.add(hash, parent, pull, seeker as u8)? else {
                    counts.duplicated += 1;
                    continue;
                };
                if floor.is_home(child.boxes, reach) {
                    return Err(Halt::Home(node));
                }
                let newcomer = Newcomer {
                    node,
                    position: &child,
                    reach,
                    moved: to,
                    distance: self.distance.after(floor.source(pull), to, work),
                };
                *work += work::QUEUE_EDGE;
                self.seekers[seeker].open.push(floor, &newcomer, work)?;
            }
        }
        Ok(())
    }

    /// Forgets the positions but not the dead sets, so as to start again with other ties. Tells
    /// whether that is worth doing.
    fn forget(&mut self) -> bool {
        let epoch: u64 = self.seekers.drain(..).map(|seeker| seeker.work).sum();
        self.tree = PullTree::new(&self.budget);
        self.seed = crate::kit::mix::mix(self.seed);
        epoch >= LEAST_EPOCH
    }
}

impl<const N: usize> Specialist for BestFirst<N> {
    fn advance(&mut self) -> (Step, u64) {
        let step = match self.run_slice() {
            Ok(()) => Step::Running,
            Err(Halt::OutOfMemory) if self.forget() => Step::Running,
            Err(Halt::OutOfMemory | Halt::Exhausted) => Step::GaveUp,
            Err(Halt::Home(node)) => {
                let pushes = self.tree.pushes(&self.floor, node);
                self.solution = Walker::moves(&self.floor.board, pushes);
                Step::Solved
            }
        };
        (step, core::mem::take(&mut self.work))
    }

    fn counts(&self) -> Counts {
        self.counts
    }

    fn take_solution(&mut self) -> Option<Vec<Direction>> {
        self.solution.take()
    }
}
