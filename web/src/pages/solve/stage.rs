//! The middle of the page: the board, its caption and the playback controls.

use yew::prelude::*;

use super::dialogs::{Popup, link};
use super::state::{Event, Replay};
use super::{Desk, caption, coach, statistics};
use crate::board::{Board, Mark};
use crate::components::{Button, IconButton, Transport, icon};
use crate::game::Action;
use crate::library::credit;
use crate::route::Route;
use crate::store::{Cause, KeptGame, Origin};
use crate::text;

/// The fewest moves a second in a trip that was asked for by itself.
const TRIP_SPEED: u32 = 20;
/// More notches than this would only blur the timeline.
const MOST_NOTCHES: usize = 60;

pub fn view(desk: &Desk) -> Html {
    let chosen = &desk.chosen;
    let level_button = |way, icon, label: &'static str, testid| {
        let onclick = desk.neighbour(way);
        html! { <IconButton {icon} {label} {testid} disabled={onclick.is_none()} onclick={onclick.unwrap_or_default()} /> }
    };
    html! {
        <section class="stage" aria-label="Level">
            <div class="heading">
                <div class="title">
                    <h1>{&chosen.title}</h1>
                    <span class="muted">{chosen.author.clone()}</span>
                </div>
                {records(desk)}
                {level_button(-1, "left", "Previous level (Shift+P)", "previous-level")}
                {level_button(1, "right", "Next level (Shift+N)", "next-level")}
                <Button label="Share" icon="link" class="quiet" testid="share" onclick={desk.opens(Popup::Share)} />
                <IconButton label="Keys and gestures (?)" icon="help" class="by-keys" onclick={desk.opens(Popup::Help)} />
            </div>
            {board(desk)}
            {caption::view(desk)}
            {playback(desk)}
        </section>
    }
}

/// Only the board and its controls, for a frame in another site's page.
pub fn embedded(desk: &Desk) -> Html {
    html! {
        <section class="stage" aria-label="Level">
            {board(desk)}
            {coach::judgement(desk, !coach::is_urgent(desk))}
            {caption::view(desk)}
            {playback(desk)}
            <div class="row small">
                {undo(desk)}
                <a class="button quiet" href={link(desk, Route::default()).href()} target="_blank">
                    {"Open in Sokoscope"}{icon("external")}
                </a>
            </div>
        </section>
    }
}

/// The button that brings back the game that this one replaced.
pub fn undo(desk: &Desk) -> Html {
    let cause = desk.state.sitting.undoable();
    let label = cause.map(|cause| match cause {
        Cause::Restart => "Undo Restart",
        Cause::Solve => "Undo Solve",
        Cause::Optimize => "Undo Optimise",
        Cause::Paste => "Undo Paste",
        Cause::Detour => "Return to the solution",
        Cause::Link | Cause::Branch => "Return to the earlier game",
    });
    let testid = if cause == Some(Cause::Detour) {
        "return"
    } else {
        "undo"
    };
    html! {
        if let Some(label) = label {
            <Button {label} {testid} icon="undo" class="quiet undo" onclick={desk.on(Event::Undo)} />
        }
    }
}

/// The player's best solutions, or else the solver's, each a click from being replayed.
fn records(desk: &Desk) -> Html {
    let solutions = desk.kept.iter().filter(|game| game.is_solution);
    let origins = solutions.clone().map(|game| game.origin);
    let Some(origin) = origins.min().filter(|&origin| origin <= Origin::Solver) else {
        return Html::default();
    };
    let (picture, meaning) = credit(origin);
    let record = |testid, unit, rank: fn((usize, usize)) -> (usize, usize)| {
        let candidates = solutions.clone().filter(|game| game.origin == origin);
        let best: &KeptGame = candidates.min_by_key(|game| rank(game.lengths()))?;
        let (moves, pushes) = best.lengths();
        let label = text::count(rank((moves, pushes)).0, unit);
        let title = format!("{meaning}: {}. Replay it", text::length(moves, pushes));
        let onclick = desk.on(Event::Open(best.id.clone()));
        Some(html! { <Button {label} {title} {testid} class="quiet" {onclick} /> })
    };
    html! {
        <div class="records">
            <span class="standing" data-by={origin.name()} title={meaning}>{icon(picture)}</span>
            {record("best-moves", "move", |lengths| lengths)}
            {record("best-pushes", "push", |(moves, pushes)| (pushes, moves))}
        </div>
    }
}

fn board(desk: &Desk) -> Html {
    let (game, watched) = (desk.game(), desk.state.watched());
    let searched =
        watched.and_then(|run| Some((run.progress.position.as_ref()?, &run.progress.insight)));
    let (xsb, marks, label) = match searched {
        Some((position, insight)) => (
            game.level.xsb(position).into(),
            statistics::plan_marks(insight),
            "The position being searched",
        ),
        None => {
            let mut marks = coach::marks(desk);
            marks.extend(game.trip().map(|_| Mark::Route(game.way_ahead().to_vec())));
            (game.xsb(), marks, "Board")
        }
    };
    // A click on the searched position would mean other squares than it shows.
    let is_game = searched.is_none();
    let search =
        (desk.state.running()).filter(|run| run.is_long() && run.progress.position.is_some());
    html! {
        <div class={classes!("frame", (is_game && game.is_solved()).then_some("won"))}>
            <Board {xsb} {marks} {label}
                on_move={desk.plays(Action::Move)}
                on_pick={is_game.then(|| desk.plays(Action::GoTo))}
                on_drag={is_game.then(|| desk.plays(|(from, to)| Action::Carry(from, to)))}
            />
            if let Some(run) = search {
                <Button label={if run.is_watched { "Back to the game" } else { "Watch the search" }}
                    class="watch" testid="watch" onclick={desk.on(Event::Watch(!run.is_watched))} />
            }
        </div>
    }
}

fn playback(desk: &Desk) -> Html {
    let (game, replay) = (desk.game(), desk.state.replay);
    let trips = &game.line.itinerary.trips;
    let notched = trips
        .iter()
        .skip(1)
        .take_while(|_| trips.len() <= MOST_NOTCHES);
    html! {
        <Transport
            length={game.line.moves.len()}
            step={game.step}
            is_playing={replay.is_some()}
            least_speed={if matches!(replay, Some(Replay::Trip(_))) { TRIP_SPEED } else { 1 }}
            pushes={game.line.pushes.clone()}
            notches={notched.map(|trip| trip.moves.start).collect::<Vec<_>>()}
            on_seek={desk.plays(Action::Seek)}
            on_play={desk.send.reform(Event::Replay)}
            on_tick={desk.send.reform(Event::Tick)}
            on_undo={desk.on(Event::Back)}
        />
    }
}
