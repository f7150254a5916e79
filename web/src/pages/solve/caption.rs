//! The line under the board, which says what the board shows.

use yew::prelude::*;

use super::Desk;
use super::state::Event;
use crate::browser::prefers_stillness;
use crate::components::{Button, IconButton};
use crate::game::Game;
use crate::text;

pub fn view(desk: &Desk) -> Html {
    let (state, game) = (&desk.state, desk.game());
    let trips = &game.line.itinerary.trips;
    let (kind, lead, rest) = match (state.watched(), &state.remark, game.trip()) {
        (Some(run), ..) if run.progress.insight.plan.is_empty() => (
            "search",
            "Searching.".into(),
            "This is a position that the solver is trying.".into(),
        ),
        (Some(_), ..) => (
            "search",
            "Searching.".into(),
            "The numbers are the order in which it plans to fill the squares.".into(),
        ),
        (_, Some(remark), _) => ("remark", remark.to_string(), String::new()),
        _ if game.is_solved() => ("won", "Solved!".into(), "Every box is on a goal.".into()),
        (.., Some(trip)) => {
            let [number, count] = [trip.index + 1, trips.len()].map(|it| text::number(it as u64));
            (
                "trip",
                format!("{number} of {count}:"),
                trip.sentence("this box"),
            )
        }
        _ if game.line.moves.is_empty() => {
            ("fresh", "Push every box onto a goal.".into(), String::new())
        }
        _ => ("game", packed(game), String::new()),
    };
    // A sentence for each trip would be too much to listen to, unless the user is stepping.
    let is_spoken = kind != "game" && !state.is_replaying_all();
    let has_trips = !trips.is_empty() && kind != "search";
    let next_level = desk.neighbour(1).filter(|_| kind == "won");
    html! {
        <div class="caption" data-testid="caption" data-kind={kind}>
            if has_trips {
                <IconButton icon="back" label="Previous trip (P)" testid="trip-back" onclick={desk.on(Event::PreviousTrip)} />
            }
            <div>
                <p aria-live={if is_spoken { "polite" } else { "off" }}><strong>{lead}</strong>{" "}<span>{rest}</span></p>
                <p class="how muted">
                    <span class="by-keys">{"Use the arrow keys, click a square, or drag a box."}</span>
                    <span class="by-touch">{"Swipe, tap a square, or drag a box."}</span>
                </p>
                {counts(game)}
            </div>
            if let Some(onclick) = next_level {
                <Button label="Next level" class="primary" testid="won-next" {onclick} />
            } else if has_trips {
                <IconButton icon="next" label="Next trip (N)" testid="trip-forward" onclick={next_trip(desk)} />
            }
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
