//! A strategy of the portfolio: a scout that looks for something to aim at, and a follower that
//! comes from the other end to aim at it.

use alloc::boxed::Box;

use super::roster::{FOR_GOOD, MS};
use super::{Insight, Phase};
use crate::geometry::Motion;
use crate::kit::budget::OutOfMemory;
use crate::search::feature::{
    Approach, Guide, Lane, NodeId, Opening, Packing, Plan, Sinks, Site, Spread, Target, Toll, Turn,
};

/// The scout's first stint in a crew that stays for good. In others it is a part of the term.
const FIRST_STINT: u64 = 10 * MS;
const STINTS_IN_TERM: u64 = 9;
/// The follower's stint is this many times the scout's.
const FOLLOWER_SHARE: u64 = 2;

/// What a crew does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    /// Find a packing plan, and push along it.
    Planned,
    /// Move the boxes in this direction to an open position, and head for it from the other end.
    Meeting(Motion, Spread, Approach),
    /// Without a scout, head for the other end.
    Direct(Motion, Approach),
}

/// The scout and the follower take stints that double in length, so neither needs to know the time
/// limit. After each of the scout's, the follower starts again if there is something better.
pub(super) struct Crew {
    strategy: Strategy,
    /// The follower's.
    toll: Toll,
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
    pub(super) fn new(
        site: &mut Site,
        strategy: Strategy,
        toll: Toll,
        seed: u64,
        term: u64,
    ) -> Self {
        let scout: Option<Box<dyn Guide>> = match strategy {
            Strategy::Planned => Some(Box::new(Sinks::new(site, seed))),
            Strategy::Meeting(motion, spread, _) => {
                Some(Box::new(Opening::new(site, motion, spread, seed)))
            }
            Strategy::Direct(..) => None,
        };
        let scout = scout.map(|guide| Lane::new(site, guide, Toll::Unadvised, seed));
        let stint = if term == FOR_GOOD {
            FIRST_STINT
        } else {
            term / STINTS_IN_TERM
        };
        let mut crew = Self {
            strategy,
            toll,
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
            (self.is_scouting, self.left) = (false, self.stint.saturating_mul(FOLLOWER_SHARE));
        } else {
            self.stint = self.stint.saturating_mul(2);
            (self.is_scouting, self.left) = (self.scout.is_some(), self.stint);
        }
        self.is_scouting |= self.follower.is_none() && self.scout.is_some();
    }

    fn follow(&mut self, site: &mut Site, basis: Option<NodeId>) {
        self.basis = basis;
        let guide: Box<dyn Guide> = match (self.strategy, basis) {
            (Strategy::Planned, None) => return,
            (Strategy::Planned, Some(node)) => Box::new(Packing::new(site, Plan::new(site, node))),
            (Strategy::Meeting(motion, _, approach), _) => {
                Box::new(Target::new(site, motion.reversed(), basis, approach))
            }
            (Strategy::Direct(motion, approach), _) => {
                Box::new(Target::new(site, motion, None, approach))
            }
        };
        self.follower = Some(Lane::new(site, guide, self.toll, self.seed));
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
