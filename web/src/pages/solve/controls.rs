//! The panel that starts a search and says how it is going.

use sokoscope_core::deadlock::Detector;
use sokoscope_core::solve::{Goal, Method, Status};
use yew::prelude::*;

use super::Desk;
use super::dialogs::Popup;
use super::outcome::{bounds, goal_name, headline, lengths};
use super::state::{Event, Order, Run};
use crate::board::Tone;
use crate::components::{Button, Checkbox, IconButton, choose};
use crate::escape::EscapeButton;
use crate::settings::{SettingsHandle, setter};
use crate::text;

/// The others are for the Lab.
const METHODS: [Method; 2] = [Method::Auto, Method::Classic];
const SECONDS: [u32; 7] = [1, 3, 10, 30, 60, 600, 3600];
const MEGABYTES: [u32; 6] = [16, 128, 256, 512, 1024, 2048];
const WORKERS: [u32; 5] = [0, 1, 2, 4, 8];

pub fn view(desk: &Desk) -> Html {
    let (settings, running) = (&desk.settings, desk.state.running());
    let is_running = running.is_some();
    let is_paused = running.is_some_and(|run| run.is_paused);
    let set_goal = setter(settings, |settings, goal| {
        settings.search.goal = goal;
        if !settings.search.method.serves(goal) {
            settings.search.method = Method::Auto;
        }
    });
    html! {
        <section class="panel search" aria-label="Solver">
            <div class="launch">
                <Button label="Solve" class="primary" testid="solve" onclick={desk.starts(Order::Solve)} />
                {choose("Goal", Goal::ALL, goal_name, settings.search.goal, set_goal)}
                <IconButton
                    icon={if is_paused { "play" } else { "pause" }}
                    label={if is_paused { "Resume the search" } else { "Pause the search" }}
                    testid="pause"
                    disabled={!is_running}
                    onclick={desk.on(Event::Pause(!is_paused))}
                />
                <IconButton icon="stop" label="Stop" testid="stop" disabled={!is_running} onclick={desk.on(Event::Stop)} />
            </div>
            {status(desk)}
            <details>
                <summary>{"Options"}</summary>
                {options(settings)}
            </details>
            <Button label="Solve all" class="quiet corner" testid="solve-all" disabled={is_running} onclick={desk.opens(Popup::SolveAll)} />
        </section>
    }
}

fn status(desk: &Desk) -> Html {
    let run = desk.state.verdict();
    // The last run's solution, if it is kept and is not the game on the board.
    let elsewhere = (desk.state.run.as_deref())
        .filter(|run| !run.is_running() && !run.is_shown_in(desk.game()))
        .and_then(|run| desk.state.sitting.games.get(&run.solution.as_ref()?.id));
    let (name, (title, tone), detail) = match run {
        None => (
            "idle",
            ("Ready", Tone::Neutral),
            "Press Solve, or play with the arrow keys.".into(),
        ),
        Some(run) => {
            let headline = match run.progress.status {
                _ if run.is_paused => ("Paused", Tone::Neutral),
                // It says nothing of the position on the board, which may be dead.
                Status::Solved if !run.is_shown_in(desk.game()) => {
                    ("Another line solves the level", Tone::Neutral)
                }
                _ => headline(&run.progress),
            };
            (run.progress.status.name(), headline, detail(run))
        }
    };
    let is_working = run.is_some_and(|run| run.is_running() && !run.is_paused);
    html! {
        <div class={classes!("callout", "status", tone.class(), is_working.then_some("working"))}
            data-testid="status" data-status={name}>
            <strong role="status">{title}</strong>
            // Figures that change ten times a second are not read out until they have settled.
            <p aria-live={if is_working { "off" } else { "polite" }}>{detail}</p>
            if run.is_some_and(|run| run.progress.status == Status::Unsolvable) {
                <EscapeButton level={&desk.game().level} position={desk.game().position.clone()} />
            }
            if let Some(solution) = elsewhere {
                <Button label="Show the solution" testid="show-solution" onclick={desk.on(Event::Open(solution.id))} />
            }
        </div>
    }
}

/// The position that a run from the middle of a game is about.
fn origin(run: &Run) -> String {
    format!("move {}", text::number(run.step() as u64))
}

fn detail(run: &Run) -> String {
    let progress = &run.progress;
    let mut sentences = Vec::new();
    if run.step() > 0 && progress.solution.is_none() && progress.status != Status::Unsolvable {
        sentences.push(format!("From {}.", origin(run)));
    }
    if let Some((moves, pushes)) = progress.solution.as_ref().map(lengths) {
        let best = if progress.status == Status::Solved {
            ""
        } else {
            "Best so far: "
        };
        let since = match run.plan.order {
            Order::Optimize(_) => {
                let old = &run.before.line.moves;
                format!(" (was {})", text::length(old.len(), old.pushes()))
            }
            _ if run.step() > 0 => format!(" from {}", origin(run)),
            _ => String::new(),
        };
        sentences.push(format!("{best}{}{since}.", text::length(moves, pushes)));
    }
    if let Some(goal) = progress.optimal {
        sentences.push(format!("{}: proved.", goal_name(goal)));
    } else if progress.status == Status::Unsolvable {
        sentences.push(match run.step() {
            0 => "It is proved that this level has no solution.".into(),
            _ => format!(
                "It is proved that there is no solution from {}.",
                origin(run)
            ),
        });
    } else if let Some(bounds) = bounds(progress, run.counts_moves()) {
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

fn options(settings: &SettingsHandle) -> Html {
    let search = settings.search;
    let set_method = setter(settings, |settings, method: Method| {
        settings.search.method = method;
        if !method.serves(settings.search.goal) {
            settings.search.goal = Goal::Moves;
        }
    });
    let method = |method| {
        if method == Method::Classic {
            "Classic (breadth-first)"
        } else {
            "Fastest"
        }
    };
    let time = |seconds| {
        if seconds > 60 {
            format!("{} min", seconds / 60)
        } else {
            format!("{seconds} s")
        }
    };
    let memory = |megabytes| format!("{megabytes} MB");
    let workers = |count| {
        if count == 0 {
            "Every core".into()
        } else {
            format!("{count}")
        }
    };
    let set_detectors = setter(settings, |settings, set| settings.search.detectors = set);
    let detectors = Detector::ALL.iter().map(|&detector| {
        let set = search.detectors;
        let toggled = move |is_on| if is_on { set.with(detector) } else { set.without(detector) };
        html! { <Checkbox label={detector.name()} checked={set.contains(detector)} onchange={set_detectors.reform(toggled)} /> }
    });
    html! {
        <div class="options">
            {choose("Search", &METHODS, method, search.method, set_method)}
            {choose("Workers", &WORKERS, workers, settings.workers, setter(settings, |all, count| all.workers = count))}
            {choose("Time limit", &SECONDS, time, search.seconds, setter(settings, |all, limit| all.search.seconds = limit))}
            {choose("Memory limit", &MEGABYTES, memory, search.megabytes, setter(settings, |all, limit| all.search.megabytes = limit))}
            <fieldset>
                <legend>{"Deadlock detectors"}</legend>
                <div>{for detectors}</div>
            </fieldset>
        </div>
    }
}
