//! The one state of the Solve page. It knows no DOM and no worker, so it is tested natively.
//!
//! The game on the board is a view of one in the store, where every change goes at once. Whatever
//! a worker has said is held with the position that it is about, and is shown only there.

mod counsel;
mod run;
mod sitting;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use sokoscope_core::level::Moves;
use sokoscope_core::solve::{Progress, Status};
use yew::Reducible;

use crate::game::Action;
use crate::store::{Cause, Origin, Scorebook};
use counsel::Notebook;
pub use counsel::{Counsel, Heard, Place, Searcher};
pub use run::{Order, Plan, Run};
pub use sitting::Sitting;

#[derive(Clone)]
pub struct State {
    pub sitting: Sitting,
    /// The search or optimisation that the user started last.
    pub run: Option<Rc<Run>>,
    notebook: Notebook,
}

#[derive(Clone)]
pub enum Event {
    Play(Action),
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
    Heard(Heard),
}

impl State {
    /// Takes up the level where it was left.
    pub fn new(games: Scorebook) -> Self {
        Self {
            sitting: Sitting::resume(games),
            run: None,
            notebook: Notebook::default(),
        }
    }

    pub fn running(&self) -> Option<&Run> {
        self.run.as_deref().filter(|run| run.is_running())
    }

    /// The last run, if what it has to say holds for the position on the board.
    pub fn verdict(&self) -> Option<&Run> {
        (self.run.as_deref()).filter(|run| run.speaks_of(&self.sitting.game))
    }

    /// Returns `None` if nothing has changed.
    pub fn apply(&mut self, event: Event) -> Option<()> {
        let sitting = &mut self.sitting;
        match event {
            Event::Play(action) => sitting.play(action)?,
            Event::Restart => sitting.restart()?,
            Event::Paste(moves) => {
                let game = sitting.games.receive(Origin::Pasted, &moves)?;
                sitting.replace(&game, Cause::Paste, 0)?;
            }
            Event::Undo => sitting.undo()?,
            Event::Back => sitting.back()?,
            Event::Open(id) => sitting.open(&id)?,
            Event::Delete(id) => sitting.delete(&id)?,
            Event::Rename(id, name) => return sitting.games.rename(&id, &name),
            Event::Revive => sitting.games.revive(),
            Event::Stored => return sitting.follow_store(),
            Event::Start(plan) => {
                let serial = self.run.as_ref().map_or(1, |run| run.serial + 1);
                self.run = Some(Rc::new(Run::new(serial, plan, sitting)));
                return Some(());
            }
            Event::Report(serial, progress) => {
                self.running().filter(|run| run.serial == serial)?;
                return self.hear(*progress);
            }
            Event::Stop => {
                let last = self.running()?.progress.clone();
                let status = Status::Stopped;
                return self.hear(Progress { status, ..last });
            }
            Event::Pause(is_paused) => return self.steer(|run| run.is_paused = is_paused),
            Event::Watch(is_watched) => return self.steer(|run| run.is_watched = is_watched),
            Event::Hint => {
                self.notebook.ask_for_hint(&sitting.game);
                return Some(());
            }
            Event::Heard(heard) => {
                self.notebook.hear(heard);
                return Some(());
            }
        }
        // Whoever handles the game wants to see it.
        self.steer(|run| run.is_watched = false);
        Some(())
    }

    fn steer(&mut self, change: impl FnOnce(&mut Run)) -> Option<()> {
        let run = self.run.as_mut().filter(|run| run.is_running())?;
        change(Rc::make_mut(run));
        Some(())
    }

    fn hear(&mut self, progress: Progress) -> Option<()> {
        Rc::make_mut(self.run.as_mut()?).hear(progress, &mut self.sitting);
        Some(())
    }
}

impl Reducible for State {
    type Action = Event;

    fn reduce(self: Rc<Self>, event: Event) -> Rc<Self> {
        let mut state = Self::clone(&self);
        state.apply(event).map_or(self, |()| Rc::new(state))
    }
}
