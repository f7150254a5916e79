//! Asks two workers about the game: one runs the detectors and answers at once, the other searches.

use std::cell::RefCell;
use std::rc::Rc;

use sokoscope_core::deadlock::{DetectorSet, Verdict};
use sokoscope_core::level::{Cell, Position};
use sokoscope_core::play::{Push, Review};
use sokoscope_worker::jobs::coach::{Advice, Coaching, Look};
use sokoscope_worker::jobs::judge::{Answer, Judging, Question};
use yew::prelude::*;

use crate::game::Game;
use crate::settings::Settings;
use crate::work::{Task, Update};

/// A position, as far as its fate goes: a line's pushes and how many of them are made.
#[derive(Clone, PartialEq, Eq)]
struct Place {
    route: Rc<[Push]>,
    made: usize,
}

impl Place {
    fn pushes(&self) -> &[Push] {
        &self.route[..self.made]
    }
}

/// All that is known about the position on show.
pub struct Counsel {
    pub dead_squares: Vec<Cell>,
    pub verdict: Option<Verdict>,
    /// What the background search says, once it has said anything.
    pub advice: Option<Advice>,
    pub review: Review,
    /// Whether the background search is wanted here.
    pub is_asked: bool,
    pub wants_hint: bool,
    pub on_hint: Callback<()>,
}

/// Follows `game`. While `is_busy`, the cores are left to the user's own search.
#[hook]
pub fn use_counsel(game: &Game, settings: &Settings, is_busy: bool) -> Counsel {
    let place = Place {
        route: game.line.route.clone(),
        made: game.pushes(),
    };
    let hinted = use_state_eq(|| None);
    let wants_hint = hinted.as_ref() == Some(&place);
    let is_open_game = settings.coach && !game.line.is_solution;
    let is_asked =
        !is_busy && (wants_hint || settings.every_push || is_open_game && !place.route.is_empty());

    let redraw = use_force_update();
    let (judge, coach) = (
        use_mut_ref(JudgeClient::default),
        use_mut_ref(CoachClient::default),
    );
    // The judge is asked along a solution too, so that it is prepared when the player leaves it.
    use_effect_with((place.clone(), settings.coach || settings.dead_squares), {
        let (judge, game, redraw) = (judge.clone(), game.clone(), redraw.clone());
        move |(place, is_wanted)| {
            if *is_wanted {
                JudgeClient::ask(&judge, &game, place.clone(), redraw);
            }
        }
    });
    use_effect_with((is_asked.then(|| place.clone()), settings.every_push), {
        let (coach, game) = (coach.clone(), game.clone());
        move |(place, every_push)| match place {
            Some(place) => CoachClient::ask(&coach, &game, place.clone(), *every_push, redraw),
            None => coach.borrow_mut().rest(),
        }
    });

    let (judge, coach) = (judge.borrow(), coach.borrow());
    let answer = coach.answer.as_ref().filter(|_| is_asked);
    // Whatever follows a dead position is dead, so its verdict stands until the next one comes.
    let verdict = judge
        .verdict
        .as_ref()
        .filter(|(dead, _)| is_open_game && place.pushes().starts_with(dead.pushes()));
    Counsel {
        dead_squares: if settings.dead_squares {
            judge.dead_squares.clone()
        } else {
            Vec::new()
        },
        verdict: verdict.map(|(_, verdict)| verdict.clone()),
        advice: answer
            .filter(|(about, _)| *about == place)
            .map(|(_, advice)| advice.clone()),
        review: answer
            .filter(|(about, _)| about.route == place.route)
            .map(|(_, advice)| advice.review)
            .unwrap_or_default(),
        is_asked,
        wants_hint,
        on_hint: Callback::from(move |()| hinted.set(Some(place.clone()))),
    }
}

#[derive(Default)]
struct JudgeClient {
    task: Option<Task<Judging>>,
    /// The question under way, and the latest since. Scrubbing skips those between.
    pending: Option<Place>,
    next: Option<(Place, Position)>,
    dead_squares: Vec<Cell>,
    verdict: Option<(Place, Verdict)>,
}

impl JudgeClient {
    fn ask(this: &Rc<RefCell<Self>>, game: &Game, place: Place, redraw: UseForceUpdateHandle) {
        let mut client = this.borrow_mut();
        client.task.get_or_insert_with(|| {
            let job = Judging {
                level: game.level.clone(),
                detectors: DetectorSet::ALL,
            };
            Task::start(&job, relay(this, Self::hear, redraw))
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

    fn hear(&mut self, update: Update<Answer>) {
        match update {
            Update::Report(Answer::DeadSquares(cells)) => self.dead_squares = cells,
            Update::Report(Answer::Verdict(verdict)) => {
                self.verdict = self.pending.take().zip(verdict)
            }
            Update::Done | Update::Failed => (self.task, self.pending) = (None, None),
        }
        self.send();
    }
}

#[derive(Default)]
struct CoachClient {
    task: Option<Task<Coaching>>,
    /// The last question that the task was asked, and its serial number.
    asked: Option<Place>,
    serial: u32,
    answer: Option<(Place, Advice)>,
}

impl CoachClient {
    fn ask(
        this: &Rc<RefCell<Self>>,
        game: &Game,
        place: Place,
        every_push: bool,
        redraw: UseForceUpdateHandle,
    ) {
        let client = &mut *this.borrow_mut();
        let task = client.task.get_or_insert_with(|| {
            Task::start(
                &Coaching {
                    level: game.level.clone(),
                },
                relay(this, Self::hear, redraw),
            )
        });
        let is_new = client
            .asked
            .as_ref()
            .is_none_or(|asked| asked.route != place.route);
        client.serial += 1;
        task.pause(false);
        task.send(&Look {
            serial: client.serial,
            line: is_new.then(|| place.route.to_vec()),
            made: place.made,
            every_push,
        });
        client.asked = Some(place);
    }

    /// Stops the search, and keeps what it has proved.
    fn rest(&self) {
        self.task.iter().for_each(|task| task.pause(true));
    }

    fn hear(&mut self, update: Update<Advice>) {
        match update {
            Update::Report(advice) if advice.serial == self.serial => {
                self.answer = self.asked.clone().zip(Some(advice));
            }
            Update::Report(_) => {}
            Update::Done | Update::Failed => (self.task, self.asked) = (None, None),
        }
    }
}

/// Hands a task's updates to the client that owns the task, and draws the page again.
fn relay<C, R>(
    client: &Rc<RefCell<C>>,
    hear: fn(&mut C, Update<R>),
    redraw: UseForceUpdateHandle,
) -> impl Fn(Update<R>) + use<C, R> {
    let client = Rc::downgrade(client);
    move |update| {
        if let Some(client) = client.upgrade() {
            hear(&mut client.borrow_mut(), update);
            redraw.force_update();
        }
    }
}
