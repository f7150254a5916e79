//! The middle of the page: the board, the playback controls and the moves.

use sokoscope_core::optimize::Prefer;
use yew::prelude::*;

use super::dialogs::{Popup, link};
use super::state::{Event, Order};
use super::strip::Strip;
use super::{Desk, coach, statistics};
use crate::board::{Board, key_direction};
use crate::browser::{came_from, copy};
use crate::components::{Button, IconButton, Playback, icon};
use crate::game::Action;
use crate::library::credit;
use crate::route::Route;
use crate::store::{Cause, KeptGame, Origin};
use crate::text;

pub fn view(desk: &Desk) -> Html {
    let (chosen, game) = (&desk.chosen, desk.game());
    let lurd = game.line.lurd.clone();
    let on_copy = move |()| copy(&lurd, "the moves");
    let is_empty = game.line.moves.is_empty();
    let optimise = |testid, label: &'static str, prefer| {
        let onclick = desk.starts(Order::Optimize(prefer));
        html! { <Button {label} {testid} class="quiet" icon="shorten" disabled={is_empty || desk.state.running().is_some()} {onclick} /> }
    };
    html! {
        <section class="stage" aria-label="Level">
            <div class="heading">
                <div class="title">
                    <h1>{&chosen.title}</h1>
                    <span class="muted">{chosen.author.clone()}</span>
                </div>
                {records(desk)}
                <Button label="Share" icon="link" class="quiet" testid="share" onclick={desk.opens(Popup::Share)} />
                <IconButton label="Keys and gestures (?)" icon="help" onclick={desk.opens(Popup::Help)} />
            </div>
            {board(desk)}
            {playback(desk)}
            <div class="panel moves">
                <div class="row">
                    {counts(desk)}
                    {undo(desk)}
                    <Button label="Restart" icon="rotate" class="quiet" testid="restart" title="Start a new game (R)"
                        disabled={is_empty} onclick={desk.on(Event::Restart)} />
                </div>
                // Here, and not in the strip, the string changes in the same frame as the status.
                <div data-testid="solution" data-lurd={&game.line.lurd}>
                    <Strip line={game.line.clone()} step={game.step} on_seek={desk.plays(Action::Seek)} />
                </div>
                <div class="row tools">
                    {optimise("optimize", "Optimise pushes", Prefer::Pushes)}
                    {optimise("optimize-moves", "Optimise moves", Prefer::Moves)}
                    <IconButton label="Copy the moves" icon="copy" testid="copy-moves" disabled={is_empty} onclick={on_copy} />
                    <IconButton label="Paste moves" icon="paste" testid="paste-moves" onclick={desk.opens(Popup::Paste)} />
                </div>
            </div>
        </section>
    }
}

/// Only the board and its controls, for a frame in another site's page.
pub fn embedded(desk: &Desk) -> Html {
    html! {
        <section class="stage" aria-label="Level">
            {board(desk)}
            {coach::judgement(desk)}
            {playback(desk)}
            <div class="heading small">
                {counts(desk)}
                {undo(desk)}
                <a class="button quiet" href={link(desk, Route::default()).href()} target="_blank">
                    {"Open in Sokoscope"}{icon("external")}
                </a>
            </div>
        </section>
    }
}

/// The button that brings back the game that this one replaced.
fn undo(desk: &Desk) -> Html {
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
    let game = desk.game();
    let run = desk.state.running();
    let searched = run.and_then(|run| Some((run, run.progress.position.as_ref()?)));
    let board = match searched.filter(|(run, _)| run.is_watched) {
        Some((run, position)) => html! {
            <Board xsb={game.level.xsb(position)} marks={statistics::plan_marks(&run.progress.insight)} label="The position being searched" />
        },
        None => html! {
            <Board
                xsb={game.xsb()}
                marks={coach::marks(desk)}
                on_move={desk.plays(Action::Move)}
                on_pick={desk.plays(Action::GoTo)}
                on_drag={desk.plays(|(from, to)| Action::Carry(from, to))}
            />
        },
    };
    html! {
        <div class="frame">
            {board}
            if let Some((run, _)) = searched {
                <Button label={if run.is_watched { "Watching the search: back to the game" } else { "Watch the search" }}
                    class="watch" testid="watch" onclick={desk.on(Event::Watch(!run.is_watched))} />
            }
        </div>
    }
}

fn playback(desk: &Desk) -> Html {
    let sitting = &desk.state.sitting;
    let line = &sitting.game.line;
    html! {
        <Playback
            length={line.moves.len()}
            step={sitting.game.step}
            pushes={line.pushes.clone()}
            stretches={coach::stretches(desk)}
            on_seek={desk.plays(Action::Seek)}
            on_undo={desk.on(Event::Back)}
            interruptions={desk.state.run.as_ref().map_or(0, |run| run.serial)}
        />
    }
}

fn counts(desk: &Desk) -> Html {
    let game = desk.game();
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

/// The keys that work wherever the focus is, beside those of the playback controls.
pub fn shortcuts(desk: &Desk) -> Callback<KeyboardEvent, bool> {
    let (send, on_help) = (desk.send.clone(), desk.opens(Popup::Help));
    Callback::from(move |event: KeyboardEvent| {
        match (key_direction(&event), event.key().as_str()) {
            _ if event.ctrl_key() || event.meta_key() => return false,
            (Some(_), _) if came_from(&event, "[type=range], .library") => return false,
            (Some(direction), _) => send.emit(Event::Play(Action::Move(direction))),
            (None, "r" | "R") => send.emit(Event::Restart),
            (None, "h" | "H") => send.emit(Event::Hint),
            (None, "?") => on_help.emit(()),
            _ => return false,
        }
        true
    })
}
