//! What a student has done with a question before answering it.

use std::rc::Rc;

use sokoscope_core::level::{Cell, Level};
use sokoscope_teaching::homework::Question;
use yew::Reducible;

use crate::game::{Action, Game};

#[derive(Clone)]
pub struct Attempt {
    question: Question,
    /// For trying moves, which are no answer.
    pub game: Option<Game>,
    /// A bit for each choice.
    pub ticked: u32,
    pub typed: String,
}

pub enum Change {
    Play(Action),
    Tick(usize),
    /// A tap on a box, or on its push to the second cell.
    Point(Cell, Option<Cell>),
    Type(String),
}

impl Attempt {
    pub fn new(question: &Question) -> Self {
        let level = Level::from_rows(question.xsb.split('\n')).ok();
        Self {
            question: question.clone(),
            game: level.map(|level| Game::new(Rc::new(level))),
            ticked: 0,
            typed: String::new(),
        }
    }

    /// `None` while there is nothing that could be right, so that a slip costs no mark.
    pub fn answer(&self) -> Option<u32> {
        match self.question.choices.is_empty() {
            true => self.typed.trim().parse().ok(),
            false => Some(self.ticked).filter(|&ticked| ticked != 0),
        }
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Play(action) => _ = self.game.as_mut().and_then(|game| game.apply(action)),
            Change::Tick(place) if self.question.takes_several() => self.ticked ^= 1 << place,
            Change::Tick(place) => self.ticked = 1 << place,
            Change::Point(cell, to) => {
                let mut places = self.question.choices.iter().map(|choice| choice.place);
                let is_meant = |(from, way): (Cell, Option<_>)| {
                    (from, way.map(|way| from.step(way))) == (cell, to)
                };
                if let Some(place) = places.position(|place| place.is_some_and(is_meant)) {
                    self.apply(Change::Tick(place));
                }
            }
            Change::Type(text) => self.typed = text,
        }
    }
}

impl Reducible for Attempt {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut attempt = Rc::unwrap_or_clone(self);
        attempt.apply(change);
        Rc::new(attempt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pages::learn::homework::homework_of;
    use crate::route::Route;

    fn attempt(topic: &str) -> Attempt {
        let route = Route::parse(&format!("#title=T&topics={topic}&each=1&set=12345678"));
        Attempt::new(
            &homework_of(&route)
                .unwrap()
                .questions("Ann")
                .next()
                .unwrap(),
        )
    }

    #[test]
    fn taps_on_the_board_tick_several_boxes_but_one_push() {
        for (topic, ticked) in [("guilty", 0b110), ("safe-push", 0b001)] {
            let mut attempt = attempt(topic);
            attempt.apply(Change::Point(Cell::new(0, 0), None));
            assert_eq!(attempt.answer(), None);
            for place in [0, 1, 2, 0] {
                let (from, way) = attempt.question.choices[place].place.unwrap();
                attempt.apply(Change::Point(from, way.map(|way| from.step(way))));
            }
            assert_eq!(attempt.answer(), Some(ticked));
        }
    }

    #[test]
    fn only_a_whole_number_is_an_answer() {
        let mut attempt = attempt("nodes");
        let answers = [" 12 ", "", "1.5", "-1", "ten"].map(|typed| {
            attempt.apply(Change::Type(typed.into()));
            attempt.answer()
        });
        assert_eq!(answers, [Some(12), None, None, None, None]);
    }
}
