//! Works through a collection, a level at a time.
//!
//! Most levels take less time than drawing the page does. So one level leads straight to the next,
//! and the store and the page hear of them a few times a second.

use std::rc::Rc;

use sokoscope_core::format::{Collection, Entry};
use sokoscope_core::level::{Level, Moves};
use sokoscope_core::optimize::Prefer;
use sokoscope_core::solve::{Goal, Progress, Status};
use yew::Reducible;

use super::super::known::{Known, optimum};
use super::table::{PAGE, Row, Table};
use crate::library::FileGames;
use crate::settings::Settings;
use crate::store::{Bounds, KeptGame, Scorebook, Store};

/// With this many levels done between two drawings, nobody can read the table as it goes by.
pub const BLUR_ROWS: usize = 16;

/// What is done with each level.
#[derive(Clone, Copy, PartialEq)]
pub enum Chore {
    /// By the settings.
    Solve,
    /// Shortens its best solution, for at most this many seconds.
    Optimize(Prefer, u32),
}

impl Chore {
    fn keep(self, games: &Scorebook, moves: &Moves, finds: &mut Vec<KeptGame>) {
        match self {
            Self::Solve => games.keep_find(moves, finds),
            Self::Optimize(..) => games.keep_only_find(moves, finds),
        };
    }
}

pub enum Event {
    /// From the workers on the attempt with this serial number.
    Report(u32, Box<Progress>),
    /// It is time to store and draw what has been done.
    Publish,
    GoOn,
    /// Gives up on the level, but keeps what was found for it.
    Skip,
    Stop,
    StartAgain,
}

/// The level being worked on.
#[derive(Clone)]
pub struct Attempt {
    pub serial: u32,
    pub level: Rc<Level>,
    games: Scorebook,
    finds: Vec<KeptGame>,
    /// The solution to beat.
    pub original: Option<Moves>,
    /// What a search starts from.
    pub known: Option<Known>,
    live: Progress,
}

impl Attempt {
    /// What a worker's report proves, and the report as the user should see it.
    fn judge(&self, report: Progress) -> (Bounds, Progress) {
        match &self.known {
            Some(known) => (known.proved_by(&report), known.improve(report)),
            None => (optimum(&report), report),
        }
    }
}

/// What has been published.
#[derive(Clone)]
pub struct Shown {
    pub table: Table,
    pub live: Progress,
    /// Whether only the last rows are worth the time that drawing them takes.
    pub is_blur: bool,
}

/// What an attempt has proved and found, until it is stored.
type Yield = (Scorebook, Bounds, Option<Moves>, Vec<KeptGame>);

#[derive(Clone)]
pub struct Sweep {
    store: Store,
    pub collection: Rc<Collection>,
    pub settings: Settings,
    pub chore: Chore,
    pub shown: Rc<Shown>,
    /// Whether the table is that of an earlier run, to which this one has added nothing.
    pub is_earlier: bool,
    /// Whether it has halted because no worker took up the level.
    pub has_failed: bool,
    pub attempt: Option<Attempt>,
    attempts: u32,
    /// What is not yet published.
    rows: Vec<Row>,
    yields: Vec<Rc<Yield>>,
}

impl Reducible for Sweep {
    type Action = Event;

    fn reduce(mut self: Rc<Self>, event: Event) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(event);
        self
    }
}

impl Sweep {
    pub fn new(
        store: Store,
        collection: Rc<Collection>,
        (settings, chore): (Settings, Chore),
        table: Table,
    ) -> Self {
        let mut sweep = Self {
            store,
            collection,
            settings,
            chore,
            is_earlier: !table.rows.is_empty(),
            shown: Rc::new(Shown {
                table,
                live: Progress::default(),
                is_blur: false,
            }),
            has_failed: false,
            attempt: None,
            attempts: 0,
            rows: Vec::new(),
            yields: Vec::new(),
        };
        // The results of an earlier time wait for the user's word, and so do choices yet to be made.
        if chore == Chore::Solve && !sweep.is_earlier {
            sweep.apply(Event::GoOn);
        }
        sweep
    }

