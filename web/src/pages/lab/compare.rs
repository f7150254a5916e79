//! Two settings on one level, as `sokoban compare` runs them; or one more detector at a time.

use sokoscope_worker::jobs::probe::Series;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use super::Bench;
use super::experiment::{AFTER, BEFORE, SECONDS};
use super::results::{self, outcomes};
use super::setup::{Controls, describe};
use super::slot::{Place, Stage};
use super::state::Event;
use super::table::exports;
use super::tool::Tool;
use crate::components::{Button, choose};

#[component]
pub(super) fn Compare(bench: &Bench) -> Html {
    let (tool, is_pair) = (bench.state.tool, bench.state.tool == Tool::Compare);
    let place = if is_pair {
        Place::Pair
    } else {
        Place::Detectors
    };
    let (slot, shown) = (
        bench.state.slot(place),
        bench.shown[tool as usize].as_ref().unwrap_throw(),
    );
    let (job, subjects) = (shown.comparison(tool), shown.compared());

    let outcomes = outcomes(&job, slot);
    let figures = if is_pair {
        results::pair
    } else {
        results::detector_by_detector
    };
    let runs = outcomes
        .chunks(outcomes.len() / subjects.len())
        .zip(&subjects);
    let begun = runs.filter(|(runs, _)| runs[0].has_begun());
    let (tables, results): (Vec<_>, Vec<_>) = begun
        .map(|(runs, subject)| {
            let (table, chart) = figures(&subject.title, runs);
            let class = if table.columns.len() > 4 {
                "stack"
            } else {
                "halves"
            };
            let section = html! {
                <section class="panel" aria-label={table.level.clone()}>
                    <h2 class="title">{&table.level}</h2>
                    {results::finding(&runs[0], &runs[if is_pair { 1 } else { runs.len() - 1 }])}
                    <div {class}>{chart}{table.view()}</div>
                </section>
            };
            (table, section)
        })
        .unzip();

    let is_running = slot.stage == Stage::Running;
    let is_stale = job != bench.experiment.comparison(tool);
    let begun = slot.report::<Series>().map_or(1, |all| all.len());
    let line = match slot.stage {
        Stage::Running => format!("Run {begun} of {}…", job.0.len()),
        Stage::Stopped => "Stopped.".into(),
        Stage::Done => "Done.".into(),
    };
    let footnote = match is_pair {
        true => {
            "The counts are exact. Times vary, the first includes the browser’s warm-up, and those under 5 ms are too short to compare."
        }
        false => {
            "A detector gets the credit only for what the earlier ones missed, so a late one may show little although it is strong alone."
        }
    };
    html! {
        <>
            <div class="panel">
                <nav class="modes" aria-label="Kind of comparison">
                    {bench.tab(Tool::Compare, "Before and after", is_pair)}
                    {bench.tab(Tool::Detectors, "Detector by detector", !is_pair)}
                </nav>
                {settings(bench, is_pair)}
                <div class="row">
                    <Button label="Run" class={if is_stale || slot.stage == Stage::Stopped { "primary" } else { "" }}
                        onclick={bench.on(|()| Event::Run)} />
                    if is_running {
                        <Button label="Stop" icon="stop" testid="stop" onclick={bench.on(move |()| Event::Stop(place))} />
                    }
                    <span class="muted" role="status" data-testid="lab-status" data-status={slot.stage.name()}>{line}</span>
                </div>
                if is_stale && !results.is_empty() {
                    <p class="callout" data-testid="caption">
                        {"The level or the settings have changed since these results. Run again to see what that does."}
                    </p>
                }
            </div>
            if !results.is_empty() {
                <>{for results}</>
                <p class="muted small">{"A node is a position, and a search expands it by trying each move from there. "}{footnote}</p>
            }
            {exports(&tables, if is_pair { "comparison" } else { "detectors" })}
        </>
    }
}

fn settings(bench: &Bench, is_pair: bool) -> Html {
    let [before, after, _] = bench.experiment.setups;
    let side = |name: &'static str, place| {
        let controls = Controls::new(bench, place);
        html! { <section class="stack" aria-label={name}><h2>{name}</h2>{controls.search()}{controls.detectors(true)}</section> }
    };
    let limit = choose(
        "Time limit for a run",
        &SECONDS,
        |it| format!("{it} s"),
        bench.experiment.seconds,
        bench.on(Event::Seconds),
    );
    html! {
        if is_pair {
            <details class="settings">
                <summary data-testid="settings">
                    <b>{"Settings: "}</b>{format!("before, {}; after, {}.", describe(before), describe(after))}
                </summary>
                <div class="stack">
                    <div class="halves">{side("Before", BEFORE)}{side("After", AFTER)}</div>
                    <div class="row fields">{limit}</div>
                </div>
            </details>
        } else {
            <div class="row fields">{Controls::textbook(bench, AFTER).search()}{limit}</div>
        }
    }
}
