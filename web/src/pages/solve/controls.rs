//! The panel that starts a search and says how it is going.

use sokoscope_core::solve::{Goal, Status};
use yew::prelude::*;

use super::dialogs::Popup;
use super::outcome::{UNSOLVABLE, bounds, goal_name, headline};
use super::state::{Event, Order, Run};
use super::{Desk, coach, evaluation, stage, statistics};
use crate::board::Tone;
use crate::browser::press;
use crate::components::{Button, IconButton};
use crate::escape::EscapeButton;
use crate::text;

pub fn view(desk: &Desk) -> Html {
    let (state, game, running) = (&desk.state, desk.game(), desk.state.running());
    let is_running = running.is_some();
    let is_paused = running.is_some_and(|run| run.is_paused);
    let is_playing = !game.line.moves.is_empty() && !state.shows_trips() && state.retry.is_none();
    // The search and the coach would often say the same, so mostly one of them has the floor.
    let coach_speaks =
        state.watched().is_none() && (coach::is_urgent(desk) || is_playing && !is_running);
    let is_midway = game.step > 0 && !game.is_solved();
    let order = if is_midway {
        Order::SolveFromHere
    } else {
        Order::Solve
    };
    let aim = Some(desk.settings.search.goal).filter(|&goal| goal != Goal::Any);
    let has_more = desk.counsel.hint.as_ref().map(|hint| hint.has_more);
    html! {
        <section class="panel search" aria-label="Solver">
            <div class="launch">
                <button type="button" class="primary" data-testid="solve" title="From the position on the board"
                    onclick={desk.starts(order).reform(drop)}>
                    {"Solve"}{aim.map(|goal| html! { <small>{goal_name(goal)}</small> })}
                </button>
                <div hidden={is_running || state.shows_trips()}>
                    <Button label={if has_more == Some(true) { "More" } else { "Hint" }} icon="hint" testid="hint"
                        title="Tells a little more with each press (H)" onclick={desk.on(Event::Hint)} />
                </div>
                <div hidden={!is_running}>
                    <IconButton
                        icon={if is_paused { "play" } else { "pause" }}
                        label={if is_paused { "Resume the search" } else { "Pause the search" }}
                        testid="pause"
                        disabled={!is_running}
                        onclick={desk.on(Event::Pause(!is_paused))}
                    />
                    <IconButton icon="stop" label="Stop" title="Stop (Escape)" testid="stop" disabled={!is_running} onclick={desk.on(Event::Stop)} />
                </div>
                if !is_running && state.has_playback() {
                    <div>{stage::restart(desk, "")}</div>
                }
                if !is_running {
                    <Button label="Add" icon="plus" class="add" testid="add-here" title="Add a level from a screenshot, a file or text"
                        onclick={|()| press("add")} />
                }
                <IconButton icon="options" label="Options" testid="options" onclick={desk.opens(Popup::Options)} />
            </div>
            {coach::judgement(desk, !coach_speaks)}
            {status(desk)}
            if running.is_some_and(|run| !run.is_watched && run.is_long() && run.progress.position.is_some()) {
                <Button label="Watch the search" testid="watch" onclick={desk.on(Event::Watch(true))} />
            }
            if state.sitting.games.has_solved_copy() && game.line.moves.is_empty() {
                <p class="callout" data-testid="copy">
                    {"You have solved a turned or mirrored copy of this level. Its solutions are under Games."}
                </p>
            }
            {evaluation::view(desk)}
            {statistics::view(desk)}
            <div class="row tools">
                if !is_running && (is_midway && !state.shows_trips() || state.verdict().is_some_and(|run| run.step() > 0)) {
                    <Button label="Solve from the start" icon="first" class="quiet" testid="solve-from-start" onclick={desk.starts(Order::Solve)} />
                }
                {stage::way_back(desk)}
            </div>
        </section>
    }
}

