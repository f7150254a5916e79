//! The search for any solution: a team of incomplete searches, beside one that is complete.

use alloc::{boxed::Box, vec::Vec};

use super::roster::MS;
use super::team::Team;
use super::{Counts, Goal, Insight, Options, Phase};
use crate::kit::budget::Budget;
use crate::level::{Direction, Level, Position};
use crate::search::{AStar, Search, Step};

/// The complete search runs alone for this long, which settles the smallest levels.
const HEAD_START: u64 = MS / 2;
/// After that, the team does this much work for each unit of its.
const TEAM_SHARE: u64 = 19;
/// The complete search is stepped in slices of a fixed size, so that runs are repeatable.
const COMPLETE_SLICE: u64 = MS / 10;

pub(super) struct Portfolio {
    /// What the team is made from, until it is needed.
    recipe: Option<Box<(Level, Options, Budget)>>,
    team: Option<Team>,
    /// Only the first team of a level has it.
    complete: Option<AStar>,
    /// Of the searches that have been dropped: what they counted and proved, and why they stopped.
    past_counts: Counts,
    past_bound: Option<u32>,
    has_run_out_of_memory: bool,
    complete_work: u64,
    team_work: u64,
    /// The work asked for and not yet done; negative after an overrun.
    owed: i64,
}

impl Portfolio {
    pub(super) fn new(level: &Level, options: &Options, budget: &Budget) -> Self {
        let share = budget.share(budget.limit() / 4 * 3);
        let complete = || {
            AStar::new(
                level,
                Goal::Any,
                options.detectors,
                options.patterns.clone(),
                &share,
            )
        };
        Self {
            recipe: Some(Box::new((level.clone(), options.clone(), budget.clone()))),
            team: None,
            complete: (options.team == 0).then(complete),
            past_counts: Counts::default(),
            past_bound: None,
            has_run_out_of_memory: false,
            complete_work: 0,
            team_work: 0,
            owed: 0,
        }
    }

    /// Does one short piece of work, and tells how much that was.
    fn advance(&mut self) -> (Step, u64) {
        let is_alone = self.team.is_none() && self.recipe.is_none();
        let is_due = is_alone || self.complete_work < HEAD_START + self.team_work / TEAM_SHARE;
        let has_stopped = |step| matches!(step, Step::GaveUp | Step::OutOfMemory);
        let (step, work) = if is_due && let Some(complete) = &mut self.complete {
            let step = complete.step(COMPLETE_SLICE);
            let work = complete.work() - self.complete_work;
            self.complete_work += work;
            if has_stopped(step) {
                self.past_counts += complete.counts();
                self.past_bound = complete.lower_bound();
                self.complete = None;
            }
            (step, work.max(1))
        } else if let Some(team) = &mut self.team {
            let (step, work) = team.advance();
            self.team_work += work;
            if has_stopped(step) {
                self.past_counts += team.counts();
                self.team = None;
            }
            (step, work)
        } else if let Some((level, options, budget)) = self.recipe.take().as_deref() {
            let made = Team::new(level, options, budget).map(|team| self.team = Some(team));
            (made.err().unwrap_or(Step::Running), 1)
        } else {
            return (
                if self.has_run_out_of_memory {
                    Step::OutOfMemory
                } else {
                    Step::GaveUp
                },
                1,
            );
        };
        self.has_run_out_of_memory |= step == Step::OutOfMemory;
        (
            if has_stopped(step) {
                Step::Running
            } else {
                step
            },
            work,
        )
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
        let mut counts = self.past_counts;
        counts += self
            .complete
            .as_ref()
            .map(AStar::counts)
            .unwrap_or_default();
        counts += self.team.as_ref().map(Team::counts).unwrap_or_default();
        counts
    }

    fn phase(&self) -> Phase {
        self.team.as_ref().map_or(Phase::Searching, Team::phase)
    }

    fn position(&self) -> Option<Position> {
        self.team
            .as_ref()
            .map(Team::position)
            .or_else(|| self.complete.as_ref()?.position())
    }

    fn take_solution(&mut self) -> Option<Vec<Direction>> {
        self.team
            .as_mut()
            .and_then(Team::take_solution)
            .or_else(|| self.complete.as_mut()?.take_solution())
    }

    fn lower_bound(&self) -> Option<u32> {
        self.complete
            .as_ref()
            .map_or(self.past_bound, AStar::lower_bound)
    }

    fn insight(&self) -> Insight {
        self.team.as_ref().map(Team::insight).unwrap_or_default()
    }
}
