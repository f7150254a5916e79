//! Searching from both ends at once.
//!
//! The bounds miss the walks around boxes, so in close quarters a search for the fewest moves is
//! nearly blind, and two searches of half the depth are far smaller than one.

use alloc::{sync::Arc, vec::Vec};

use super::variants::UniformCost;
use super::{AStar, Space};
use crate::bound::Conflicts;
use crate::deadlock::DeadSetPool;
use crate::geometry::Walker;
use crate::kit::budget::Budget;
use crate::level::{Direction, Moves, Position};
use crate::search::optimal::Learning;
use crate::search::tree::Cost;
use crate::search::{Counts, Phase, Search, Step};
use crate::work;

/// A forward and a backward search, each in the order of cost. The one with the shorter queue goes
/// next, and looks up the boxes of each node that it expands in the other's tree.
#[derive(Debug)]
pub(in crate::search::optimal) struct Meeting {
    sides: [AStar<UniformCost>; 2],
    /// The nodes at which the halves of a solution not yet handed over end.
    best: Option<[u32; 2]>,
}

impl Meeting {
    /// Takes the forward and the backward space of a goal that counts moves first.
    pub(in crate::search::optimal) fn new(spaces: [Space; 2], budget: &Budget) -> Self {
        let sides = spaces.map(|space| AStar::new(space, UniformCost::default(), budget));
        Self { sides, best: None }
    }

    /// Every solution shorter than this has an arrangement of boxes that both sides have expanded:
    /// the last before the push that takes it past the forward floor.
    fn floor(&self) -> u32 {
        (self.sides[0].floor + self.sides[1].floor).saturating_sub(1)
    }

    fn advance(&mut self) -> Step {
        let [forward, backward] = &mut self.sides;
        let size = |side: &AStar<_>| (side.phase != Phase::Preparing, side.open.len);
        let is_forward = size(forward) <= size(backward);
        let (own, other) = if is_forward {
            (forward, backward)
        } else {
            (backward, forward)
        };
        let step = own.step(0);
        if own.best.is_some() && own.ceiling < other.ceiling {
            (other.best, self.best) = (None, None);
        }
        if let Some(node) = own.variant.0.take().filter(|_| !own.space.player.is_wall()) {
            own.space.work += work::LOOK_ACROSS;
            other
                .space
                .codec
                .pack(&own.space.layout, other.tree.next_key());
            other
                .tree
                .for_each_alike(own.space.layout.hash(), |met, player, rest| {
                    let Some(walk) = own.space.walk_to(player) else {
                        return;
                    };
                    let cost = own.tree.cost(node) + Cost::new(own.space.goal, 0, walk) + rest;
                    if cost < own.ceiling {
                        (own.ceiling, own.best, other.best) = (cost, None, None);
                        self.best = Some(if is_forward { [node, met] } else { [met, node] });
                    }
                });
        }
        other.ceiling = own.ceiling;
        match step {
            Step::Running if Cost::from_first(self.floor()) >= self.sides[0].ceiling => {
                Step::Solved
            }
            step => step,
        }
    }

    fn work(&self) -> u64 {
        self.sides[0].space.work + self.sides[1].space.work
    }
}

impl Learning for Meeting {
    fn learn(&mut self, conflicts: &Arc<Conflicts>) {
        self.sides.iter_mut().for_each(|side| side.learn(conflicts));
    }
}

impl Search for Meeting {
    fn step(&mut self, work: u64) -> Step {
        let end = self.work().saturating_add(work);
        loop {
            match self.advance() {
                Step::Running if self.work() < end => {}
                step => return step,
            }
        }
    }

    fn counts(&self) -> Counts {
        self.sides.iter().map(AStar::counts).sum()
    }

    fn phase(&self) -> Phase {
        self.sides[1].phase
    }

    fn position(&self) -> Option<Position> {
        self.sides[0].position()
    }

    fn take_solution(&mut self) -> Option<Vec<Direction>> {
        let [forward, backward] = &mut self.sides;
        let Some([first, second]) = self.best.take() else {
            return forward.take_solution().or_else(|| backward.take_solution());
        };
        let halves = [forward.pushes_to(first), backward.pushes_to(second)];
        Walker::moves(&forward.space.board, halves.concat())
    }

    fn lower_bound(&self) -> Option<u32> {
        Some(self.floor().min(self.sides[0].ceiling.first()))
    }

    fn trade_dead_sets(&mut self, pool: &mut DeadSetPool) {
        self.sides
            .iter_mut()
            .for_each(|side| side.trade_dead_sets(pool));
    }

    fn offer(&mut self, solution: &Moves) {
        self.sides.iter_mut().for_each(|side| side.offer(solution));
    }
}
