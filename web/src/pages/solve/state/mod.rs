//! The one state of the Solve page. It knows no DOM and no worker, so it is tested natively.
//!
//! The game on the board is a view of one in the store, where every change goes at once. Whatever
//! a worker has said is held with the position that it is about, and is shown only there.

mod counsel;
mod replay;
mod run;
mod sitting;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use sokoscope_core::level::Moves;
use sokoscope_core::solve::{Progress, Status};
use yew::Reducible;

use crate::game::{Action, Game};
use crate::store::{Cause, Origin, Scorebook};
use counsel::Notebook;
pub use counsel::{Counsel, Heard, Hint, Place, Searcher};
pub use replay::Replay;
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
    notebook: Notebook,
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
}

impl State {
    /// Takes up the level where it was left.
    pub fn new(games: Scorebook) -> Self {
        Self {
            sitting: Sitting::resume(games),
            run: None,
            replay: None,
            remark: None,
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

    /// Returns `None` if nothing has changed.
    pub fn apply(&mut self, event: Event) -> Option<()> {
        let sitting = &mut self.sitting;
        match event {
            Event::Tick(stride) => self.tick(stride)?,
            Event::Rename(id, name) => sitting.games.rename(&id, &name)?,
            Event::Revive => sitting.games.revive(),
            Event::Stored => {
                sitting.follow_store()?;
                (self.replay, self.remark) = (None, None);
            }
            Event::Start(plan) => {
                let serial = self.run.as_ref().map_or(1, |run| run.serial + 1);
                self.run = Some(Rc::new(Run::new(serial, plan, sitting)));
                self.notebook.drop_hint();
                (self.replay, self.remark) = (None, None);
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
            event => self.handle(event),
        }
        Some(())
    }

    /// The user takes the game in hand. That ends its replay, even if the game stays as it is.
    fn handle(&mut self, event: Event) {
        let (was, before) = (self.replay.take(), self.sitting.game.clone());
        self.remark = None;
        let sitting = &mut self.sitting;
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
            Event::Hint => self.notebook.ask_for_hint(&sitting.game),
            _ => {}
        }
        if self.sitting.game != before || self.replay.is_some() {
            self.steer(Run::stand_back);
        }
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
            self.remark = None;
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
