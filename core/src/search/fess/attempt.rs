//! One attempt at the level: a scout that looks for something to aim at, and a follower that comes
//! from the other end to aim at it.

use alloc::boxed::Box;

use super::schedule::{ENDLESS, Tactic};
use super::strategies::Strategy;
use super::tables::Tables;
use super::transpositions::{NodeId, Transpositions};
use super::tuning::{FIRST_ROUND, FIRST_ROUND_PARTS, FOCUSES, FOLLOWER_SHARE, LEARNING_PERCENT};
use super::workspace::{Scratch, Workspace};
use super::{AnyFess, Fess, Turn, Weighting};
use crate::geometry::Board;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::kit::mix::mix;
use crate::search::{Insight, Phase};

/// What a new search may draw on.
pub(super) struct Launch<'a> {
    pub(super) tables: &'a Tables,
    pub(super) transpositions: &'a mut Transpositions,
    pub(super) scratch: &'a mut Scratch,
    pub(super) budget: &'a Budget,
    /// The scout's best position, for a follower.
    pub(super) basis: Option<NodeId>,
    /// A position that takes the place of the origins.
    pub(super) base: Option<NodeId>,
    /// Positions to grow from, besides those.
    pub(super) roots: &'a [NodeId],
    /// The most boxes to move in a position.
    pub(super) focus: Option<usize>,
    pub(super) learning_percent: u64,
    pub(super) seed: u64,
}

impl<'a> Launch<'a> {
    pub(super) fn new(shared: &'a mut Workspace, basis: Option<NodeId>, seed: u64) -> Self {
        Self {
            tables: &shared.tables,
            transpositions: &mut shared.transpositions,
            scratch: &mut shared.scratch,
            budget: &shared.budget,
            basis,
            base: None,
            roots: &[],
            focus: None,
            learning_percent: LEARNING_PERCENT,
            seed,
        }
    }

    /// A search with the strategy that `make` returns.
    pub(super) fn search<S: Strategy>(
        mut self,
        weighting: Weighting,
        make: impl FnOnce(&mut Self) -> S,
    ) -> Box<dyn AnyFess> {
        let strategy = make(&mut self);
        Box::new(Fess::new(self, strategy, weighting))
    }
}

/// The scout and the follower take rounds that double in length, so neither needs to know the time
/// limit. After each of the scout's, the follower starts again if there is something better.
pub(super) struct Attempt {
    tactic: Tactic,
    seed: u64,
    focus: Option<usize>,
    scout: Option<Box<dyn AnyFess>>,
    follower: Option<Box<dyn AnyFess>>,
    /// The scout's node on which the follower is based.
    basis: Option<NodeId>,
    is_scouting: bool,
    /// The work of the scout's latest round, and that left of the current round.
    round: u64,
    left: u64,
}

impl Attempt {
    pub(super) fn new(shared: &mut Workspace, tactic: Tactic, seed: u64, length: u64) -> Self {
        let (round, focus) = match length {
            ENDLESS => (FIRST_ROUND, None),
            _ => (
                length / FIRST_ROUND_PARTS,
                draw_focus(&shared.tables.board, seed).filter(|_| tactic.may_focus()),
            ),
        };
        let mut attempt = Self {
            tactic,
            seed,
            focus,
            scout: None,
            follower: None,
            basis: None,
            is_scouting: false,
            round,
            left: round,
        };
        attempt.scout = tactic.scout(attempt.launch(shared));
        attempt.is_scouting = attempt.scout.is_some();
        if !attempt.is_scouting {
            attempt.follow(shared, None);
        }
        attempt
    }

    fn launch<'a>(&self, shared: &'a mut Workspace) -> Launch<'a> {
        Launch {
            focus: self.focus,
            ..Launch::new(shared, self.basis, self.seed)
        }
    }

    /// Takes a step. It is never [`Turn::Arrived`].
    pub(super) fn step(&mut self, shared: &mut Workspace) -> Result<Turn, OutOfMemory> {
        if self.left == 0 || !self.is_scouting && self.follower.is_none() {
            self.change_over(shared);
        }
        let search = if self.is_scouting {
            &mut self.scout
        } else {
            &mut self.follower
        };
        let Some(turn) = search.as_mut().map(|it| it.step(shared)).transpose()? else {
            return Ok(Turn::Spent);
        };
        match turn {
            Turn::Going | Turn::Met(_) => return Ok(turn),
            Turn::Arrived(node) => {
                *search = None;
                self.follow(shared, Some(node));
            }
            Turn::Spent => *search = None,
        }
        self.is_scouting = false;
        Ok(Turn::Going)
    }

    pub(super) fn charge(&mut self, work: u64) {
        self.left = self.left.saturating_sub(work);
    }

    fn change_over(&mut self, shared: &mut Workspace) {
        if self.is_scouting {
            let best = self.scout.as_ref().and_then(|scout| scout.best());
            if best.is_some() && best != self.basis && !self.tactic.awaits_arrival() {
                self.follow(shared, best);
            }
            (self.is_scouting, self.left) = (false, self.round.saturating_mul(FOLLOWER_SHARE));
        } else {
            self.round = self.round.saturating_mul(2);
            (self.is_scouting, self.left) = (self.scout.is_some(), self.round);
        }
        self.is_scouting |= self.follower.is_none() && self.scout.is_some();
    }

    fn follow(&mut self, shared: &mut Workspace, basis: Option<NodeId>) {
        self.basis = basis;
        self.follower = Some(self.tactic.follower(self.launch(shared)));
    }

    pub(super) fn phase(&self) -> Phase {
        match (self.basis, &self.scout) {
            (None, Some(_)) => Phase::Planning,
            _ => Phase::Searching,
        }
    }

    pub(super) fn insight(&self, shared: &Workspace) -> Option<Insight> {
        self.follower.as_ref().map(|search| search.insight(shared))
    }
}

/// One of the [`FOCUSES`], unless that would keep most of the boxes, which saves too little.
pub(super) fn draw_focus(board: &Board, seed: u64) -> Option<usize> {
    FOCUSES[mix(seed) as u32 as usize % FOCUSES.len()]
        .filter(|&focus| 2 * focus <= board.starts().len())
}
