//! The line under the board, which says what the board shows.

use yew::prelude::*;

use super::state::{Attempt, Event, Retry, Run};
use super::{Desk, par};
use crate::browser::prefers_stillness;
use crate::components::{Button, IconButton, icon};
use crate::game::Game;
use crate::text;

/// The kind of a caption, which sets its look, and its bold and its plain words.
type Words = (&'static str, String, String);

fn words(desk: &Desk) -> Words {
    let (state, game) = (&desk.state, desk.game());
    if let Some(run) = state.watched() {
        let rest = match run.progress.insight.plan.is_empty() {
            true => "This is a position that the solver is trying.",
            false => "The numbers are the order in which it plans to fill the squares.",
        };
        return ("search", "Searching.".into(), rest.into());
    }
    let trip = game.trip().filter(|_| state.shows_trips());
    match (&state.remark, &state.moment, &state.retry, trip) {
        (Some(remark), ..) => ("remark", remark.to_string(), String::new()),
        (_, Some(moment), ..) => ("moment", moment.text.clone(), moment.advice.clone()),
        (_, _, Some(retry), _) => attempt(desk, retry),
        _ if game.is_won() && state.sitting.is_mine() => {
            let (measure, is_starred) = par::measure(state);
            let lead = format!("Solved in {}.", text::count(game.step, "move"));
            (if is_starred { "par" } else { "won" }, lead, measure)
        }
        _ if game.is_solved() => ("won", "Every box is on a goal.".into(), String::new()),
        (.., Some(trip)) => {
            let counts = [trip.index + 1, game.line.itinerary.trips.len()];
            let [number, count] = counts.map(|it| text::number(it as u64));
            let lead = format!("Trip {number} of {count}:");
            ("trip", lead, trip.sentence("this box"))
        }
        _ if game.line.moves.is_empty() => {
            ("fresh", "Push every box onto a goal.".into(), String::new())
        }
        _ => ("game", packed(game), String::new()),
    }
}

fn attempt(desk: &Desk, retry: &Retry) -> Words {
    let is_lost = retry.moment.lost.is_none();
    let (kind, lead, rest) = match retry.attempt(desk.game(), &desk.counsel) {
        Attempt::Open if is_lost => (
            "retry",
            "Your turn.",
            "Find a push that keeps the level alive.".into(),
        ),
        Attempt::Open => (
            "retry",
            "Your turn.",
            "Find a better trip from here.".into(),
        ),
        Attempt::Unjudged => ("retry", "Checking…", String::new()),
        Attempt::OnTrack => ("retry", "Good so far.", "Keep going.".into()),
        Attempt::Found if is_lost => ("found", "That's it.", "The level can still be won.".into()),
        Attempt::Found => ("found", "That's it.", "No move is lost. Play on.".into()),
        Attempt::Dead => ("missed", "Not that.", "It loses the level.".into()),
        Attempt::Longer(moves, is_exact) => {
            let hedge = if is_exact { "" } else { "about " };
            let rest = format!("It costs {hedge}{}.", text::count(moves, "move"));
            ("missed", "Not the best.", rest)
        }
    };
    (kind, lead.into(), rest)
}

pub fn view(desk: &Desk) -> Html {
    let (state, game) = (&desk.state, desk.game());
    let (kind, lead, rest) = words(desk);
    // A sentence for each trip would be too much to listen to, unless the user is stepping.
    let is_spoken = kind != "game" && !state.is_replaying_all();
    let note = match kind {
        "fresh" => html! {
            <>
                <span class="by-keys">{"Use the arrow keys, click a square, or drag a box."}</span>
                <span class="by-touch">{"Swipe, or tap a square. Tap a box and then its place."}</span>
            </>
        },
        "trip" if game.step == 0 => html! { {"A trip takes one box somewhere."} },
        _ => Html::default(),
    };
    let moment = (state.moment.as_ref()).or(state.retry.as_ref().map(|retry| &retry.moment));
    let action = match (kind, moment) {
        ("trip", _) => html! {
            <IconButton icon="next" label="Next trip (N)" testid="trip-forward" onclick={next_trip(desk)} />
        },
        ("search", _) if state.running().is_some_and(Run::is_long) => html! {
            <IconButton icon="close" label="Back to the game" testid="watch" onclick={desk.on(Event::Watch(false))} />
        },
        ("moment" | "missed", Some(moment)) => html! {
            <Button label={if kind == "moment" { "Retry" } else { "Try again" }} class="primary" testid="retry-here"
                onclick={desk.on(Event::Retry(moment.clone()))} />
        },
        ("retry" | "found", _) => html! {
            <IconButton icon="close" label="End the retry, and play on" testid="end-retry" onclick={desk.on(Event::EndRetry)} />
        },
        ("won" | "par", _) => Html::from_iter(desk.onward().map(|onclick| {
            html! { <Button label="Next level" class="primary" testid="won-next" {onclick} /> }
        })),
        _ => Html::default(),
    };
    html! {
        <div class="caption" data-testid="caption" data-kind={kind}>
            if kind == "trip" {
                <IconButton icon="back" label="Previous trip (P)" testid="trip-back" onclick={desk.on(Event::PreviousTrip)} />
            } else if kind == "par" {
                {icon("star")}
            }
            <div>
                <p aria-live={if is_spoken { "polite" } else { "off" }}><strong>{lead}</strong>{" "}<span>{rest}</span></p>
                <p class="note muted">{note}</p>
                {counts(game)}
            </div>
            {action}
        </div>
    }
}

pub fn next_trip(desk: &Desk) -> Callback<()> {
    desk.send.reform(|()| Event::NextTrip {
        is_instant: prefers_stillness(),
    })
}

fn packed(game: &Game) -> String {
    let boxes = game.position.boxes();
    let packed = boxes.clone().filter(|&at| game.level.is_goal(at)).count();
    format!("{packed} of {} on goals", text::count(boxes.len(), "box"))
}

fn counts(game: &Game) -> Html {
    let count = |testid: &'static str, name: &'static str, made: usize, all: usize| {
        html! {
            <span data-testid={testid} data-value={made.to_string()}>
                {name}<b>{text::number(made as u64)}</b>
                {(made < all).then(|| format!(" / {}", text::number(all as u64)))}
            </span>
        }
    };
    html! {
        <p class="counts muted">
            {count("moves", "Moves ", game.step, game.line.moves.len())}
            {count("pushes", "Pushes ", game.pushes(), game.line.pushes.len())}
        </p>
    }
}
