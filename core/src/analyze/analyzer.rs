//! The stepped analyzer, as its callers see it.

use alloc::{boxed::Box, vec::Vec};

use super::advice::Watch;
use super::plan::{Plans, fitting_end};
use super::questions::{Questions, Tries};
use super::searches::Searches;
use super::{Analysis, Value, Verdict, stages};
use crate::kit::budget::Budget;
use crate::level::{Blocked, Direction, Level, LevelError, Moves, Position};
use crate::play::Coach;
use crate::solve::Options;
use crate::tablebase::Tablebase;
use crate::work::MS;

const PATIENCE: u64 = 1000 * MS;

/// Judges positions of one level. It owns no clock and no thread: call [`step`](Self::step) until
/// that returns `false`, or for as long as you like, and then read the [`analysis`](Self::analysis).
///
/// Keep it from position to position. The level's tablebase is then built once, and the hints keep
/// to one plan for as long as the player does, so following them always wins.
pub struct Analyzer {
    pub(super) level: Level,
    pub(super) options: Options,
    pub(super) patience: u64,
    /// The work that the prover may do for each position, once that has been considered.
    pub(super) proving: Option<u64>,
    /// `None` until it has been considered, and `Some(None)` if it does not fit.
    pub(super) tablebase: Option<Option<Tablebase>>,
    pub(super) tablebase_budget: Budget,
    /// The solutions of earlier positions, and those of the level that were handed in.
    pub(super) plans: Plans,
    pub(super) known: Plans,
    /// It is made when first needed, and keeps its proofs from one game on the level to the next.
    pub(super) coach: Option<Box<Coach>>,
    pub(super) watch: Option<Watch>,
    pub(super) questions: Questions,
    pub(super) searches: Searches,
}

impl Analyzer {
    /// Starts on the start of `level`. Of `options`, only the memory, the detectors and the patterns
    /// count.
    pub fn new(level: &Level, options: &Options) -> Self {
        Self {
            level: level.clone(),
            options: Options {
                memory: options.memory,
                detectors: options.detectors,
                patterns: options.patterns.clone(),
                ..Options::default()
            },
            patience: PATIENCE,
            proving: None,
            tablebase: None,
            tablebase_budget: Budget::new(options.memory / 4 * 3),
            plans: Plans::default(),
            known: Plans::default(),
            coach: None,
            watch: None,
            questions: Questions::new(level.clone(), None, level.clone(), Tries::Steps),
            searches: Searches::default(),
        }
    }

    /// Turns to the position after `game`, which is played from the level's start and gets a review.
    ///
    /// # Errors
    ///
    /// If a move is not legal on this level. Nothing changes then.
    pub fn follow(&mut self, game: &Moves) -> Result<(), Blocked> {
        let questions = self.questions_after(game.directions(), Tries::Steps)?;
        self.turn_to(questions, None);
        Ok(())
    }

    pub(super) fn questions_after(
        &self,
        game: impl Iterator<Item = Direction>,
        tries: Tries,
    ) -> Result<Questions, Blocked> {
        let replay = self.level.replay(game)?;
        let here = self.level.with_position(&replay.end);
        let here = here.expect("legal moves keep a level valid");
        Ok(Questions::new(
            self.level.clone(),
            Some(replay.moves),
            here,
            tries,
        ))
    }

    /// Turns to any position on the level's walls and goals.
    ///
    /// # Errors
    ///
    /// If they make no valid level with it. Nothing changes then.
    pub fn set_position(&mut self, position: &Position) -> Result<(), LevelError> {
        let here = self.level.with_position(position)?;
        self.turn_to(Questions::new(here.clone(), None, here, Tries::Steps), None);
        Ok(())
    }

