//! Works through a collection, a level at a time.
//!
//! Most levels take less time than drawing the page does. So one level leads straight to the next,
//! and the store and the page hear of them a few times a second.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_timers::callback::Timeout;
use sokoscope_core::format::Collection;
use sokoscope_core::level::Moves;
use sokoscope_core::solve::{Progress, Status};
use sokoscope_worker::jobs::solve::Solve;
use yew::Callback;

use super::super::teams;
use super::table::{Row, Table};
use crate::settings::Settings;
use crate::store::{KeptGame, Scorebook, Store};
use crate::work::Task;

const PUBLISH_MS: u32 = 200;
/// With this many levels done between two drawings, nobody can read the table as it goes by.
pub const BLUR_ROWS: usize = 16;
/// How long one worker has a level to itself. Starting and stopping more costs more than that.
const HEAD_START_MS: u32 = 25;

/// The level being searched.
struct Attempt {
    games: Scorebook,
    finds: Vec<KeptGame>,
    tasks: Vec<Task<Solve>>,
    _reinforcement: Timeout,
}

pub struct Sweep {
    this: Weak<RefCell<Self>>,
    store: Store,
    collection: Rc<Collection>,
    pub settings: Settings,
    pub table: Table,
    pub live: Progress,
    /// How many rows the last drawing added.
    pace: usize,
    attempt: Option<Attempt>,
    /// The solutions of the rows that are not yet stored.
    unkept: Vec<(Scorebook, Moves, Vec<KeptGame>)>,
    publication: Option<Timeout>,
    redraw: Callback<()>,
}

impl Sweep {
    pub fn new(
        store: Store,
        collection: Rc<Collection>,
        settings: Settings,
        table: Table,
        redraw: Callback<()>,
    ) -> Rc<RefCell<Self>> {
        Rc::new_cyclic(|this| {
            RefCell::new(Self {
                this: this.clone(),
                store,
                collection,
                settings,
                table,
                live: Progress::default(),
                pace: 0,
                attempt: None,
                unkept: Vec::new(),
                publication: None,
                redraw,
            })
        })
    }

    pub fn is_running(&self) -> bool {
        self.attempt.is_some()
    }

    /// Whether only the last rows are worth the time that drawing them takes.
    pub fn is_blur(&self) -> bool {
        self.is_running() && self.pace >= BLUR_ROWS
    }

    /// A function that calls `act` on this sweep, if it is still there.
    fn later<T, F>(&self, act: F) -> impl FnOnce(T) + use<T, F>
    where
        F: FnOnce(&mut Self, T),
    {
        let this = self.this.clone();
        move |input| {
            if let Some(this) = this.upgrade() {
                act(&mut this.borrow_mut(), input);
            }
        }
    }

    /// Starts on the first level that has no row.
    pub fn go_on(&mut self) {
        (self.attempt, self.live) = (None, Progress::default());
        while let Some(entry) = self.collection.entries().get(self.table.rows.len()) {
            let Ok(level) = entry.level().map(Rc::new) else {
                self.table.rows.push(Row::default());
                continue;
            };
            let this = self.this.clone();
            let hear = Callback::from(move |progress| {
                this.upgrade()
                    .inspect(|this| this.borrow_mut().hear(progress));
            });
            let (config, count) = (self.settings.search, teams::count(&self.settings));
            let mut teams = teams::start(level.clone(), config, count, None, hear);
            let tasks = Vec::from_iter(teams.next());
            let reinforce = self.later(|sweep, ()| {
                if let Some(attempt) = &mut sweep.attempt {
                    attempt.tasks.extend(teams);
                }
            });
            self.attempt = Some(Attempt {
                games: self.store.games(level, Rc::default()),
                finds: Vec::new(),
                tasks,
                _reinforcement: Timeout::new(HEAD_START_MS, || reinforce(())),
            });
            return self.publish_soon();
        }
        self.publish();
    }

    fn hear(&mut self, progress: Progress) {
        if progress.status != Status::Running {
            return self.finish(progress);
        }
        if let (Some(attempt), Some(moves)) = (&mut self.attempt, &progress.solution)
            && progress.solution != self.live.solution
        {
            attempt.games.keep_find(moves, &mut attempt.finds);
        }
        self.live = progress;
        self.publish_soon();
    }

    fn finish(&mut self, progress: Progress) {
        let Some(Attempt { games, finds, .. }) = self.attempt.take() else {
            return;
        };
        self.table.rows.push(Row::new(&progress));
        self.unkept
            .extend(progress.solution.map(|moves| (games, moves, finds)));
        self.go_on();
    }

    /// Gives up on the level, but keeps what was found for it.
    pub fn skip(&mut self) {
        let status = Status::Stopped;
        let live = std::mem::take(&mut self.live);
        self.finish(Progress { status, ..live });
    }

    pub fn stop(&mut self) {
        self.attempt = None;
        self.publish();
    }

    pub fn start_again(&mut self) {
        self.stop();
        self.table.clear();
        self.go_on();
    }

    fn publish_soon(&mut self) {
        if self.publication.is_none() {
            let publish = self.later(|sweep, ()| sweep.publish());
            self.publication = Some(Timeout::new(PUBLISH_MS, || publish(())));
        }
    }

    pub fn publish(&mut self) {
        self.publication = None;
        for (games, moves, mut finds) in self.unkept.drain(..) {
            games.keep_find(&moves, &mut finds);
        }
        self.pace = self.table.rows.len() - self.table.shown().len();
        self.table.save();
        self.redraw.emit(());
    }
}
