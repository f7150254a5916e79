//! What a lesson's board says and shows about its position.

use sokoscope_core::level::{Cell, Direction};
use sokoscope_teaching::Outlook;
use sokoscope_worker::jobs::tutor::Key;
use yew::prelude::*;

use crate::board::{Mark, Tone};
use crate::text;

/// The tone, the headline and the explanation of an outlook.
fn words(outlook: &Outlook) -> (Tone, String, String) {
    match outlook {
        Outlook::Alive(0) => (
            Tone::Good,
            "Solved.".into(),
            "Every box is on a goal.".into(),
        ),
        Outlook::Alive(pushes) => (
            Tone::Neutral,
            "Alive.".into(),
            format!("It can be solved in {}.", text::count(*pushes, "push")),
        ),
        Outlook::Dead(Some(verdict)) => (
            Tone::Bad,
            format!("Dead: {}.", verdict.kind.name().replace('-', " ")),
            verdict.why.clone(),
        ),
        Outlook::Dead(None) => (
            Tone::Bad,
            "Dead: found by search.".into(),
            "No detector sees why, but every way to go on has been tried.".into(),
        ),
    }
}

/// "C3, D4".
pub fn names(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(", ")
}

pub fn status(key: &Key, shows_bound: bool) -> Html {
    let (tone, headline, mut detail) = words(&key.study.outlook);
    if key.study.outlook == Outlook::Dead(None) {
        detail += &format!(" The guilty boxes: {}.", names(&key.study.guilty));
    }
    let kind = match &key.study.outlook {
        Outlook::Alive(_) => None,
        Outlook::Dead(verdict) => Some(
            verdict
                .as_ref()
                .map_or("search", |verdict| verdict.kind.name()),
        ),
    };
    let bound = (shows_bound && !key.study.matching.is_empty()).then(|| {
        let total: u16 = key.study.matching.iter().map(|pair| pair.1).sum();
        format!(" The lower bound is {total}.")
    });
    html! {
        <p class={classes!("callout", tone.class())} data-testid={kind.map_or("alive", |_| "deadlock")} data-kind={kind}>
            <strong>{headline}</strong>{" "}{detail}{bound}
        </p>
    }
}

/// The marks that explain why a position is dead.
pub fn blame(key: &Key) -> Vec<Mark> {
    match &key.study.outlook {
        Outlook::Alive(_) => Vec::new(),
        Outlook::Dead(Some(verdict)) => Mark::of_verdict(verdict),
        Outlook::Dead(None) => vec![Mark::Ring(key.study.guilty.clone(), Tone::Bad)],
    }
}

/// An arrow for each push, which tells what it leads to only if `tells`.
pub fn arrows(key: &Key, tells: bool) -> Vec<Mark> {
    let arrow = |(cell, direction, outlook): &(Cell, Direction, Outlook)| {
        let (tone, title) = match outlook {
            _ if !tells => (Tone::Neutral, "Make this push".into()),
            Outlook::Alive(_) => (Tone::Good, "Safe".into()),
            Outlook::Dead(_) => (Tone::Bad, words(outlook).1),
        };
        Mark::Arrow(*cell, *direction, tone, title.into())
    };
    key.study.pushes.iter().map(arrow).collect()
}

/// Numbers `goals` from 1.
pub fn turns(goals: &[Cell]) -> Vec<Mark> {
    let turn = |(&goal, turn)| Mark::Turn(goal, turn);
    goals.iter().zip(1..).map(turn).collect()
}

/// The overlay that a lesson asks for by `name`. The player on `player` is left uncovered.
pub fn overlay(name: &str, key: &Key, player: Cell) -> Vec<Mark> {
    let labels = |distances: &[(Cell, u16)]| {
        let shown = distances.iter().filter(|distance| distance.0 != player);
        shown
            .map(|(cell, pushes)| Mark::Label(*cell, pushes.to_string().into()))
            .collect()
    };
    match name {
        "dead-squares" => vec![Mark::Hatch(key.study.dead_squares.clone())],
        "distances" => labels(&key.study.distances),
        "bound" => labels(&key.study.matching),
        "pushes" if matches!(key.study.outlook, Outlook::Alive(1..)) => arrows(key, true),
        _ => Vec::new(),
    }
}
