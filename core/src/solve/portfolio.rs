//! The search for any solution: several strategies that share the work, beside one complete search.

use alloc::{boxed::Box, vec::Vec};

use super::crew::Crew;
use super::roster::{MS, Post, ROSTER};
use super::{Counts, Goal, Insight, Options, Phase};
use crate::geometry::Board;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::level::{Direction, Level, Position};
use crate::search::feature::{Site, Turn, Unwinder};
use crate::search::{AStar, Search, Step};

/// The complete search runs alone for this long, which settles the smallest levels.
const HEAD_START: u64 = MS / 2;
/// After that, the others do this much work for each unit of its.
const COMPLETE_ONE_IN: u64 = 19;
/// The complete search is stepped in slices of a fixed size, so that runs are repeatable.
const COMPLETE_SLICE: u64 = MS / 10;
/// A crew keeps the turn for this long, so that its tables stay in the cache.
const QUANTUM: u64 = MS / 2;

/// A post and its current crew.
struct Slot {
    post: Post,
    crew: Option<Crew>,
    seed: u64,
    /// The work done in all, and that left of the crew's term.
    work: u64,
    left: u64,
}

/// The incomplete searches.
struct Team {
    site: Site,
    is_ready: bool,
    slots: Vec<Slot>,
    /// The slot whose turn it is, and the work left of that turn.
    current: usize,
    quantum: u64,
    unwinder: Option<Box<Unwinder>>,
}

enum Stage {
    NotBegun,
    Working(Box<Team>),
    /// Why the team stopped, and what it had counted.
    Over(Step, Counts),
}

pub(super) struct Portfolio {
    level: Level,
    options: Options,
    budget: Budget,
    complete: Option<Box<dyn Search>>,
    /// What the complete search had counted and proved when it was dropped.
    remains: (Counts, Option<u32>),
    team: Stage,
    /// The work of the complete search and of the team.
    work: [u64; 2],
    /// The work asked for and not yet done; negative after an overrun.
    owed: i64,
    solution: Option<Vec<Direction>>,
}

impl Portfolio {
    pub(super) fn new(level: &Level, options: &Options, budget: &Budget) -> Self {
        let complete = || -> Box<dyn Search> {
            let budget = budget.share(budget.limit() / 4 * 3);
            Box::new(AStar::new(
                level,
                Goal::Any,
                options.detectors,
                options.patterns.clone(),
                &budget,
            ))
        };
        Self {
            level: level.clone(),
            options: options.clone(),
            budget: budget.clone(),
            complete: (options.team == 0).then(complete),
            remains: Default::default(),
            team: Stage::NotBegun,
            work: [0; 2],
            owed: 0,
            solution: None,
        }
    }

    /// Does one short piece of work, and returns how much that was.
    fn advance(&mut self) -> (Step, u64) {
        let is_team_over = matches!(self.team, Stage::Over(..));
        let is_due = is_team_over || self.work[0] < HEAD_START + self.work[1] / COMPLETE_ONE_IN;
        if is_due && let Some(complete) = &mut self.complete {
            self.work[0] += COMPLETE_SLICE;
            let step = complete.step(COMPLETE_SLICE);
            self.solution = complete.take_solution();
            if matches!(step, Step::Running | Step::Solved | Step::Unsolvable) {
                return (step, COMPLETE_SLICE);
            }
            self.remains = (complete.counts(), complete.lower_bound());
            self.complete = None;
            if let Stage::Over(reason, _) = &mut self.team {
                *reason = step;
            }
            return (Step::Running, COMPLETE_SLICE);
        }
        let (result, work) = match &mut self.team {
            Stage::NotBegun => {
                self.team = Team::new(&self.level, &self.options, &self.budget);
                return (Step::Running, 1);
            }
            Stage::Over(reason, _) => return (*reason, 1),
            Stage::Working(team) => team.advance(),
        };
        self.work[1] += work;
        match result {
            Ok(Some(moves)) => {
                self.solution = Some(moves);
                return (Step::Solved, work);
            }
            Ok(None) => {}
            Err(reason) => self.team = Stage::Over(reason, self.team_counts()),
        }
        (Step::Running, work)
    }

    fn team(&self) -> Option<&Team> {
        match &self.team {
            Stage::Working(team) => Some(team),
            _ => None,
        }
    }

    fn team_counts(&self) -> Counts {
        match &self.team {
            Stage::NotBegun => Counts::default(),
            Stage::Working(team) => team.site.counts(),
            Stage::Over(_, counts) => *counts,
        }
    }
}

