//! What the Tiles page knows, and how that changes.

use std::rc::Rc;

use sokoscope_core::tiles::{Board, Size};
use sokoscope_worker::jobs::tiles::{Choice, Errand, Reading, Report, Search, Tiles};
use yew::Reducible;

use crate::work::Update;

/// A search that the user started.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub job: Tiles,
    pub is_running: bool,
    /// The percentage of its tables, while they arrive.
    pub loading: Option<u32>,
    /// The latest of each row; solving has one.
    pub searches: Vec<Search>,
}

impl Run {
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

    pub fn solution(&self) -> Option<&[u8]> {
        self.searches.first()?.solution.as_deref()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The start, and the board after each move played or found.
    pub line: Vec<Board>,
    /// Which of them is on show.
    pub step: usize,
    /// From this step on, the line is a shortest solution.
    pub shortest_from: Option<usize>,
    pub choice: Choice,
    /// The percentage of the tables for look-ups, while they arrive.
    pub loading: Option<u32>,
    /// The tiles of each table.
    pub groups: Vec<Vec<u8>>,
    /// What the tables say of the line, which may have moved on by a moment.
    pub readings: Vec<Reading>,
    pub solving: Option<Run>,
    pub comparing: Option<Run>,
    /// The user's groups against the presets.
    pub contest: Option<Run>,
    /// The step that `solving` started from.
    origin: usize,
}

pub enum Action {
    /// Start afresh on a board, towards the goal with the blank first or last.
    Load(Board, bool),
    Strengthen(bool),
    /// Slide a tile, and those between it and the blank.
    Push(u8),
    Seek(usize),
    Start(Errand),
    Stop(Errand),
    Update(Errand, Update<Report>),
}

impl State {
    pub fn new(board: Board, choice: Choice) -> Self {
        Self {
            line: vec![board],
            step: 0,
            shortest_from: None,
            choice,
            loading: Some(0),
            groups: Vec::new(),
            readings: Vec::new(),
            solving: None,
            comparing: None,
            contest: None,
            origin: 0,
        }
    }

