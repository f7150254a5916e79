//! What the coach's two workers have said, and which of it holds for the position on the board.

use std::rc::Rc;

use sokoscope_core::analyze::{Length, Wants};
use sokoscope_core::deadlock::Verdict;
use sokoscope_core::level::Cell;
use sokoscope_core::play::{Fate, Push, Review};
use sokoscope_worker::jobs::coach::Advice;

use super::State;
use super::hint::{Hint, Hinting};
use crate::game::Game;
use crate::settings::Settings;

/// A position, as far as its fate goes: a line's pushes and how many of them are made.
#[derive(Clone, PartialEq, Eq)]
pub struct Place {
    pub route: Rc<[Push]>,
    pub made: usize,
}

impl Place {
    pub fn of(game: &Game) -> Self {
        Self {
            route: game.line.route.clone(),
            made: game.pushes(),
        }
    }

    pub fn pushes(&self) -> &[Push] {
        &self.route[..self.made]
    }
}

/// How the worker of the background search is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Searcher {
    #[default]
    Starting,
    Working,
    Failed,
}

#[derive(Clone)]
pub enum Heard {
    DeadSquares(Vec<Cell>),
    /// What the detectors say of a place.
    Verdict(Place, Option<Verdict>),
    /// What the background search says of a game at its step.
    Advice(Game, Advice),
    Searcher(Searcher),
}

#[derive(Clone, Default)]
pub(super) struct Notebook {
    dead_squares: Rc<[Cell]>,
    verdict: Option<Rc<(Place, Verdict)>>,
    advice: Option<(Game, Rc<Advice>)>,
    searcher: Searcher,
    pub hinting: Option<Hinting>,
    /// How many hints have been asked for.
    hints: u32,
}

impl Notebook {
    pub fn ask_for_hint(&mut self, game: &Game) {
        self.hinting = Some(Hinting::pressed(self.hinting.take(), Place::of(game)));
        self.hints += 1;
    }

    pub fn hear(&mut self, heard: Heard) {
        match heard {
            Heard::DeadSquares(cells) => self.dead_squares = cells.into(),
            Heard::Verdict(place, verdict) => {
                self.verdict = verdict.map(|verdict| Rc::new((place, verdict)));
            }
            Heard::Advice(game, advice) => {
                if let Some(hinting) = &mut self.hinting {
                    hinting.hear(&Place::of(&game), &advice.stages);
                }
                (self.advice, self.searcher) = (Some((game, Rc::new(advice))), Searcher::Working);
            }
            Heard::Searcher(searcher) => self.searcher = searcher,
        }
    }
}

/// All that is known about the position on the board.
pub struct Counsel {
    pub place: Place,
    pub dead_squares: Vec<Cell>,
    pub verdict: Option<Verdict>,
    /// What the background search says, once it has said anything. A walk does not change the
    /// fate, so this may be from a few steps ago.
    pub advice: Option<Rc<Advice>>,
    /// The moves to go from this very step.
    pub to_go: Option<Length>,
    pub review: Review,
    /// How the background search is doing, if it is wanted here.
    pub searcher: Option<Searcher>,
    /// What it is wanted for. A hint is wanted until it has come.
    pub wants: Wants,
    pub hint: Option<Hint>,
    /// How many hints have been asked for. Each is a reason to try a failed worker again.
    pub hints: u32,
}

impl Counsel {
    pub fn is_dead(&self) -> bool {
        let is_dead = |advice: &Rc<Advice>| matches!(advice.fate, Fate::Dead(_));
        self.verdict.is_some() || self.advice.iter().any(is_dead)
    }

    pub fn is_thinking(&self) -> bool {
        self.advice.iter().all(|advice| advice.is_thinking)
    }
}

impl State {
    /// While `is_busy`, and during a run, the cores are left to the user's own search. The start
    /// of a level that `is_known_solvable` needs no search.
    pub fn counsel(&self, settings: &Settings, is_busy: bool, is_known_solvable: bool) -> Counsel {
        let (game, notebook) = (&self.sitting.game, &self.notebook);
        let place = Place::of(game);
        // On a solution the board draws that solution's trip, and a hint may not name another.
        let hinting = notebook.hinting.as_ref().filter(|_| !self.shows_trips());
        let hint = hinting.and_then(|hinting| hinting.at(&place));
        let wants = Wants {
            to_go: settings.every_push || self.retry.is_some(),
            every_push: settings.every_push,
            hint: hinting.is_some_and(|hinting| hinting.is_awaited(&place)),
        };
        let is_open_game = settings.coach && !game.line.is_solution;
        let is_in_doubt = !place.route.is_empty() || !is_known_solvable;
        let is_wanted = wants.hint || wants.to_go || hint.is_some() || is_open_game && is_in_doubt;
        let is_asked = is_wanted && !is_busy && self.running().is_none();
        let advice = (notebook.advice.as_ref())
            .filter(|(about, _)| is_asked && about.line.route == place.route);
        let here = advice.filter(|(about, _)| about.pushes() == place.made);
        // Whatever follows a dead position is dead, so its verdict stands until the next one comes.
        let verdict = (notebook.verdict.as_deref())
            .filter(|(dead, _)| is_open_game && place.pushes().starts_with(dead.pushes()));
        Counsel {
            dead_squares: match settings.dead_squares {
                true => notebook.dead_squares.to_vec(),
                false => Vec::new(),
            },
            verdict: verdict.map(|(_, verdict)| verdict.clone()),
            advice: here.map(|(_, advice)| advice.clone()),
            to_go: (here.filter(|(about, _)| about.position == game.position))
                .and_then(|(_, advice)| advice.to_go),
            review: advice.map(|(_, advice)| advice.review).unwrap_or_default(),
            searcher: is_asked.then_some(notebook.searcher),
            wants,
            hint,
            hints: notebook.hints,
            place,
        }
    }
}
