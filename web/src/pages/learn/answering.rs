//! What the reader has done with one board of a lesson.

use std::rc::Rc;

use sokoscope_core::level::{Cell, Direction};
use sokoscope_teaching::{Figure, Task};
use yew::Reducible;

use super::marking::Marked;
use crate::game::{Action, Game};

#[derive(Clone)]
pub struct Answering {
    pub task: Task,
    pub game: Game,
    /// Whether the rest of the game's line is being played by itself.
    pub is_running: bool,
    pub picked: Vec<Cell>,
    pub typed: String,
    /// The mark of the answer as it stands.
    pub marked: Option<Marked>,
    pub has_tried: bool,
    /// Whether the answer is out.
    pub is_open: bool,
    pub is_answered: bool,
}

pub enum Change {
    Play(Action),
    /// Plays these moves after the first so many of the game.
    Demonstrate(usize, Vec<Direction>),
    Tick,
    Pick(Cell),
    Type(String),
    Mark(Marked),
    GiveUp,
}

impl Answering {
    pub fn new(figure: &Figure) -> Self {
        Self {
            task: figure.task,
            game: Game::new(Rc::new(figure.level.clone())),
            is_running: false,
            picked: Vec::new(),
            typed: String::new(),
            marked: None,
            has_tried: false,
            is_open: !figure.task.is_exercise(),
            is_answered: false,
        }
    }

    /// Boxes and goals stay to be picked until the right ones have been, even if the answer is out.
    pub fn is_playable(&self) -> bool {
        match self.task {
            Task::SafePush => true,
            Task::Guilty | Task::Order => self.is_answered,
            _ => self.is_open,
        }
    }

    /// The mark, while the board shows the position that it is about.
    pub fn mark_on_show(&self) -> Option<Marked> {
        self.marked
            .filter(|_| self.game.pushes() == usize::from(self.task == Task::SafePush))
    }

    fn apply(&mut self, change: Change) {
        let game = &mut self.game;
        let can_pick = |cell| match self.task {
            Task::Order => game.level.is_goal(cell),
            _ => game.position.has_box(cell),
        };
        match change {
            Change::Play(action) => {
                game.apply(action);
                self.is_running = false;
            }
            Change::Demonstrate(step, rest) => {
                if let Ok(replay) = game.level.replay(game.played().take(step).chain(rest)) {
                    self.is_running = game.apply(Action::Load(replay.moves, step)).is_some();
                }
            }
            Change::Tick => {
                game.apply(Action::Seek(game.step + 1));
                self.is_running = game.step < game.line.moves.len();
            }
            Change::Pick(cell) if can_pick(cell) => {
                match self.picked.iter().position(|&other| other == cell) {
                    Some(place) => _ = self.picked.remove(place),
                    None => self.picked.push(cell),
                }
                self.marked = None;
            }
            Change::Pick(_) => {}
            Change::Type(text) => (self.typed, self.marked) = (text, None),
            Change::Mark(marked) => {
                // Every question but the one for a push is about the start.
                if self.task != Task::SafePush && game.pushes() > 0 {
                    self.apply(Change::Play(Action::Seek(0)));
                }
                (self.marked, self.has_tried) = (Some(marked), true);
                self.is_answered |= marked.is_right;
                self.is_open |= marked.is_right || self.task == Task::Judge;
            }
            Change::GiveUp => {
                self.apply(Change::Play(Action::Seek(0)));
                (self.is_open, self.marked) = (true, None);
                self.picked.clear();
            }
        }
        if self.task == Task::SafePush && self.game.pushes() == 0 {
            self.marked = None;
        }
    }
}

impl Reducible for Answering {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut answering = Rc::unwrap_or_clone(self);
        answering.apply(change);
        Rc::new(answering)
    }
}