    /// Returns the searches for the position that it leaves.
    pub(super) fn turn_to(&mut self, questions: Questions, watch: Option<Watch>) -> Searches {
        // While a game is watched, a search's own solution is no plan until it has been eased.
        let is_plan = self.watch.is_none() || self.has_plan();
        let old = core::mem::replace(&mut self.questions, questions);
        if let Some(solution) = old.solution.as_ref().filter(|_| is_plan) {
            self.plans.add(&old.here, solution);
        }
        if !old.here.is_inside(self.questions.here.start().player()) {
            self.tablebase = None;
        }
        self.coach.take_if(|_| old.start != self.questions.start);
        self.watch = watch;
        let searches = core::mem::take(&mut self.searches);
        self.join_plans();
        searches
    }

    /// Takes the shortest of what is left of each plan here, and of equals the latest.
    pub(super) fn join_plans(&mut self) {
        for plan in self.plans.iter().chain(self.known.iter()) {
            if let Some(rest) = plan.rest(&self.questions.here) {
                self.searches.is_on_plan |= self.questions.offer(rest, false);
            }
        }
    }

    /// Takes a solution from the level's start, as a plan for hints and a measure for reviews.
    /// Anything else is ignored.
    #[doc(hidden)]
    pub fn know(&mut self, solution: &Moves) {
        let replay = self.level.replay(solution.directions());
        if let Some(replay) = replay.ok().filter(|replay| replay.solved) {
            self.known.add(&self.level, &replay.moves);
            self.join_plans();
        }
    }

    /// Hands back the `solution` of an earlier [`Analysis`], whole or what is left of it, so that the
    /// hints keep to it. Only a caller who does not keep the analyzer needs this. Returns whether
    /// some end of `plan` solves the position; otherwise it is ignored.
    pub fn offer(&mut self, plan: impl IntoIterator<Item = Direction>) -> bool {
        let plan: Vec<Direction> = plan.into_iter().collect();
        let rest = fitting_end(&self.questions.here, &plan).iter().copied();
        let fits = self.questions.offer(rest, false);
        self.searches.is_on_plan |= fits;
        fits
    }

    /// Sets about how much work may go into what is beyond the verdict: the moves to go, the pushes
    /// at hand and the review. At first it is a second's. The verdict is sought without limit.
    pub fn set_patience(&mut self, work: u64) {
        (self.patience, self.proving) = (work, None);
        self.tablebase.take_if(|tablebase| tablebase.is_none());
    }

    /// Does about `work` units of work, as [`Solver::step`] does, and tells whether there is more
    /// to try. How the work is sliced does not change the final analysis.
    pub fn step(&mut self, work: u64) -> bool {
        let mut done = 0;
        while done <= work
            && let Some(turn) = self.advance()
        {
            done += turn;
        }
        self.update_watch(done > work);
        done > work
    }

    /// The verdict so far.
    pub fn verdict(&self) -> Verdict {
        self.questions.value().verdict
    }

    /// All that is proved so far.
    pub fn analysis(&self) -> Analysis {
        let (questions, mut analysis) = (&self.questions, self.questions.analysis());
        (analysis.hint, analysis.stages) = stages::of(questions);
        analysis.moments = questions.has_review.then(|| self.game_review().moments);
        analysis
    }

    /// What is proved so far of the game's positions, after 0, 1, 2… moves.
    pub fn values(&self) -> &[Value] {
        self.questions.game_values()
    }

    /// What the tablebase knows of any position. It is built only as far as the questions so far
    /// have needed, so the verdict may be unknown until the analyzer has been turned there.
    pub fn value(&self, position: &Position) -> Value {
        let entry = self.table().map(|tablebase| tablebase.look_up(position));
        entry.map_or_else(Value::default, Value::of_entry)
    }

    /// The bytes in use by the tablebase and the main searches.
    pub fn memory(&self) -> usize {
        self.tablebase_budget.used() + self.searches.memory()
    }

    #[cfg(test)]
    pub(super) fn forgo_tablebase(&mut self) {
        self.tablebase = Some(None);
    }

    /// Makes it go about a small level as it does about one far too large for exact values.
    #[cfg(test)]
    pub(super) fn forgo_proofs(&mut self) {
        self.forgo_tablebase();
        self.proving = Some(0);
    }

    pub(super) fn table(&self) -> Option<&Tablebase> {
        self.tablebase.as_ref()?.as_ref()
    }
}
