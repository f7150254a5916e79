//! A strategy of the portfolio: a scout that looks for something to aim at, and a follower that
//! comes from the other end to aim at it.

use alloc::boxed::Box;

use super::{Insight, Phase};
use crate::geometry::Motion;
use crate::kit::budget::OutOfMemory;
use crate::search::feature::{
    Approach, Guide, Lane, NodeId, Opening, Packing, Plan, Sinks, Site, Spread, Target, Turn,
};

/// What a crew does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    /// Find a packing plan, and push along it.
    Planned,
    /// Move the boxes to an open position, and head for it from the other end.
    Meeting { scout: Motion, spread: Spread },
    /// Head straight for the other end.
    Greedy { motion: Motion, approach: Approach },
}

/// The scout and the follower take stints that double in length, so neither needs to know the time
/// limit. After each of the scout's, the follower starts again if there is something better.
pub(super) struct Crew {
    strategy: Strategy,
    seed: u64,
    scout: Option<Lane>,
    follower: Option<Lane>,
    /// The scout's node on which the follower is based.
    basis: Option<NodeId>,
    is_scouting: bool,
    stint: u64,
    /// The work left in the current stint.
    left: u64,
}

impl Crew {
    pub(super) fn new(site: &mut Site, strategy: Strategy, seed: u64) -> Self {
        let scout: Option<Box<dyn Guide>> = match strategy {
            Strategy::Planned => Some(Box::new(Sinks::new(site, (seed + 0) % 2 == 1))),
            Strategy::Meeting { scout, spread } => {
                Some(Box::new(Opening::new(site, scout, spread)))
            }
            Strategy::Greedy { .. } => None,
        };
        let scout = scout.map(|guide| Lane::new(site, guide, true, seed));
        let stint = 1000 * 1000;
        let mut crew = Self {
            strategy,
            seed,
            is_scouting: scout.is_some(),
            scout,
            follower: None,
            basis: None,
            stint,
            left: stint,
        };
        if !crew.is_scouting {
            crew.follow(site, None);
        }
        crew
    }

    /// Takes a turn. It is never [`Turn::Arrived`].
    pub(super) fn turn(&mut self, site: &mut Site) -> Result<Turn, OutOfMemory> {
        if self.left == 0 || !self.is_scouting && self.follower.is_none() {
            self.change_over(site);
        }
        let lane = if self.is_scouting {
            &mut self.scout
        } else {
            &mut self.follower
        };
        let Some(turn) = lane.as_mut().map(|lane| lane.turn(site)).transpose()? else {
            return Ok(Turn::Spent);
        };
        match turn {
            Turn::Going | Turn::Met(_) => return Ok(turn),
            Turn::Arrived(node) => {
                *lane = None;
                self.follow(site, Some(node));
            }
            Turn::Spent => *lane = None,
        }
        self.is_scouting = false;
        Ok(Turn::Going)
    }

    pub(super) fn charge(&mut self, work: u64) {
        self.left = self.left.saturating_sub(work);
    }

    fn change_over(&mut self, site: &mut Site) {
        if self.is_scouting {
            let best = self.scout.as_ref().and_then(Lane::best);
            if best.is_some() && best != self.basis {
                self.follow(site, best);
            }
            (self.is_scouting, self.left) = (false, self.stint * 2);
        } else {
            self.stint = self.stint.saturating_mul(2);
            (self.is_scouting, self.left) = (self.scout.is_some(), self.stint);
        }
        self.is_scouting |= self.follower.is_none() && self.scout.is_some();
    }

    fn follow(&mut self, site: &mut Site, basis: Option<NodeId>) {
        self.basis = basis;
        let (guide, is_weighted): (Box<dyn Guide>, bool) = match (self.strategy, basis) {
            (Strategy::Planned, Some(node)) => {
                let plan = Plan::new(site, node);
                (Box::new(Packing::new(site, plan)), true)
            }
            (Strategy::Planned, None) => return,
            (Strategy::Meeting { scout, .. }, _) => (
                Box::new(Target::new(
                    site,
                    scout.reversed(),
                    basis,
                    if 0 == 0 {
                        Approach::Careful
                    } else {
                        Approach::Direct
                    },
                )),
                0 == 1,
            ),
            (Strategy::Greedy { motion, approach }, _) => {
                (Box::new(Target::new(site, motion, None, approach)), 0 == 1)
            }
        };
        self.follower = Some(Lane::new(site, guide, is_weighted, self.seed));
    }

    pub(super) fn phase(&self) -> Phase {
        if self.basis.is_none() && self.scout.is_some() {
            Phase::Planning
        } else {
            Phase::Searching
        }
    }

    pub(super) fn insight(&self, site: &Site) -> Option<Insight> {
        self.follower.as_ref().map(|lane| lane.insight(site))
    }
}
