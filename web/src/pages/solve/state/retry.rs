//! A moment of a reviewed game: looking at it, and playing it again to find the better trip.

use std::rc::Rc;

use sokoscope_core::analyze::Moment;
use sokoscope_core::level::{Level, Moves};
use sokoscope_core::play::Fate;

use super::{Counsel, State};
use crate::game::{Action, Game, Line};

#[derive(Clone)]
pub struct Retry {
    /// The game that is reviewed, and its id.
    pub line: Rc<Line>,
    id: String,
    pub moment: Rc<Moment>,
}

/// How a retry is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// No box has been pushed.
    Open,
    /// The coach has not answered yet.
    Unjudged,
    /// Nothing is lost, and the trip is not over.
    OnTrack,
    Found,
    /// It loses this many moves, exactly or against the best known.
    Longer(usize, bool),
    Dead,
}

impl Retry {
    /// The best solution known that goes through the moment.
    pub fn solution(&self, level: &Level) -> Option<Moves> {
        let start = self.line.moves.directions().take(self.moment.start);
        let replay = level.replay(start.chain(self.moment.solution.directions()));
        replay.ok().filter(|it| it.solved).map(|it| it.moves)
    }

    /// Whether `game` still goes through the moment.
    pub(super) fn holds_for(&self, game: &Game) -> bool {
        let start = self.moment.start;
        game.step >= start
            && game.line.lurd.get(..start) == self.line.lurd.get(..start)
            && !game.is_won()
    }

    pub fn attempt(&self, game: &Game, counsel: &Counsel) -> Attempt {
        let moment = &self.moment;
        let pushes = game.pushes() - self.line.pushes_until(moment.start);
        let needed = moment.better.as_ref().map_or(0, |it| it.route.len() - 1);
        let fate = counsel.advice.as_ref().map(|advice| &advice.fate);
        let lost = counsel
            .to_go
            .map(|it| (moment.lost_by(game.step, it.moves), it.is_exact));
        match (fate, lost) {
            _ if pushes == 0 => Attempt::Open,
            _ if counsel.is_dead() => Attempt::Dead,
            (Some(Fate::Safe(_)), _) if moment.lost.is_none() => Attempt::Found,
            (_, Some((0, _))) if pushes < needed => Attempt::OnTrack,
            (_, Some((0, _))) => Attempt::Found,
            (_, Some((lost, is_exact))) if is_exact || !counsel.is_thinking() => {
                Attempt::Longer(lost, is_exact && moment.is_exact)
            }
            _ => Attempt::Unjudged,
        }
    }
}

impl State {
    /// The game that the review is of: during a retry, the one that it set out from.
    pub fn reviewed(&self) -> &Rc<Line> {
        (self.retry.as_ref()).map_or(&self.sitting.game.line, |retry| &retry.line)
    }

    /// Puts the reviewed game on the board at `step`, and ends any retry.
    pub(super) fn revisit(&mut self, step: usize) {
        if let Some(retry) = self.retry.take() {
            self.sitting.open(&retry.id);
        }
        self.sitting.play(Action::Seek(step));
    }

    pub(super) fn start_retry(&mut self, moment: Rc<Moment>) {
        // Another attempt at the same moment takes the place of the last.
        if (self.retry.as_ref()).is_some_and(|retry| retry.moment.start == moment.start) {
            self.sitting.play(Action::Seek(moment.start));
            return;
        }
        self.revisit(moment.start);
        self.sitting.protect();
        self.retry = Some(Retry {
            line: self.sitting.game.line.clone(),
            id: self.sitting.id.clone(),
            moment,
        });
    }
}