    pub fn is_running(&self) -> bool {
        self.attempt.is_some()
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Report(serial, report) => {
                if let Some(attempt) = self.attempt.take_if(|it| it.serial == serial) {
                    self.hear(attempt, *report);
                }
                if self.is_running() {
                    return;
                }
            }
            Event::Publish => {}
            Event::GoOn => self.go_on(),
            Event::Skip => {
                if let Some(attempt) = self.attempt.take() {
                    let (status, live) = (Status::Stopped, attempt.live.clone());
                    self.finish(attempt, Bounds::default(), Progress { status, ..live });
                }
            }
            Event::Stop => self.attempt = None,
            Event::StartAgain => {
                self.publish();
                Rc::make_mut(&mut self.shown).table.clear();
                self.go_on();
            }
        }
        self.publish();
    }

    /// Starts on the first level that has no row.
    fn go_on(&mut self) {
        (self.attempt, self.is_earlier, self.has_failed) = (None, false, false);
        let (collection, done) = (
            self.collection.clone(),
            self.shown.table.rows.len() + self.rows.len(),
        );
        for entry in collection.entries().iter().skip(done) {
            let Ok(level) = entry.level() else {
                self.rows.push(Row::default());
                continue;
            };
            self.attempts += 1;
            let attempt = self.attempt_at(entry, Rc::new(level));
            // A long run of levels without solutions should not hold up the page, so some of them
            // wait for an answer all the same.
            if self.chore == Chore::Solve
                || attempt.original.is_some()
                || entry.number().is_multiple_of(PAGE)
            {
                self.attempt = Some(attempt);
                return;
            }
            self.rows.push(Row::new(&nothing()));
        }
    }

    fn attempt_at(&self, entry: &Entry, level: Rc<Level>) -> Attempt {
        let config = self.settings.search;
        // For any solution, the table tells what the solver finds by itself.
        let is_afresh = self.chore == Chore::Solve && config.goal == Goal::Any;
        let in_file = (!is_afresh).then(|| FileGames::read(entry, &level).games);
        let games = self.store.games(level.clone(), in_file.unwrap_or_default());
        let (known, best) = match self.chore {
            Chore::Solve if is_afresh => (Some(Known::nothing(config)), None),
            Chore::Solve => {
                let known = Known::new(&games, "", config);
                (Some(known.clone()), known.best)
            }
            Chore::Optimize(prefer, _) => (None, games.best_solution("", &|it| prefer.cost(it))),
        };
        Attempt {
            serial: self.attempts,
            finds: Vec::new(),
            original: best.map(|(_, moves)| moves),
            live: Progress::default(),
            level,
            games,
            known,
        }
    }

    fn hear(&mut self, mut attempt: Attempt, report: Progress) {
        // Only a worker's failure stops a search. If none ever reported, the level was not tried.
        if report.status == Status::Stopped && report.seconds == 0.0 {
            self.has_failed = true;
            return;
        }
        let (proved, progress) = attempt.judge(report);
        if progress.status != Status::Running {
            return self.finish(attempt, proved, progress);
        }
        attempt.games.raise_bounds(proved);
        if let Some(moves) = &progress.solution
            && progress.solution != attempt.live.solution
            && progress.solution != attempt.original
        {
            self.chore.keep(&attempt.games, moves, &mut attempt.finds);
        }
        attempt.live = progress;
        self.attempt = Some(attempt);
    }

    fn finish(&mut self, attempt: Attempt, proved: Bounds, progress: Progress) {
        let (mut row, original) = (Row::new(&progress), attempt.original);
        if let (Chore::Optimize(prefer, _), Some(old), Some(new)) =
            (self.chore, &original, &progress.solution)
        {
            row.gain = Some((prefer.cost(old).0, prefer.cost(new).0));
        }
        self.rows.push(row);
        let is_credit = self.chore == Chore::Solve && progress.status == Status::Solved;
        let found = (progress.solution).filter(|new| is_credit || Some(new) != original.as_ref());
        self.yields
            .push(Rc::new((attempt.games, proved, found, attempt.finds)));
        self.go_on();
    }

    fn publish(&mut self) {
        for (games, proved, found, mut finds) in self.yields.drain(..).map(Rc::unwrap_or_clone) {
            games.raise_bounds(proved);
            found.inspect(|moves| self.chore.keep(&games, moves, &mut finds));
        }
        let mut shown = Shown {
            table: self.shown.table.clone(),
            live: self
                .attempt
                .as_ref()
                .map(|it| it.live.clone())
                .unwrap_or_default(),
            is_blur: self.is_running() && self.rows.len() >= BLUR_ROWS,
        };
        if !self.rows.is_empty() {
            shown.table.extend(std::mem::take(&mut self.rows));
        }
        self.shown = Rc::new(shown);
    }
}