/// How the last run has gone, where that holds for the position on the board.
fn status(desk: &Desk) -> Html {
    let run = desk.state.verdict();
    // The last run's solution, if it is kept and is not the game on the board.
    let elsewhere = (desk.state.run.as_deref())
        .filter(|run| !run.is_running() && !run.is_shown_in(desk.game()))
        .and_then(|run| desk.state.sitting.games.get(&run.solution.as_ref()?.id));
    let (name, (title, tone), detail) = match run {
        None => ("idle", ("", Tone::Neutral), String::new()),
        Some(run) => {
            let headline = match run.progress.status {
                _ if run.is_paused => ("Paused", Tone::Neutral),
                Status::Running if run.rough.is_some() => ("Found a solution", Tone::Good),
                // It says nothing of the position on the board, which may be dead.
                Status::Solved if !run.is_shown_in(desk.game()) => {
                    ("Another game solves the level", Tone::Neutral)
                }
                _ => headline(&run.progress),
            };
            (run.progress.status.name(), headline, detail(run))
        }
    };
    let is_working = run.is_some_and(|run| run.is_running() && !run.is_paused);
    html! {
        <>
            <div class={classes!("callout", "status", tone.class(), is_working.then_some("working"), run.is_none().then_some("unseen"))}
                data-testid="status" data-status={name}>
                <strong role="status">{title}</strong>{" "}
                // Figures that change ten times a second are not read out until they have settled.
                <p aria-live={if is_working { "off" } else { "polite" }}>{detail}</p>
                if run.is_some_and(|run| run.progress.status == Status::Unsolvable) && !desk.counsel.is_dead() {
                    <EscapeButton level={&desk.game().level} position={desk.game().position.clone()} />
                }
            </div>
            if let Some(solution) = elsewhere {
                <Button label="Show the solution" testid="show-solution" onclick={desk.on(Event::Open(solution.id))} />
            }
        </>
    }
}

/// The position that a run from the middle of a game is about.
fn origin(run: &Run) -> String {
    format!("move {}", text::number(run.step() as u64))
}

fn detail(run: &Run) -> String {
    let progress = &run.progress;
    if run.is_running() && run.rough.is_some() {
        return "Making it easy to follow…".into();
    }
    let mut sentences = Vec::new();
    if run.step() > 0 && progress.solution.is_none() && progress.status != Status::Unsolvable {
        sentences.push(format!("From {}.", origin(run)));
    }
    if let Some(solution) = &progress.solution {
        let best = if progress.status == Status::Solved {
            ""
        } else {
            "Best so far: "
        };
        let since = match run.plan.order {
            Order::Optimize(prefer)
                if prefer.cost(solution) >= prefer.cost(&run.before.line.moves) =>
            {
                match run.is_running() {
                    true => String::new(),
                    false => ". No shorter solution was found".into(),
                }
            }
            Order::Optimize(_) => format!(" (was {})", text::size(&run.before.line.moves)),
            _ if run.step() > 0 => format!(" from {}", origin(run)),
            _ => String::new(),
        };
        sentences.push(format!("{best}{}{since}.", text::size(solution)));
    }
    if let Some(goal) = progress.optimal {
        sentences.push(format!("{}: proved.", goal_name(goal)));
    } else if progress.status == Status::Unsolvable {
        sentences.push(match run.step() {
            0 => UNSOLVABLE.into(),
            _ => format!(
                "It is proved that there is no solution from {}.",
                origin(run)
            ),
        });
    } else if let Some(bounds) =
        bounds(progress, run.counts_moves()).filter(|_| run.rough.is_none())
    {
        sentences.push(format!("The shortest has {bounds}."));
    }
    match progress.status {
        Status::OutOfTime | Status::OutOfMemory => {
            sentences.push("Options can raise the limit.".into())
        }
        Status::Exhausted => sentences.push("That is no proof that there is no solution.".into()),
        _ => {}
    }
    sentences.join(" ")
}