    pub fn board(&self) -> &Board {
        &self.line[self.step]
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

    /// The tiles slid along the line.
    pub fn moves(&self) -> impl Iterator<Item = u8> {
        self.line
            .windows(2)
            .map(|pair| pair[1].tiles()[pair[0].blank()])
    }

    /// How far the board on show is from the goal, if that is known.
    pub fn distance(&self) -> Option<usize> {
        (self.shortest_from? <= self.step).then(|| self.line.len() - 1 - self.step)
    }

    /// The table that `tile` is in.
    pub fn group_of(&self, tile: u8) -> Option<usize> {
        self.groups.iter().position(|group| group.contains(&tile))
    }

    /// The job that should be under way for `errand`.
    pub fn job(&self, errand: Errand) -> Option<Tiles> {
        let run = match errand {
            Errand::LookUp => {
                return Some(Tiles {
                    board: self.goal(),
                    choice: self.choice,
                    errand,
                });
            }
            Errand::Solve => self.solving.as_ref(),
            Errand::Compare(_) => self.comparing.as_ref(),
            Errand::Contest(..) => self.contest.as_ref(),
        };
        run.filter(|run| run.is_running).map(|run| run.job.clone())
    }

    fn run(&mut self, errand: Errand) -> &mut Option<Run> {
        match errand {
            Errand::Compare(_) => &mut self.comparing,
            Errand::Contest(..) => &mut self.contest,
            _ => &mut self.solving,
        }
    }

    fn apply(&mut self, action: Action) {
        let tables = self.job(Errand::LookUp);
        match action {
            Action::Load(board, is_blank_last) => {
                self.choice.is_blank_last = is_blank_last;
                (self.line, self.step, self.shortest_from) = (vec![board], 0, None);
                (self.solving, self.comparing, self.contest) = (None, None, None);
            }
            Action::Strengthen(is_strong) => {
                (self.choice.is_strong, self.solving) = (is_strong, None)
            }
            Action::Push(tile) => self.push(tile),
            Action::Seek(step) => self.step = step.min(self.line.len() - 1),
            Action::Start(errand) => self.start(errand),
            Action::Stop(errand) => self.apply(Action::Update(errand, Update::Done)),
            Action::Update(Errand::LookUp, update) => match update {
                Update::Report(Report::Loading(percent)) => self.loading = Some(percent),
                Update::Report(Report::Groups(groups)) => {
                    (self.groups, self.loading) = (groups, None)
                }
                Update::Report(Report::Readings(readings)) => self.readings = readings,
                _ => self.loading = None,
            },
            Action::Update(errand, update) => {
                if let Some(run) = self.run(errand) {
                    run.update(update);
                }
                if errand == Errand::Solve {
                    self.take_solution();
                }
            }
        }
        if tables != self.job(Errand::LookUp) {
            (self.loading, self.groups, self.readings) = (Some(0), Vec::new(), Vec::new());
        }
    }

    /// Searches from the board on show; but from the start if that is the goal.
    fn start(&mut self, errand: Errand) {
        let from = if *self.board() == self.goal() {
            0
        } else {
            self.step
        };
        if errand == Errand::Solve {
            self.origin = from;
        }
        let job = Tiles {
            board: self.line[from],
            choice: self.choice,
            errand,
        };
        *self.run(errand) = Some(Run {
            job,
            is_running: true,
            loading: None,
            searches: Vec::new(),
        });
    }

    fn take_solution(&mut self) {
        let Some(run) = self.solving.as_mut().filter(|run| run.is_running) else {
            return;
        };
        let Some(solution) = run.solution() else {
            return;
        };
        self.line.truncate(self.origin + 1);
        for &tile in solution {
            self.line
                .extend(self.line.last().and_then(|board| board.slide(tile)));
        }
        (self.step, self.shortest_from) = (self.origin, Some(self.origin));
        run.is_running = false;
    }

    fn push(&mut self, tile: u8) {
        let (width, mut blank) = (self.size().width(), self.board().blank());
        let Some(cell) = self.board().tiles().iter().position(|&other| other == tile) else {
            return;
        };
        let stride = match () {
            () if cell / width == blank / width => 1,
            () if cell % width == blank % width => width,
            () => return,
        };
        while blank != cell {
            blank = if cell < blank {
                blank - stride
            } else {
                blank + stride
            };
            let next = self.board().slide(self.board().tiles()[blank]);
            self.step += 1;
            // A move along the line keeps the rest of it.
            if self.line.get(self.step) != next.as_ref() {
                self.line.truncate(self.step);
                self.line.extend(next);
                (self.shortest_from, self.solving) = (None, None);
            }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn state(board: &str) -> State {
        State::new(Board::parse(board, None).unwrap(), Choice::default())
    }

    fn found(tiles: &[u8]) -> Action {
        let search = Search {
            solution: Some(tiles.into()),
            is_over: true,
            ..Search::default()
        };
        Action::Update(Errand::Solve, Update::Report(Report::Search(search)))
    }

    #[test]
    fn a_tile_in_line_with_the_blank_pushes_those_between() {
        let mut state = state("1 2 0 3 4 5 6 7 8");
        [4, 1, 6]
            .into_iter()
            .for_each(|tile| state.apply(Action::Push(tile)));
        assert!(state.moves().eq([2, 1, 3, 6]));
    }

    #[test]
    fn a_solution_follows_the_moves_played_until_the_player_leaves_it() {
        let mut state = state("1 0 2 3 4 5 6 7 8");
        for action in [
            Action::Push(4),
            Action::Start(Errand::Solve),
            Action::Seek(0),
            found(&[4, 1]),
        ] {
            state.apply(action);
        }
        assert!(state.moves().eq([4, 4, 1]));
        assert_eq!((state.step, state.distance()), (1, Some(2)));
        state.apply(Action::Push(4));
        assert_eq!(state.distance(), Some(1));
        state.apply(Action::Push(2));
        assert_eq!((state.distance(), state.solving), (None, None));
    }
}
