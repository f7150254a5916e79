//! The middle of the page: the board, the playback controls and the moves.

use sokoscope_core::level::Moves;
use sokoscope_core::optimize::Prefer;
use yew::prelude::*;

use super::dialogs::{Popup, link};
use super::run::Order;
use super::strip::Strip;
use super::{Desk, coach, statistics};
use crate::board::{Board, key_direction};
use crate::browser::{came_from, copy};
use crate::components::{Button, IconButton, Playback, icon};
use crate::game::Action;
use crate::text;

pub fn view(desk: &Desk) -> Html {
    let Desk {
        chosen,
        game,
        runner,
        ..
    } = desk;
    let lurd = game.line.lurd.clone();
    let on_copy = move |()| copy(&lurd, "the moves");
    let is_empty = game.line.moves.is_empty();
    let optimise = |testid, label: &'static str, prefer| {
        let onclick = runner.on(Order::Optimize(prefer));
        html! { <Button {label} {testid} class="quiet" icon="shorten" disabled={is_empty || runner.is_running()} {onclick} /> }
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
                    {optimise("optimize", "Optimise pushes", Prefer::Pushes)}
                    {optimise("optimize-moves", "Optimise moves", Prefer::Moves)}
                    <IconButton label="Copy the moves" icon="copy" testid="copy-moves" disabled={is_empty} onclick={on_copy} />
                    <IconButton label="Paste moves" icon="paste" testid="paste-moves" onclick={desk.opens(Popup::Paste)} />
                </div>
                // Here, and not in the strip, the string changes in the same frame as the status.
                <div data-testid="solution" data-lurd={&game.line.lurd}>
                    <Strip line={game.line.clone()} step={game.step} on_seek={desk.act.reform(Action::Seek)} />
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
                <a class="button quiet" href={link(desk).href()} target="_blank">
                    {"Open in Sokoscope"}{icon("external")}
                </a>
            </div>
        </section>
    }
}

/// The user's best solutions, each a click from being replayed.
fn records(desk: &Desk) -> Html {
    let Some(best) = &*desk.best else {
        return Html::default();
    };
    let record = |testid, moves: &Moves, label: String| {
        let title = format!(
            "Replay your best: {}",
            text::length(moves.len(), moves.pushes())
        );
        let (act, moves) = (desk.act.clone(), moves.clone());
        let onclick = move |()| act.emit(Action::Load(moves.clone(), 0));
        html! { <Button {label} {title} {testid} class="quiet" {onclick} /> }
    };
    html! {
        <div class="records tone-good">
            {icon("check")}
            {record("best-moves", &best.by_moves, text::count(best.by_moves.len(), "move"))}
            {record("best-pushes", &best.by_pushes, text::count(best.by_pushes.pushes(), "push"))}
        </div>
    }
}

fn board(desk: &Desk) -> Html {
    let Desk {
        game, act, runner, ..
    } = desk;
    let run = runner.run.borrow();
    let searched = run
        .as_ref()
        .filter(|run| run.is_running())
        .and_then(|run| Some((run.progress.position.as_ref()?, &run.progress.insight)));
    let board = match searched {
        Some((position, insight)) => html! {
            <Board xsb={game.level.xsb(position)} marks={statistics::plan_marks(insight)} label="The position being searched" />
        },
        None => html! {
            <Board
                xsb={game.xsb()}
                marks={coach::marks(desk)}
                on_move={act.reform(Action::Move)}
                on_pick={act.reform(Action::GoTo)}
                on_drag={act.reform(|(from, to)| Action::Carry(from, to))}
            />
        },
    };
    html! { <div class="frame">{board}</div> }
}

fn playback(desk: &Desk) -> Html {
    let line = &desk.game.line;
    html! {
        <Playback
            length={line.moves.len()}
            step={desk.game.step}
            pushes={line.pushes.clone()}
            stretches={coach::stretches(desk)}
            on_seek={desk.act.reform(Action::Seek)}
        />
    }
}

fn counts(Desk { game, .. }: &Desk) -> Html {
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
    let (act, on_hint, on_help) = (
        desk.act.clone(),
        desk.counsel.on_hint.clone(),
        desk.opens(Popup::Help),
    );
    let is_running = desk.runner.is_running();
    Callback::from(move |event: KeyboardEvent| {
        match (key_direction(&event), event.key().as_str()) {
            _ if is_running || event.ctrl_key() || event.meta_key() => return false,
            (Some(_), _) if came_from(&event, "[type=range], .library") => return false,
            (Some(direction), _) => act.emit(Action::Move(direction)),
            (None, "h" | "H") => on_hint.emit(()),
            (None, "?") => on_help.emit(()),
            _ => return false,
        }
        true
    })
}
