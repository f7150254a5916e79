//! The panel that starts a search and says how it is going.

use sokoscope_core::deadlock::Detector;
use sokoscope_core::solve::{Goal, Method, Status};
use yew::prelude::*;

use super::Desk;
use super::dialogs::Popup;
use super::outcome::{bounds, goal_name, headline, lengths};
use super::run::{Order, Run};
use crate::board::Tone;
use crate::components::{Button, Checkbox, IconButton, choose};
use crate::settings::{SettingsHandle, setter};
use crate::text;

const SECONDS: [u32; 7] = [1, 3, 10, 30, 60, 600, 3600];
const MEGABYTES: [u32; 6] = [16, 128, 256, 512, 1024, 2048];
const WORKERS: [u32; 5] = [0, 1, 2, 4, 8];

pub fn view(desk: &Desk) -> Html {
    let Desk {
        runner, settings, ..
    } = desk;
    let run = runner.run.borrow();
    let is_running = runner.is_running();
    let is_paused = run.as_ref().is_some_and(|run| run.is_paused);
    let set_goal = setter(settings, |settings, goal| {
        settings.search.goal = goal;
        if !settings.search.method.serves(goal) {
            settings.search.method = Method::Auto;
        }
    });
    html! {
        <section class="panel search" aria-label="Solver">
            <div class="launch">
                <Button label="Solve" class="primary" testid="solve" onclick={runner.on(Order::Solve)} />
                {choose("Goal", Goal::ALL, goal_name, settings.search.goal, set_goal)}
                <IconButton
                    icon={if is_paused { "play" } else { "pause" }}
                    label={if is_paused { "Resume the search" } else { "Pause the search" }}
                    testid="pause"
                    disabled={!is_running}
                    onclick={runner.on(Order::Pause(!is_paused))}
                />
                <IconButton icon="stop" label="Stop" testid="stop" disabled={!is_running} onclick={runner.on(Order::Stop)} />
            </div>
            {status(run.as_ref())}
            <details>
                <summary>{"Options"}</summary>
                {options(settings)}
            </details>
            <Button label="Solve all" class="quiet corner" testid="solve-all" disabled={is_running} onclick={desk.opens(Popup::SolveAll)} />
        </section>
    }
}

fn status(run: Option<&Run>) -> Html {
    let (name, (title, tone), detail) = match run {
        None => (
            "idle",
            ("Ready", Tone::Neutral),
            "Press Solve, or play with the arrow keys.".into(),
        ),
        Some(run) if run.is_paused => ("running", ("Paused", Tone::Neutral), detail(run)),
        Some(run) => (
            run.progress.status.name(),
            headline(&run.progress),
            detail(run),
        ),
    };
    let is_working = run.is_some_and(|run| run.is_running() && !run.is_paused);
    html! {
        <div class={classes!("callout", "status", tone.class(), is_working.then_some("working"))}
            data-testid="status" data-status={name}>
            <strong role="status">{title}</strong>
            // Figures that change ten times a second are not read out until they have settled.
            <p aria-live={if is_working { "off" } else { "polite" }}>{detail}</p>
        </div>
    }
}

fn detail(run: &Run) -> String {
    let progress = &run.progress;
    let mut sentences = Vec::new();
    if let Some((moves, pushes)) = progress.solution.as_ref().map(lengths) {
        let best = if progress.status == Status::Solved {
            ""
        } else {
            "Best so far: "
        };
        let origin = match run.order {
            Order::Optimize(_) => {
                let old = &run.before.line.moves;
                format!(" (was {})", text::length(old.len(), old.pushes()))
            }
            Order::SolveFromHere => " from here".into(),
            _ => String::new(),
        };
        sentences.push(format!("{best}{}{origin}.", text::length(moves, pushes)));
    }
    if let Some(goal) = progress.optimal {
        sentences.push(format!("{}: proved.", goal_name(goal)));
    } else if progress.status == Status::Unsolvable {
        let what = if run.order == Order::SolveFromHere {
            "position"
        } else {
            "level"
        };
        sentences.push(format!("It is proved that this {what} has no solution."));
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
            {choose("Search", Method::ALL, method, search.method, set_method)}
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