impl Team {
    fn new(level: &Level, options: &Options, budget: &Budget) -> Stage {
        let board = Board::reduced(level);
        if board.is_stranded() || level.is_solved(level.start()) {
            return Stage::Over(Step::GaveUp, Counts::default());
        }
        let Ok(site) = Site::new(board, options.detectors, options.patterns.clone(), budget) else {
            return Stage::Over(Step::OutOfMemory, Counts::default());
        };
        let posts = ROSTER
            .into_iter()
            .enumerate()
            .filter(|(at, _)| 255 >> at & 1 != 0);
        let slots = posts
            .map(|(at, post)| Slot {
                post,
                crew: None,
                seed: if at == 7 { 100 } else { 0 } + 0 * 1000,
                work: 0,
                left: 0,
            })
            .collect();
        Stage::Working(Box::new(Self {
            site,
            is_ready: false,
            slots,
            current: 0,
            quantum: 0,
            unwinder: None,
        }))
    }

    /// Does one short piece of work. Gives a solution, or the reason why the team is finished, and
    /// the work.
    fn advance(&mut self) -> (Result<Option<Vec<Direction>>, Step>, u64) {
        if !self.is_ready {
            self.is_ready = self.site.prepare();
            return (Ok(None), 1 + self.site.take_work());
        }
        if let Some(unwinder) = &mut self.unwinder {
            let is_sound = unwinder.advance(&mut self.site).is_some();
            let moves = unwinder.finished().filter(|_| is_sound);
            self.unwinder.take_if(|_| !is_sound);
            return (Ok(moves), 1 + self.site.take_work());
        }
        if self.quantum == 0 {
            let furthest_behind = (0..self.slots.len())
                .min_by_key(|&at| self.slots[at].work / self.slots[at].post.share);
            let Some(at) = furthest_behind else {
                return (Err(Step::GaveUp), 1);
            };
            (self.current, self.quantum) = (at, QUANTUM);
        }
        let slot = &mut self.slots[self.current];
        let turn = slot.turn(&mut self.site);
        let work = 1 + self.site.take_work();
        slot.charge(work);
        self.quantum = self.quantum.saturating_sub(work);
        match turn {
            Ok(Turn::Going | Turn::Arrived(_)) => {}
            Ok(Turn::Met(unwinder)) => self.unwinder = Some(unwinder),
            Ok(Turn::Spent) => {
                self.slots.remove(self.current);
                self.quantum = 0;
            }
            Err(OutOfMemory) => return (Err(Step::OutOfMemory), work),
        }
        (Ok(None), work)
    }
}

impl Slot {
    fn turn(&mut self, site: &mut Site) -> Result<Turn, OutOfMemory> {
        if self.left == 0 {
            self.crew = None;
            self.left = self.post.term.saturating_add(self.work / 3);
            self.seed += 1;
        }
        self.crew
            .get_or_insert_with(|| Crew::new(site, self.post.strategy, self.seed))
            .turn(site)
    }

    fn charge(&mut self, work: u64) {
        self.work += work;
        self.left = self.left.saturating_sub(work);
        self.crew.iter_mut().for_each(|crew| crew.charge(work));
    }
}

impl Search for Portfolio {
    fn step(&mut self, work: u64) -> Step {
        self.owed = self.owed.saturating_add_unsigned(work).max(1);
        while self.owed > 0 {
            let (step, done) = self.advance();
            self.owed -= done as i64;
            if step != Step::Running {
                return step;
            }
        }
        Step::Running
    }

    fn counts(&self) -> Counts {
        let mut counts = self
            .complete
            .as_ref()
            .map_or(self.remains.0, |complete| complete.counts());
        counts += self.team_counts();
        counts
    }

    fn phase(&self) -> Phase {
        match self.team() {
            Some(team) if !team.is_ready => Phase::Preparing,
            Some(team) => team
                .slots
                .first()
                .and_then(|slot| slot.crew.as_ref())
                .map_or(Phase::Searching, Crew::phase),
            None => Phase::Searching,
        }
    }

    fn position(&self) -> Option<Position> {
        self.team()
            .map(|team| team.site.position())
            .or_else(|| self.complete.as_ref()?.position())
    }

    fn take_solution(&mut self) -> Option<Vec<Direction>> {
        self.solution.take()
    }

    fn lower_bound(&self) -> Option<u32> {
        self.complete
            .as_ref()
            .map_or(self.remains.1, |complete| complete.lower_bound())
    }

    fn insight(&self) -> Insight {
        let shown = |team: &Team| {
            team.slots
                .iter()
                .find_map(|slot| slot.crew.as_ref()?.insight(&team.site))
        };
        self.team().and_then(shown).unwrap_or_default()
    }
}
