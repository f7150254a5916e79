//! The one state of the Solve page. It knows no DOM and no worker, so it is tested natively.
//!
//! The game on the board is a view of one in the store, where every change goes at once. Whatever
//! a worker has said is held with the position that it is about, and is shown only there.

mod counsel;
mod hint;
mod replay;
mod retry;
mod run;
mod sitting;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use sokoscope_core::analyze::Moment;
use sokoscope_core::format;
use sokoscope_core::level::Moves;
use sokoscope_core::solve::{Goal, Progress, Status};
use yew::Reducible;

use crate::game::{Action, Game};
use crate::store::{Cause, Origin, Scorebook};
use counsel::Notebook;
pub use counsel::{Counsel, Heard, Place, Searcher};
pub use hint::Hint;
pub use replay::Replay;
pub use retry::{Attempt, Retry};
pub use run::{Order, Plan, Run};
pub use sitting::Sitting;

#[derive(Clone)]
pub struct State {
    pub sitting: Sitting,
    /// The search or optimisation that the user started last.
    pub run: Option<Rc<Run>>,
    pub replay: Option<Replay>,
    /// Why the last click or drag did nothing.
    pub remark: Option<Rc<str>>,
    /// The moment of the review whose two trips are drawn.
    pub moment: Option<Rc<Moment>>,
    pub retry: Option<Retry>,
    /// The tab that the user has chosen, since the last turn of events that has a tab of its own.
    tab: Option<Tab>,
    /// The game that has just beaten par, by which count, and what par was.
    beaten: Option<(String, Goal, usize)>,
    notebook: Notebook,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Trips,
    Review,
    Games,
}

#[derive(Clone)]
pub enum Event {
    Play(Action),
    /// Plays the game to its end, or pauses.
    Replay(bool),
    /// It is time for this many moves of the replay.
    Tick(usize),
    NextTrip {
        is_instant: bool,
    },
    PreviousTrip,
    Restart,
    Paste(Moves),
    /// Brings back the game that the one on the board replaced.
    Undo,
    /// The undo key: takes back a move, or a replacement that has only just been made.
    Back,
    /// Puts the kept game with this id on the board.
    Open(String),
    Rename(String, String),
    Delete(String),
    /// Brings back the deleted games that came with the level.
    Revive,
    /// Another tab has changed the store.
    Stored,
    Start(Plan),
    /// A report for the run with this serial number.
    Report(u32, Box<Progress>),
    Pause(bool),
    Stop,
    /// Whether the board is to show the search, or the game.
    Watch(bool),
    Hint,
    Heard(Box<Heard>),
    Tab(Tab),
    /// Puts par's solution on the board.
    ShowPar(Goal),
    /// Goes to this step of the reviewed game.
    Revisit(usize),
    /// Goes to a moment of it, and draws the better trip.
    Inspect(Rc<Moment>),
    /// Goes there for the player to find that trip.
    Retry(Rc<Moment>),
    EndRetry,
}

impl State {
    /// Takes up the level where it was left.
    pub fn new(games: Scorebook) -> Self {
        Self {
            sitting: Sitting::resume(games),
            run: None,
            replay: None,
            remark: None,
            moment: None,
            retry: None,
            tab: None,
            beaten: None,
            notebook: Notebook::default(),
        }
    }

    pub fn running(&self) -> Option<&Run> {
        self.run.as_deref().filter(|run| run.is_running())
    }

    /// The search whose position is on the board.
    pub fn watched(&self) -> Option<&Run> {
        self.running()
            .filter(|run| run.is_watched && run.progress.position.is_some())
    }

    /// The last run, if what it has to say holds for the position on the board.
    pub fn verdict(&self) -> Option<&Run> {
        (self.run.as_deref()).filter(|run| run.speaks_of(&self.sitting.game))
    }

    /// Whether the board shows a solution to follow.
    pub fn shows_trips(&self) -> bool {
        self.retry.is_none() && !self.sitting.game.line.itinerary.trips.is_empty()
    }

    /// Whether the game is one to watch, and not one that the user is making.
    pub fn has_playback(&self) -> bool {
        let is_watched = self.shows_trips() || self.replay.is_some() || !self.sitting.is_mine();
        is_watched && self.retry.is_none()
    }

    pub fn offers(&self, tab: Tab) -> bool {
        match tab {
            Tab::Trips => self.shows_trips(),
            Tab::Review => !self.reviewed().pushes.is_empty(),
            Tab::Games => true,
        }
    }

    /// The tab on show. While the user plays there is none, unless they have chosen one.
    pub fn tab(&self) -> Option<Tab> {
        let fitting = match (self.shows_trips(), self.sitting.is_mine()) {
            (true, false) => Some(Tab::Trips),
            (false, true) if self.retry.is_none() => None,
            _ => Some(Tab::Review),
        };
        let mut tabs = self.tab.into_iter().chain(fitting);
        tabs.find(|&tab| self.offers(tab))
    }

    /// The count by which the game on the board has just beaten par, and what par was.
    pub fn beaten_par(&self) -> Option<(Goal, usize)> {
        let (id, goal, old) = self.beaten.as_ref()?;
        (*id == self.sitting.id).then_some((*goal, *old))
    }