/// How it ends for a level that has no solution to shorten.
pub fn nothing() -> Progress {
    Progress {
        status: Status::Exhausted,
        ..Progress::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Disk;

    /// The second level is invalid.
    const LEVELS: &str =
        "######\n#@ $.#\n######\n\n#####\n#@$ #\n#####\n\n#######\n#@ $ .#\n#######";

    fn open(store: &Store, chore: Chore) -> Sweep {
        let name = if chore == Chore::Solve {
            "any"
        } else {
            "fewer"
        };
        let table = Table::read(store, name.into(), String::new());
        let collection = Rc::new(Collection::parse(LEVELS).unwrap());
        Sweep::new(
            store.clone(),
            collection,
            (Settings::default(), chore),
            table,
        )
    }

    impl Sweep {
        fn report(&mut self, status: Status, lurd: &str) {
            let attempt = self.attempt.as_ref().unwrap();
            let replay = sokoscope_core::format::replay(&attempt.level, lurd).unwrap();
            let solution = replay.solved.then_some(replay.moves);
            let progress = Progress {
                status,
                solution,
                seconds: 0.5,
                ..Progress::default()
            };
            self.apply(Event::Report(attempt.serial, Box::new(progress)));
        }

        fn statuses(&self) -> Vec<&'static str> {
            self.shown.table.rows.iter().map(Row::status_name).collect()
        }
    }

    #[test]
    fn a_stop_stores_what_is_done_and_a_later_visit_goes_on_from_there() {
        let store = Disk::default().open("a");
        let mut sweep = open(&store, Chore::Solve);
        sweep.report(Status::Solved, "rR");
        assert!(sweep.statuses().is_empty() && sweep.is_running());
        sweep.apply(Event::Stop);

        let mut sweep = open(&store, Chore::Solve);
        assert!(sweep.is_earlier && !sweep.is_running());
        sweep.apply(Event::GoOn);
        sweep.report(Status::OutOfTime, "");
        assert_eq!(sweep.statuses(), ["solved", "invalid", "time"]);
        sweep.apply(Event::StartAgain);
        assert!(sweep.is_running() && open(&store, Chore::Solve).statuses().is_empty());
    }

    #[test]
    fn a_skipped_level_keeps_its_solution_and_its_late_reports_count_for_no_other() {
        let store = Disk::default().open("a");
        let mut sweep = open(&store, Chore::Solve);
        let skipped = sweep.attempts;
        sweep.report(Status::Running, "rlrR");
        sweep.apply(Event::Skip);
        sweep.apply(Event::Report(skipped, Box::new(nothing())));
        sweep.apply(Event::Stop);
        assert_eq!(sweep.statuses(), ["stopped", "invalid"]);

        let mut sweep = open(&store, Chore::Optimize(Prefer::Moves, 1));
        sweep.apply(Event::GoOn);
        sweep.report(Status::Solved, "rR");
        assert_eq!(sweep.statuses(), ["solved", "invalid", "exhausted"]);
        assert_eq!(sweep.shown.table.rows[0].gain, Some((4, 2)));
    }

    #[test]
    fn a_level_on_which_no_worker_started_is_not_counted_as_tried() {
        let mut sweep = open(&Disk::default().open("a"), Chore::Solve);
        let failure = Progress {
            status: Status::Stopped,
            ..Progress::default()
        };
        sweep.apply(Event::Report(sweep.attempts, Box::new(failure)));
        assert!(sweep.has_failed && !sweep.is_running() && sweep.statuses().is_empty());
        sweep.apply(Event::GoOn);
        assert!(!sweep.has_failed && sweep.is_running());
    }
}
