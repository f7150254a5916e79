//! A hint that tells a little more at each stage.

use alloc::{format, string::String, vec, vec::Vec};

use super::questions::Questions;
use super::words::count;
use super::{Trip, idea};
use crate::itinerary::{self, Itinerary, Purpose};
use crate::level::{Cell, Moves};

/// What a [`Stage`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum StageKind {
    /// That the position can still be won.
    Winnable,
    /// What to aim for, without naming the box to move.
    Idea,
    /// Which box to move.
    Box,
    /// Where to take it, and why.
    Route,
    /// In a dead position, how far to go back.
    GoBack,
}

/// One stage of a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stage {
    /// What it tells.
    pub kind: StageKind,
    /// A sentence or two for a beginner.
    pub text: String,
    /// The boxes and goals that it is about.
    pub squares: Vec<Cell>,
    /// The floor that is shut off, or the goals that must wait.
    pub area: Vec<Cell>,
    /// In the last stage, every cell that the box stands on, in order.
    pub route: Vec<Cell>,
    /// In the last stage, the player's moves.
    pub moves: Option<Moves>,
    /// In a dead position, the most moves of the game after which it is proved solvable.
    pub back_to: Option<usize>,
}

impl Stage {
    pub(super) fn new(kind: StageKind, text: String, squares: &[Cell]) -> Self {
        Self {
            kind,
            text,
            squares: squares.into(),
            area: Vec::new(),
            route: Vec::new(),
            moves: None,
            back_to: None,
        }
    }
}

/// The first trip of the solution here, and its stages.
pub(super) fn of(questions: &Questions) -> (Option<Trip>, Vec<Stage>) {
    let Some(solution) = &questions.solution else {
        return (None, way_back(questions).into_iter().collect());
    };
    let here = &questions.here;
    let trips = Itinerary::trips(here, solution, 1);
    let Some(first) = trips.first() else {
        return (None, Vec::new());
    };
    let length = count(solution.len(), "move");
    let winnable = match questions.value().fewest_moves == Some(solution.len()) {
        true => format!("You can still win. The shortest way takes {length}."),
        false => format!("You can still win. The best way known takes {length}."),
    };
    let from = first.from();
    let moves = here.replay(solution.directions().take(first.moves.end));
    let stages = vec![
        Stage::new(StageKind::Winnable, winnable, &[]),
        idea::of(here, solution, &trips),
        Stage::new(
            StageKind::Box,
            format!("Move the box at {from} next."),
            &[from],
        ),
        Stage {
            route: first.route.clone(),
            moves: moves.ok().map(|replay| replay.moves),
            ..Stage::new(StageKind::Route, route(&trips), &[from])
        },
    ];
    (Some(Trip::of(first, solution)), stages)
}

fn route(trips: &[itinerary::Trip]) -> String {
    let (first, from, to) = (&trips[0], trips[0].from(), trips[0].to());
    let deed = match from == to {
        true => format!("Push the box at {from} round and back"),
        false => format!("Push the box at {from} to {to}"),
    };
    let Purpose::Park { until } = first.purpose else {
        return format!("{deed}. It can stay on that goal.");
    };
    let reason = match first.opens.map(|index| &trips[index]) {
        Some(later) if later.has_moved => ", to open the way for another box".into(),
        Some(later) => format!(", to open the way for the box at {}", later.from()),
        None => String::new(),
    };
    format!(
        "{deed}{reason}. It moves again after {}.",
        count(until - 1, "other trip")
    )
}

fn way_back(questions: &Questions) -> Option<Stage> {
    let (safe, dead) = questions.turning_point();
    let (game, dead) = (&questions.game, dead?);
    let text = match safe {
        None if game.is_empty() => "This position cannot be won.".into(),
        None if dead == 0 => "The level cannot be won, even from its start.".into(),
        None => format!("This cannot be won any more. Go back to before move {dead}, or further."),
        Some(safe) => format!(
            "This cannot be won any more. Go back {} ({}), to {}, where it still can.",
            count(game.len() - safe, "move"),
            count(game.trip_ends().filter(|&end| end > safe).count(), "trip"),
            if safe == 0 {
                "the start".into()
            } else {
                format!("move {safe}")
            },
        ),
    };
    Some(Stage {
        back_to: safe,
        ..Stage::new(StageKind::GoBack, text, &[])
    })
}