    /// Returns `None` if nothing has changed.
    pub fn apply(&mut self, event: Event) -> Option<()> {
        let sitting = &mut self.sitting;
        match event {
            Event::Tick(stride) => self.tick(stride)?,
            Event::Rename(id, name) => sitting.games.rename(&id, &name)?,
            Event::Revive => sitting.games.revive(),
            Event::Stored => {
                sitting.follow_store()?;
                (self.replay, self.remark, self.moment, self.retry) = (None, None, None, None);
            }
            Event::Start(plan) => {
                let serial = self.run.as_ref().map_or(1, |run| run.serial + 1);
                self.run = Some(Rc::new(Run::new(serial, plan, sitting)));
                self.notebook.hinting = None;
                (self.replay, self.remark, self.moment, self.retry) = (None, None, None, None);
            }
            Event::Report(serial, progress) => {
                self.running().filter(|run| run.serial == serial)?;
                self.hear(*progress)?;
            }
            Event::Stop => {
                let last = self.running()?.progress.clone();
                let status = Status::Stopped;
                self.hear(Progress { status, ..last })?;
            }
            Event::Pause(is_paused) => self.steer(|run| run.is_paused = is_paused)?,
            Event::Watch(is_watched) => self.steer(|run| run.is_watched = is_watched)?,
            Event::Heard(heard) => self.notebook.hear(*heard),
            // The review of a game in play can be put away again.
            Event::Tab(Tab::Review) if self.tab == Some(Tab::Review) => self.tab = None,
            Event::Tab(tab) => self.tab = Some(tab),
            event => self.handle(event),
        }
        Some(())
    }

    /// The user takes the game in hand. That ends its replay, even if the game stays as it is.
    fn handle(&mut self, event: Event) {
        let (was, before) = (self.replay.take(), self.sitting.game.clone());
        (self.remark, self.moment) = (None, None);
        let is_play = matches!(
            event,
            Event::Play(_) | Event::Back | Event::Hint | Event::Retry(_)
        );
        if matches!(event, Event::Restart | Event::Paste(_) | Event::ShowPar(_)) {
            (self.tab, self.notebook.hinting) = (None, None);
        }
        let (id, sitting) = (self.sitting.id.clone(), &mut self.sitting);
        match event {
            Event::Play(action) => {
                self.remark = match sitting.play(action.clone()) {
                    Some(()) => None,
                    None => refusal(&before, &action).map(Rc::from),
                };
            }
            Event::Replay(true) => self.start_replay(),
            Event::NextTrip { is_instant } => self.next_trip(was, is_instant),
            Event::PreviousTrip => self.previous_trip(),
            Event::Restart => _ = sitting.restart(),
            Event::Paste(moves) => {
                if let Some(game) = sitting.games.receive(Origin::Pasted, &moves) {
                    sitting.replace(&game, Cause::Paste, 0);
                }
            }
            Event::Undo => _ = sitting.undo(),
            Event::Back => _ = sitting.back(),
            Event::Open(id) => _ = sitting.open(&id),
            Event::Delete(id) => _ = sitting.delete(&id),
            Event::Hint if !sitting.game.is_solved() => self.notebook.ask_for_hint(&sitting.game),
            Event::ShowPar(goal) => _ = self.show_par(goal),
            Event::Revisit(step) => self.revisit(step),
            Event::Inspect(moment) => {
                self.revisit(moment.start);
                self.moment = Some(moment);
            }
            Event::Retry(moment) => self.start_retry(moment),
            _ => {}
        }
        let game = &self.sitting.game;
        self.retry
            .take_if(|retry| !is_play || !retry.holds_for(game));
        if is_play && game.is_won() && self.sitting.id != id && self.sitting.is_mine() {
            self.win();
        }
        if self.sitting.game != before || self.replay.is_some() {
            self.steer(Run::stand_back);
        }
    }

    /// The player has just finished a game.
    fn win(&mut self) {
        let Sitting {
            games, game, id, ..
        } = &self.sitting;
        let counts = [(Goal::Moves, game.step), (Goal::Pushes, game.pushes())];
        self.beaten = counts.into_iter().find_map(|(goal, count)| {
            let par = games.par_without(goal, id).filter(|_| games.has_par())?;
            (count < par.count).then(|| (id.clone(), goal, par.count))
        });
        self.tab = None;
    }

    fn show_par(&mut self, goal: Goal) -> Option<()> {
        let games = &self.sitting.games;
        let replay = format::replay(&games.level, &games.par(goal)?.lurd).ok()?;
        let solution = games.receive(Origin::Solver, &replay.moves)?;
        self.sitting.replace(&solution, Cause::Solve, 0)
    }

    fn steer(&mut self, change: impl FnOnce(&mut Run)) -> Option<()> {
        let run = self.run.as_mut().filter(|run| run.is_running())?;
        change(Rc::make_mut(run));
        Some(())
    }

    fn hear(&mut self, progress: Progress) -> Option<()> {
        let run = Rc::make_mut(self.run.as_mut()?);
        if run.hear(progress, &mut self.sitting) {
            let game = &self.sitting.game;
            let plays = run.plan.plays && run.progress.status == Status::Solved;
            self.replay = (plays && !game.is_solved()).then_some(Replay::FRESH);
            (self.remark, self.moment, self.retry) = (None, None, None);
            self.tab = Some(Tab::Trips);
        }
        Some(())
    }
}

/// Why a click or a drag came to nothing. A step into a wall needs no words.
fn refusal(game: &Game, action: &Action) -> Option<String> {
    match *action {
        _ if game.is_won() => None,
        Action::Carry(from, to) if from != to => Some(format!(
            "The box at {from} cannot be pushed to {to} from here."
        )),
        Action::GoTo(cell) if game.level.is_inside(cell) && cell != game.position.player() => {
            Some(format!("The way to {cell} is blocked."))
        }
        _ => None,
    }
}

impl Reducible for State {
    type Action = Event;

    fn reduce(self: Rc<Self>, event: Event) -> Rc<Self> {
        let mut state = Self::clone(&self);
        state.apply(event).map_or(self, |()| Rc::new(state))
    }
}
