//! What the Tiles page knows, and how that changes.

mod line;
mod record;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use sokoscope_core::tiles::{Board, Size};
use sokoscope_worker::jobs::tiles::{Choice, Errand, Order, Reading, Report, Search, Tiles};
use yew::Reducible;

use crate::work::Update;
pub use line::{Line, Step};

/// The time for a board whose proof is out of reach. By then a better solution has become rare.
const SECONDS: u32 = 10;
/// How much longer each further search of it takes.
const LONGER: u32 = 6;

/// A search or a comparison that the user started.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub job: Tiles,
    pub is_running: bool,
    /// The percentage of its tables, while they are built.
    pub loading: Option<u32>,
    /// The latest of each row; solving has one.
    pub searches: Vec<Search>,
}

impl Run {
    fn new(job: Tiles, is_running: bool) -> Self {
        Self {
            job,
            is_running,
            loading: None,
            searches: Vec::new(),
        }
    }

    fn update(&mut self, update: Update<Report>) {
        self.loading = None;
        match update {
            Update::Report(Report::Loading(percent)) => self.loading = Some(percent),
            Update::Report(Report::Search(search)) => {
                self.searches.truncate(search.row);
                self.searches.push(search);
            }
            Update::Report(_) => {}
            Update::Done | Update::Failed => self.is_running = false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The moves played or found.
    pub line: Line,
    pub choice: Choice,
    /// The percentage of the tables for look-ups, until they are ready.
    pub loading: Option<u32>,
    /// The tiles of each table.
    pub groups: Vec<Vec<u8>>,
    /// What the tables say of the line, which may have moved on by a moment.
    pub readings: Rc<Vec<Reading>>,
    pub solving: Option<Run>,
    pub comparing: Option<Run>,
    /// The user's groups against the presets.
    pub contest: Option<Run>,
    /// The moves before the board that `solving` is about.
    pub origin: usize,
    /// Tells the latest search's reports from those of the one before.
    pub ticket: usize,
    seconds: u32,
    /// Counts the workers that have stood by the board, and says whether the last has failed.
    pub workers: u32,
    has_failed: bool,
}

pub enum Action {
    /// Turn to another puzzle.
    Open(Box<State>),
    Strengthen(bool),
    /// Slide a tile, and those between it and the blank.
    Push(u8),
    Seek(usize),
    /// Go back to where the solution starts, and follow the shortest that is known.
    TakeShorter,
    /// [`Errand::Play`] stands for solving.
    Start(Errand),
    Stop(Errand),
    Update(Errand, Update<Report>),
}

impl State {
    pub fn new(board: Board, choice: Choice) -> Self {
        Self {
            line: Line::new(board),
            choice,
            loading: Some(0),
            groups: Vec::new(),
            readings: Rc::default(),
            solving: None,
            comparing: None,
            contest: None,
            origin: 0,
            ticket: 0,
            seconds: SECONDS,
            workers: 0,
            has_failed: false,
        }
    }

    /// The same start and the player's own moves, towards another goal.
    pub fn aimed(&self, choice: Choice) -> Self {
        let mut line = self.line.clone();
        if self.solution().is_some() {
            line.branch(self.origin, &[]);
        }
        Self {
            line,
            ..Self::new(*self.start(), choice)
        }
    }

    pub fn start(&self) -> &Board {
        &self.line.boards[0]
    }

    pub fn board(&self) -> &Board {
        self.line.board()
    }

    pub fn size(&self) -> Size {
        self.board().size()
    }

    pub fn goal(&self) -> Board {
        self.choice.goal(self.size())
    }

    pub fn is_solvable(&self) -> bool {
        self.board().reaches(&self.goal())
    }

    pub fn search(&self) -> Option<&Search> {
        self.solving.as_ref()?.searches.first()
    }

    pub fn is_solving(&self) -> bool {
        self.solving.as_ref().is_some_and(|run| run.is_running)
    }

    /// The best solution from the origin on.
    pub fn solution(&self) -> Option<&[u8]> {
        self.search()?.solution.as_deref()
    }

    /// Its length, if the line follows a longer one.
    pub fn shorter(&self) -> Option<usize> {
        let length = self.solution()?.len();
        (self.origin + length < self.line.moves.len()).then_some(length)
    }

    /// Whether the line is a shortest solution from the origin on.
    pub fn is_shortest(&self) -> bool {
        self.search().is_some_and(Search::is_proved) && self.shorter().is_none()
    }

    /// How far the board on show is from the goal, if that is known.
    pub fn distance(&self) -> Option<usize> {
        let Line { moves, made, .. } = &self.line;
        (self.is_shortest() && self.origin <= *made).then(|| moves.len() - made)
    }

    /// The table that `tile` is in.
    pub fn group_of(&self, tile: u8) -> Option<usize> {
        self.groups.iter().position(|group| group.contains(&tile))
    }

    /// The job that should be under way for `errand`.
    pub fn job(&self, errand: Errand) -> Option<Tiles> {
        let run = match errand {
            Errand::Play => {
                return Some(Tiles {
                    board: self.goal(),
                    choice: self.choice,
                    errand,
                });
            }
            Errand::Compare(_) => self.comparing.as_ref(),
            Errand::Contest(..) => self.contest.as_ref(),
        };
        run.filter(|run| run.is_running).map(|run| run.job.clone())
    }

    /// What the worker beside the board should be doing.
    pub fn order(&self) -> Order {
        let Self {
            ticket, seconds, ..
        } = *self;
        match self.is_solving() {
            true => Order::Solve {
                board: self.line.boards[self.origin],
                ticket,
                seconds,
            },
            false => Order::Stop,
        }
    }

    /// Whether Solve would go on with a board on which time has run out.
    pub fn would_search_longer(&self) -> bool {
        let is_open = |search: &Search| search.is_over && !search.is_proved();
        self.subject() == self.origin && self.search().is_some_and(is_open)
    }

    /// The moves before the board to search: that on show, unless it is the goal.
    fn subject(&self) -> usize {
        match *self.board() == self.goal() {
            true if self.solution().is_some() => self.origin,
            true => 0,
            false => self.line.made,
        }
    }

    fn run(&mut self, errand: Errand) -> &mut Option<Run> {
        match errand {
            Errand::Play => &mut self.solving,
            Errand::Compare(_) => &mut self.comparing,
            Errand::Contest(..) => &mut self.contest,
        }
    }

    fn apply(&mut self, action: Action) {
        let tables = self.job(Errand::Play);
        match action {
            Action::Open(next) => {
                let was = std::mem::replace(self, *next);
                (self.loading, self.groups, self.readings) =
                    (was.loading, was.groups, was.readings);
                (self.ticket, self.workers) = (was.ticket, was.workers + u32::from(was.has_failed));
            }
            Action::Strengthen(is_strong) => {
                self.choice.is_strong = is_strong;
                self.apply(Action::Stop(Errand::Play));
            }
            Action::Push(tile) => self.push(tile),
            Action::Seek(made) => self.line.seek(made),
            Action::TakeShorter => self.follow(),
            Action::Start(errand) => self.begin(errand),
            Action::Stop(errand) => self
                .run(errand)
                .iter_mut()
                .for_each(|run| run.update(Update::Done)),
            Action::Update(Errand::Play, Update::Report(report)) => match report {
                Report::Loading(percent) => self.loading = Some(percent),
                Report::Groups(groups) => (self.groups, self.loading) = (groups, None),
                Report::Readings(readings) => self.readings = readings.into(),
                Report::Search(search) => self.hear(search),
            },
            Action::Update(Errand::Play, _) => {
                (self.loading, self.has_failed) = (None, true);
                self.apply(Action::Stop(Errand::Play));
            }
            Action::Update(errand, update) => {
                if let Some(run) = self.run(errand) {
                    run.update(update);
                }
            }
        }
        if tables != self.job(Errand::Play) {
            (self.loading, self.groups, self.readings) = (Some(0), Vec::new(), Rc::default());
        }
    }

    fn begin(&mut self, errand: Errand) {
        let subject = self.subject();
        let board = self.line.boards[subject];
        let mut run = Run::new(
            Tiles {
                board,
                choice: self.choice,
                errand,
            },
            true,
        );
        if errand == Errand::Play {
            self.seconds = match self.would_search_longer() {
                true => self.seconds.saturating_mul(LONGER),
                false => SECONDS,
            };
            // What is known of this board stays, so that searching again can only do better.
            if let Some(search) = self.search().filter(|_| subject >= self.origin) {
                let rest = self.line.moves[subject..].to_vec();
                let (bound, solution) = match subject == self.origin {
                    true => (search.bound, search.solution.clone()),
                    false => (
                        search.bound.saturating_sub(subject - self.origin),
                        search.solution.is_some().then_some(rest),
                    ),
                };
                run.searches.push(Search {
                    bound,
                    solution,
                    ..Search::default()
                });
            }
            (self.origin, self.ticket) = (subject, self.ticket + 1);
            self.workers += u32::from(std::mem::take(&mut self.has_failed));
        }
        *self.run(errand) = Some(run);
    }

    fn hear(&mut self, mut search: Search) {
        let is_first = self.solution().is_none();
        let is_wanted = |run: &&mut Run| run.is_running && search.row == self.ticket;
        let Some(run) = self.solving.as_mut().filter(is_wanted) else {
            return;
        };
        let known = run.searches.pop().unwrap_or_default();
        let length = |it: &Search| it.solution.as_ref().map_or(usize::MAX, Vec::len);
        search.bound = search.bound.max(known.bound);
        if length(&known) <= length(&search) {
            search.solution = known.solution;
        }
        run.is_running = !search.is_over;
        run.searches.push(search);
        // Nobody's moves are changed under their hands: once they follow one, they are only told.
        if is_first || self.shorter().is_some() && self.line.made == self.origin {
            self.follow();
        }
    }

    fn follow(&mut self) {
        if let Some(solution) = self.solution().map(Vec::from) {
            self.line.branch(self.origin, &solution);
            self.line.seek(self.origin);
        }
    }

    fn push(&mut self, tile: u8) {
        for tile in self.line.pushed(tile) {
            // A move along the line keeps the rest of it.
            if self.line.moves.get(self.line.made) != Some(&tile) {
                self.line.branch(self.line.made, &[tile]);
                (self.solving, self.origin) = (None, 0);
            }
            self.line.made += 1;
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}
