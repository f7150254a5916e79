//! Classic search with one more detector on each rung.

use sokoscope_core::deadlock::{Detector, DetectorSet};
use sokoscope_core::solve::{Goal, Method, Progress};
use yew::prelude::*;

use super::runs::{Run, Runs, monitor, starter};
use super::table::{Table, Value, exports};
use super::{Bench, ending};
use crate::components::Bars;

const COLUMNS: &[&str] = &[
    "Detector added",
    "Expanded",
    "Pruned by it",
    "% saved by it",
    "% saved in all",
    "Time (s)",
    "Result",
];

pub(super) fn view(bench: &Bench, batch: &Runs) -> Html {
    let rungs = (0..=Detector::ALL.len()).map(|count| {
        let detectors: DetectorSet = Detector::ALL[..count].iter().copied().collect();
        Run::new(
            &bench.subject,
            bench.config(Goal::Moves, Method::Classic, detectors),
        )
    });
    html! {
        <>
            <div class="panel">
                <div class="row fields">
                    {bench.time_limit()}
                    {starter(batch, "Climb the ladder", "primary", rungs.collect())}
                    {monitor(batch)}
                </div>
            </div>
            {batch.runs.first().map(|first| results(first, &batch.runs)).unwrap_or_default()}
        </>
    }
}

fn added(run: &Run) -> Option<Detector> {
    run.config.detectors.iter().last()
}

fn name(run: &Run) -> &'static str {
    added(run).map_or("none", Detector::name)
}

fn results(first: &Run, runs: &[Run]) -> Html {
    let expanded = |progress: &Progress| progress.counts.expanded as f64;
    let row = |(index, run): (usize, &Run)| {
        let progress = run.progress.as_ref();
        let saving = |base: &Run| {
            added(run)
                .and(run.saving(base, expanded))
                .map(Value::Percent)
        };
        let values = [
            progress.map(|progress| Value::Count(progress.counts.expanded)),
            progress
                .zip(added(run))
                .map(|(progress, added)| Value::Count(progress.counts.pruned(added))),
            saving(&runs[index.saturating_sub(1)]),
            saving(first),
            progress.map(|progress| Value::Seconds(progress.seconds)),
            progress.map(|progress| Value::text(&ending(progress.status))),
        ];
        (
            name(run).to_owned(),
            values.map(Option::unwrap_or_default).into(),
        )
    };
    let tables = [Table {
        level: first.subject.title.clone(),
        columns: COLUMNS,
        rows: runs.iter().enumerate().map(row).collect(),
    }];
    let bar = |run: &Run| {
        (
            name(run).into(),
            run.progress
                .as_ref()
                .map_or(0, |progress| progress.counts.expanded),
        )
    };
    html! {
        <>
            <section class="panel" aria-label={&first.subject.title}>
                <h3>{&first.subject.title}</h3>
                <div data-testid="chart"><h4>{"Expanded nodes"}</h4><Bars rows={runs.iter().map(bar).collect::<Vec<_>>()} /></div>
                {tables[0].view()}
                <p class="muted small">{"A detector gets the credit only for what the earlier ones missed, so a late one may show little although it is strong alone."}</p>
            </section>
            {exports(&tables, "ladder")}
        </>
    }
}
