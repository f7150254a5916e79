//! What the coach's two workers have said, and which of it holds for the position on the board.

use std::rc::Rc;

use sokoscope_core::deadlock::Verdict;
use sokoscope_core::level::{Cell, Direction};
use sokoscope_core::play::{Push, Review};
use sokoscope_worker::jobs::coach::Advice;

use super::State;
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

/// A trip that leaves the level solvable.
#[derive(Clone)]
pub struct Hint {
    pub pushes: Vec<Push>,
}

impl Hint {
    fn first_of(solution: &[Push]) -> Option<Self> {
        let mut trips = solution.chunk_by(|last, next| last.to() == next.from);
        let pushes = trips.next()?.to_vec();
        Some(Self { pushes })
    }

    fn along(route: &[Cell]) -> Option<Self> {
        let pushes = route.windows(2).flat_map(|pair| {
            let pushes = Direction::ALL.map(|direction| Push {
                from: pair[0],
                direction,
            });
            pushes.into_iter().find(|push| push.to() == pair[1])
        });
        Self::first_of(&Vec::from_iter(pushes))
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
    /// What the background search says of a place.
    Advice(Place, Advice),
    Searcher(Searcher),
}

#[derive(Clone, Default)]
pub(super) struct Notebook {
    dead_squares: Rc<[Cell]>,
    verdict: Option<Rc<(Place, Verdict)>>,
    advice: Option<Rc<(Place, Advice)>>,
    searcher: Searcher,
    /// Where a hint was last asked for, and the answer.
    hinted: Option<(Place, Option<Rc<Hint>>)>,
    hints: u32,
}

impl Notebook {
    pub fn ask_for_hint(&mut self, game: &Game) {
        let place = Place::of(game);
        let known = Hint::first_of(&place.route[place.made..]).filter(|_| game.line.is_solution);
        self.hinted = Some((place, known.map(Rc::new)));
        self.hints += 1;
    }

    pub fn drop_hint(&mut self) {
        self.hinted = None;
    }

    /// What is left of the hinted trip, for as long as the game goes along it.
    fn hint(&self, place: &Place) -> Option<Hint> {
        let (asked, hint) = self.hinted.as_ref()?;
        let Hint { pushes } = hint.as_deref()?;
        let rest = pushes.strip_prefix(place.pushes().strip_prefix(asked.pushes())?)?;
        (!rest.is_empty()).then(|| Hint {
            pushes: rest.to_vec(),
        })
    }

    pub fn hear(&mut self, heard: Heard) {
        match heard {
            Heard::DeadSquares(cells) => self.dead_squares = cells.into(),
            Heard::Verdict(place, verdict) => {
                self.verdict = verdict.map(|verdict| Rc::new((place, verdict)));
            }
            Heard::Advice(place, advice) => {
                if let Some((asked, hint @ None)) = &mut self.hinted
                    && asked.pushes() == place.pushes()
                {
                    *hint = (advice.stages.last())
                        .and_then(|stage| Hint::along(&stage.route).map(Rc::new));
                }
                (self.advice, self.searcher) = (Some(Rc::new((place, advice))), Searcher::Working);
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
    /// What the background search says, once it has said anything.
    pub advice: Option<Advice>,
    pub review: Review,
    /// How the background search is doing, if it is wanted here.
    pub searcher: Option<Searcher>,
    pub hint: Option<Hint>,
    /// Whether one has been asked for here, and has not come.
    pub wants_hint: bool,
    /// How many hints have been asked for. Each is a reason to try a failed worker again.
    pub hints: u32,
}

impl State {
    /// While `is_busy`, and during a run, the cores are left to the user's own search. The start
    /// of a level that `is_known_solvable` needs no search.
    pub fn counsel(&self, settings: &Settings, is_busy: bool, is_known_solvable: bool) -> Counsel {
        let (game, notebook) = (&self.sitting.game, &self.notebook);
        let place = Place::of(game);
        let wants_hint =
            matches!(&notebook.hinted, Some((asked, None)) if asked.pushes() == place.pushes());
        let is_open_game = settings.coach && !game.line.is_solution;
        let is_in_doubt = !place.route.is_empty() || !is_known_solvable;
        let is_wanted = wants_hint || settings.every_push || is_open_game && is_in_doubt;
        let is_asked = is_wanted && !is_busy && self.running().is_none();
        let advice = notebook.advice.as_deref().filter(|_| is_asked);
        // Whatever follows a dead position is dead, so its verdict stands until the next one comes.
        let verdict = (notebook.verdict.as_deref())
            .filter(|(dead, _)| is_open_game && place.pushes().starts_with(dead.pushes()));
        // On a solution the board draws that solution's trip, and a hint may not name another.
        let is_drawn = |hint: &Hint| {
            !game.line.is_solution || place.route[place.made..].starts_with(&hint.pushes)
        };
        Counsel {
            dead_squares: match settings.dead_squares {
                true => notebook.dead_squares.to_vec(),
                false => Vec::new(),
            },
            verdict: verdict.map(|(_, verdict)| verdict.clone()),
            advice: advice
                .filter(|(about, _)| *about == place)
                .map(|(_, advice)| advice.clone()),
            review: advice
                .filter(|(about, _)| about.route == place.route)
                .map(|(_, advice)| advice.review)
                .unwrap_or_default(),
            searcher: is_asked.then_some(notebook.searcher),
            hint: notebook.hint(&place).filter(is_drawn),
            wants_hint,
            hints: notebook.hints,
            place,
        }
    }
}
