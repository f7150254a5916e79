//! Asks two workers about the game: one runs the detectors and answers at once, the other searches.

use std::cell::RefCell;
use std::rc::Rc;

use sokoscope_core::analyze::Wants;
use sokoscope_core::deadlock::DetectorSet;
use sokoscope_core::level::{Moves, Position};
use sokoscope_worker::jobs::coach::{Advice, Coaching, Look};
use sokoscope_worker::jobs::judge::{Answer, Judging, Question};
use yew::prelude::*;

use super::par;
use super::state::{Counsel, Heard, Place, Searcher, State};
use crate::game::Game;
use crate::settings::Settings;
use crate::work::{Task, Update};

/// Follows the game, and hands what the workers say to `tell`.
#[hook]
pub fn use_advisers(state: &State, counsel: &Counsel, settings: &Settings, tell: Callback<Heard>) {
    let (game, games) = (&state.sitting.game, &state.sitting.games);
    let (judge, coach) = (
        use_mut_ref(JudgeClient::default),
        use_mut_ref(CoachClient::default),
    );
    // The judge is asked along a solution too, so that it is prepared when the player leaves it.
    let judged = (settings.coach || settings.dead_squares).then(|| counsel.place.clone());
    use_effect_with(judged, {
        let (game, tell) = (game.clone(), tell.clone());
        move |place| {
            if let Some(place) = place {
                JudgeClient::ask(&judge, &game, place.clone(), tell);
            }
        }
    });
    let searched = counsel.searcher.map(|_| game.clone());
    let (games, retry) = (games.clone(), state.retry.clone());
    let news = (games.has_par(), retry.as_ref().map(|it| it.moment.start));
    use_effect_with(
        (searched, counsel.wants, counsel.hints, news),
        move |(game, wants, ..)| {
            let Some(game) = game else {
                return coach.borrow().rest();
            };
            let mut known = par::known(&games);
            known.extend(retry.and_then(|retry| retry.solution(&game.level)));
            CoachClient::ask(&coach, game, *wants, known, tell);
        },
    );
}

#[derive(Default)]
struct JudgeClient {
    task: Option<Task<Judging>>,
    /// The question under way, and the latest since. Scrubbing skips those between.
    pending: Option<Place>,
    next: Option<(Place, Position)>,
}

impl JudgeClient {
    fn ask(this: &Rc<RefCell<Self>>, game: &Game, place: Place, tell: Callback<Heard>) {
        let mut client = this.borrow_mut();
        client.task.get_or_insert_with(|| {
            let job = Judging {
                level: game.level.clone(),
                detectors: DetectorSet::ALL,
            };
            Task::start(&job, relay(this, Self::hear, tell))
        });
        client.next = Some((place, game.position.clone()));
        client.send();
    }

    fn send(&mut self) {
        if let (Some(task), None) = (&self.task, &self.pending)
            && let Some((place, position)) = self.next.take()
        {
            task.send(&Question(position));
            self.pending = Some(place);
        }
    }

    fn hear(&mut self, update: Update<Answer>) -> Option<Heard> {
        let heard = match update {
            Update::Report(Answer::DeadSquares(cells)) => Some(Heard::DeadSquares(cells)),
            Update::Report(Answer::Verdict(verdict)) => {
                (self.pending.take()).map(|place| Heard::Verdict(place, verdict))
            }
            Update::Done | Update::Failed => {
                (self.task, self.pending) = (None, None);
                None
            }
        };
        self.send();
        heard
    }
}

#[derive(Default)]
struct CoachClient {
    task: Option<Task<Coaching>>,
    /// The last question that the task was asked, and its serial number.
    asked: Option<Game>,
    serial: u32,
    /// The solutions that it was given last.
    known: Vec<Moves>,
}

impl CoachClient {
    fn ask(
        this: &Rc<RefCell<Self>>,
        game: &Game,
        wants: Wants,
        known: Vec<Moves>,
        tell: Callback<Heard>,
    ) {
        let client = &mut *this.borrow_mut();
        let task = client.task.get_or_insert_with(|| {
            tell.emit(Heard::Searcher(Searcher::Starting));
            let level = game.level.clone();
            Task::start(&Coaching { level }, relay(this, Self::hear, tell))
        });
        let is_new = client
            .asked
            .as_ref()
            .is_none_or(|asked| asked.line != game.line);
        client.serial += 1;
        task.pause(false);
        task.send(&Look {
            serial: client.serial,
            line: is_new.then(|| game.line.moves.clone()),
            made: game.step,
            known: Vec::from_iter(
                known
                    .iter()
                    .filter(|it| !client.known.contains(it))
                    .cloned(),
            ),
            wants,
        });
        (client.asked, client.known) = (Some(game.clone()), known);
    }

    /// Stops the search, and keeps what it has proved.
    fn rest(&self) {
        self.task.iter().for_each(|task| task.pause(true));
    }

    fn hear(&mut self, update: Update<Advice>) -> Option<Heard> {
        match update {
            Update::Report(advice) if advice.serial == self.serial => {
                Some(Heard::Advice(self.asked.clone()?, advice))
            }
            Update::Report(_) => Some(Heard::Searcher(Searcher::Working)),
            Update::Done | Update::Failed => {
                (self.task, self.asked, self.known) = (None, None, Vec::new());
                Some(Heard::Searcher(Searcher::Failed))
            }
        }
    }
}

/// Hands a task's updates to the client that owns the task, and what it makes of them to `tell`.
fn relay<C, R>(
    client: &Rc<RefCell<C>>,
    hear: fn(&mut C, Update<R>) -> Option<Heard>,
    tell: Callback<Heard>,
) -> impl Fn(Update<R>) + use<C, R> {
    let client = Rc::downgrade(client);
    move |update| {
        let heard = (client.upgrade()).and_then(|client| hear(&mut client.borrow_mut(), update));
        heard.into_iter().for_each(|heard| tell.emit(heard));
    }
}
