//! The incomplete searches of one thread, and their schedule.

use alloc::{boxed::Box, vec::Vec};

use super::crew::Crew;
use super::roster::{MS, Post, roster};
use super::{Counts, Insight, Options, Phase};
use crate::geometry::Board;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::level::{Direction, Level, Position};
use crate::search::Step;
use crate::search::feature::{Site, Turn, Unwinder};

/// A crew keeps the turn for this long, so that its tables stay in the cache.
const QUANTUM: u64 = MS / 2;
/// A new crew's term grows by the work of its post so far, divided by this.
const TERM_GROWTH: u64 = 6;
/// Memory that fills up sooner than this after a fresh start is too small to go on with.
const LEAST_EPOCH: u64 = 200 * MS;
/// How far apart the seeds of different teams and posts begin.
const SEED_SPACING: u64 = 1 << 20;

/// A post and its current crew.
struct Slot {
    post: Post,
    share: u64,
    crew: Option<Crew>,
    /// The number of crews so far, on top of the post's first seed.
    crews: usize,
    first_seed: u64,
    /// The work done in all, and that left of the crew's term.
    work: u64,
    left: u64,
    /// The number of crews in a row that ran out of moves.
    spent: usize,
}

pub(super) struct Team {
    site: Site,
    is_ready: bool,
    slots: Vec<Slot>,
    /// The slot whose turn it is, and the work left of that turn.
    current: usize,
    quantum: u64,
    /// The work since the positions were last forgotten.
    epoch: u64,
    unwinder: Option<Box<Unwinder>>,
    solution: Option<Vec<Direction>>,
}

impl Team {
    /// A team, or the reason why there is nothing for one to do.
    pub(super) fn new(level: &Level, options: &Options, budget: &Budget) -> Result<Self, Step> {
        let board = Board::reduced(level);
        if board.is_stranded() || level.is_solved(level.start()) {
            return Err(Step::GaveUp);
        }
        let posts = roster(&board);
        let mut site =
            Site::new(board, options.detectors, budget).map_err(|OutOfMemory| Step::OutOfMemory)?;
        if site.has_no_ending() {
            return Err(Step::Unsolvable);
        }
        let slot = |(at, post): (usize, Post)| Slot {
            post,
            share: post.shares[options.team % 2],
            crew: None,
            crews: options.team,
            first_seed: SEED_SPACING * (options.team * posts.len() + at) as u64,
            work: 0,
            left: 0,
            spent: 0,
        };
        let slots = posts.iter().copied().enumerate().map(slot).collect();
        Ok(Self {
            site,
            is_ready: false,
            slots,
            current: 0,
            quantum: 0,
            epoch: 0,
            unwinder: None,
            solution: None,
        })
    }

    /// Does one short piece of work, and tells how much that was.
    pub(super) fn advance(&mut self) -> (Step, u64) {
        if !self.is_ready {
            self.is_ready = self.site.prepare();
            return (Step::Running, 1 + self.site.take_work());
        }
        if let Some(unwinder) = &mut self.unwinder {
            match unwinder.advance(&mut self.site) {
                Some(()) => self.solution = unwinder.finished(),
                None => self.unwinder = None,
            }
            let step = if self.solution.is_some() {
                Step::Solved
            } else {
                Step::Running
            };
            return (step, 1 + self.site.take_work());
        }
        if self.quantum == 0 {
            self.slots
                .retain(|slot| slot.spent < slot.post.strategies.len());
            let furthest_behind =
                (0..self.slots.len()).min_by_key(|&at| self.slots[at].work / self.slots[at].share);
            let Some(at) = furthest_behind else {
                return (Step::GaveUp, 1);
            };
            (self.current, self.quantum) = (at, QUANTUM);
        }

        let slot = &mut self.slots[self.current];
        let turn = slot.turn(&mut self.site);
        let work = 1 + self.site.take_work();
        slot.charge(work);
        self.quantum = self.quantum.saturating_sub(work);
        self.epoch += work;
        match turn {
            Ok(Turn::Going | Turn::Arrived(_)) => {}
            Ok(Turn::Met(unwinder)) => self.unwinder = Some(unwinder),
            Ok(Turn::Spent) => (slot.crew, slot.spent, self.quantum) = (None, slot.spent + 1, 0),
            Err(OutOfMemory) => {
                self.slots.iter_mut().for_each(|slot| slot.crew = None);
                if core::mem::take(&mut self.epoch) < LEAST_EPOCH || self.site.clear().is_err() {
                    return (Step::OutOfMemory, work);
                }
            }
        }
        (Step::Running, work)
    }

    pub(super) fn take_solution(&mut self) -> Option<Vec<Direction>> {
        self.solution.take()
    }

    pub(super) fn has_run_dry(&self) -> bool {
        self.site.has_run_dry()
    }

    pub(super) fn counts(&self) -> Counts {
        self.site.counts()
    }

    pub(super) fn position(&self) -> Position {
        self.site.position()
    }

    fn shown(&self) -> Option<&Crew> {
        self.slots.first()?.crew.as_ref()
    }

    pub(super) fn phase(&self) -> Phase {
        self.shown().map_or(Phase::Preparing, Crew::phase)
    }

    pub(super) fn insight(&self) -> Insight {
        self.shown()
            .and_then(|crew| crew.insight(&self.site))
            .unwrap_or_default()
    }
}

impl Slot {
    fn turn(&mut self, site: &mut Site) -> Result<Turn, OutOfMemory> {
        if self.left == 0 && self.crew.take().is_some() {
            self.spent = 0;
        }
        let crew = self.crew.get_or_insert_with(|| {
            let (strategy, toll) = self.post.strategies[self.crews % self.post.strategies.len()];
            let seed = self.first_seed + self.crews as u64;
            self.crews += 1;
            self.left = self.post.term.saturating_add(self.work / TERM_GROWTH);
            Crew::new(site, strategy, toll, seed, self.left)
        });
        crew.turn(site)
    }

    fn charge(&mut self, work: u64) {
        self.work += work;
        self.left = self.left.saturating_sub(work);
        self.crew.iter_mut().for_each(|crew| crew.charge(work));
    }
}
