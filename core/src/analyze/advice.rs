//! Following a game while it is played. It serves Sokoscope's own pages, and is outside the
//! compatibility promise.

use alloc::vec::Vec;

use super::questions::Tries;
use super::{Analyzer, Length, Stage, Verdict, stages};
use crate::level::{Blocked, Moves};
use crate::play::{Fate, Push, Review};

/// What a player wants to know, beyond whether the game can still be won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wants {
    /// The exact moves to go, or else a short solution.
    pub to_go: bool,
    /// The fate and the cost of each push within reach.
    pub every_push: bool,
    /// The hint's stages.
    pub hint: bool,
}

impl Wants {
    pub(super) const fn lengths(self) -> bool {
        self.to_go || self.every_push
    }
}

/// A push within reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Choice {
    /// The push.
    pub push: Push,
    /// What is known of the position after it.
    pub fate: Fate,
    /// The moves that walking there and pushing lose against the best play, if it is safe.
    pub cost: Option<Length>,
}

pub(super) struct Watch {
    /// The whole game, which may go on beyond the position in question.
    pub(super) line: Moves,
    pub(super) wants: Wants,
    /// Once given, they stay as they are until the player moves.
    stages: Vec<Stage>,
}

#[doc(hidden)]
impl Analyzer {
    /// Turns to the position after `made` moves of `line`. What is proved of earlier lines is kept,
    /// and a walk restarts no search for a verdict.
    pub fn watch(&mut self, line: &Moves, made: usize, wants: Wants) -> Result<(), Blocked> {
        let line = self.level.replay(line.directions())?.moves;
        let tries = [Tries::None, Tries::Pushes][usize::from(wants.every_push)];
        let mut questions = self.questions_after(line.directions().take(made), tries)?;
        questions.has_review = false;
        let is_a_walk = self.watch.as_ref().is_some_and(|old| {
            old.wants.every_push == wants.every_push
                && self.questions.game.pushes() == questions.game.pushes()
                && Push::of(&self.level, &old.line) == Push::of(&self.level, &line)
        });
        let is_here = is_a_walk && self.questions.game == questions.game;
        if let Some(watch) = self.watch.as_mut().filter(|_| is_here) {
            (watch.line, watch.wants) = (line, wants);
            self.searches.wake_coach();
        } else {
            let stages = Vec::new();
            let earlier = self.turn_to(
                questions,
                Some(Watch {
                    line,
                    wants,
                    stages,
                }),
            );
            if is_a_walk {
                self.searches.resume(earlier);
            }
        }
        let coach = self.briefed_coach();
        self.questions.consult(&coach);
        let proof = coach
            .solution()
            .filter(|_| self.questions.solution.is_none());
        self.questions.offer_pushes(self.questions.last(), proof);
        self.coach = Some(coach);
        Ok(())
    }

    /// After a step: lets the coach know what is proved, and words the hint if it is ready.
    pub(super) fn update_watch(&mut self, has_more: bool) {
        let Some(watch) = &self.watch else {
            return;
        };
        let is_wanted = watch.wants.hint && watch.stages.is_empty();
        self.coach = Some(self.briefed_coach());
        let is_ready = || match self.questions.turning_point() {
            (safe, Some(dead)) => safe == dead.checked_sub(1) || self.line_review().is_settled,
            _ => self.has_plan(),
        };
        if !is_wanted || has_more && (self.awaits_tablebase() || !is_ready()) {
            return;
        }
        // A shorter solution may yet turn up here, but the player will have followed this one.
        if let Some(solution) = &self.questions.solution {
            self.plans.add(&self.questions.here, solution);
        }
        if let Some(watch) = &mut self.watch {
            watch.stages = stages::of(&self.questions).1;
        }
    }

    /// The fate of the watched position.
    pub fn fate(&self) -> Fate {
        self.coach.as_ref().map_or(Fate::Unknown, |it| it.fate())
    }

    /// Where the watched line was lost.
    pub fn line_review(&self) -> Review {
        self.coach
            .as_ref()
            .map(|it| it.review())
            .unwrap_or_default()
    }

    /// The moves to go, if a solution is in hand.
    pub fn to_go(&self) -> Option<Length> {
        let fewest = self.questions.value().fewest_moves;
        Some(Length {
            moves: fewest.or(self.questions.solution.as_ref().map(Moves::len))?,
            is_exact: fewest.is_some(),
        })
    }

    /// Each push within reach, if those are wanted.
    pub fn choices(&self) -> Vec<Choice> {
        let cost = |index: usize| {
            let (tried, after) = (
                &self.questions.tries[index],
                self.questions.value_after(index),
            );
            let (here, to_go) = (self.to_go()?, after.fewest_moves.or(tried.to_go)?);
            (after.verdict == Verdict::Solvable).then(|| Length {
                moves: (tried.moves.len() + to_go).saturating_sub(here.moves),
                is_exact: here.is_exact && after.fewest_moves.is_some(),
            })
        };
        let fates = self.coach.iter().flat_map(|coach| coach.choices());
        let choices = fates.enumerate().map(|(index, (push, fate))| Choice {
            cost: cost(index).filter(|_| matches!(fate, Fate::Safe(_))),
            push,
            fate,
        });
        choices.collect()
    }

    /// The stages of the hint, if it is wanted and ready.
    pub fn stages(&self) -> &[Stage] {
        let watch = self.watch.as_ref().filter(|watch| watch.wants.hint);
        watch.map_or(&[], |watch| &watch.stages)
    }
}
