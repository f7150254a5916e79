//! Two configurations on one level, as `sokoban compare` runs them.

use sokoscope_core::deadlock::Detector;
use sokoscope_core::solve::{Goal, Method, Progress};
use yew::prelude::*;

use super::runs::{Run, Runs, monitor, starter};
use super::table::{Table, Value, exports};
use super::{Bench, Subject, detector_boxes, ending, maps};
use crate::components::{Bars, choose};

const SIDES: [&str; 2] = ["Before", "After"];

type Count = fn(&Progress) -> u64;

const COUNTS: [(&str, Count); 3] = [
    ("Expanded nodes", |run| run.counts.expanded),
    ("Generated nodes", |run| run.counts.generated),
    ("Duplicated nodes", |run| run.counts.duplicated),
];

pub(super) fn view(bench: &Bench, batch: &Runs) -> Html {
    let sides = bench.setup.sides;
    // Classic search finds the fewest moves, so a search compared with it must too.
    let goal = if sides.iter().any(|side| side.0 == Method::Classic) {
        Goal::Moves
    } else {
        Goal::Any
    };
    let pair = |subject: Subject| {
        sides.map(|(method, detectors)| Run::new(&subject, bench.config(goal, method, detectors)))
    };
    let side = |index: usize| {
        let (method, detectors) = sides[index];
        let name = |method| {
            if method == Method::Classic {
                "Classic (breadth-first)"
            } else {
                "Fastest"
            }
        };
        let on_method = bench.on(move |setup, method| setup.sides[index].0 = method);
        html! {
            <section class="stack" aria-label={SIDES[index]}>
                <h2>{SIDES[index]}</h2>
                {choose("Search", Method::ALL, name, method, on_method)}
                {detector_boxes("Detectors", detectors, &bench.on(move |setup, set| setup.sides[index].1 = set))}
            </section>
        }
    };
    let (pairs, _) = batch.runs.as_chunks::<2>();
    let tables: Vec<Table> = pairs.iter().map(table).collect();
    let results = pairs.iter().zip(&tables).map(|(pair, table)| {
        html! {
            <section class="panel" aria-label={&table.level}>
                <h3>{&table.level}</h3>
                <div class="halves">{table.view()}{chart(pair)}</div>
            </section>
        }
    });
    html! {
        <>
            <div class="panel">
                <div class="halves">{side(0)}{side(1)}</div>
                <div class="row fields">
                    {bench.time_limit()}
                    {starter(batch, "Run", "primary", pair(bench.subject.clone()).into())}
                    {starter(batch, "Run the three test maps", "", maps().flat_map(pair).collect())}
                    {monitor(batch)}
                </div>
            </div>
            <>{for results}</>
            if !tables.is_empty() {
                <p class="muted small">{"The counts are exact. Times vary from run to run, and the first includes the browser’s warm-up."}</p>
            }
            {exports(&tables, "comparison")}
        </>
    }
}

fn table(pair @ [before, after]: &[Run; 2]) -> Table {
    let row = |name: &str, cell: &dyn Fn(&Run) -> Option<Value>, saving: Option<f64>| {
        let cells = pair.iter().map(cell).chain([saving.map(Value::Percent)]);
        (
            name.to_owned(),
            cells.map(Option::unwrap_or_default).collect(),
        )
    };
    let mut rows = vec![
        row(
            "Search",
            &|run| Some(Value::text(&run.config.method.name())),
            None,
        ),
        row(
            "Detectors",
            &|run| Some(Value::text(&run.config.detectors)),
            None,
        ),
        row(
            "Result",
            &|run| Some(Value::text(&ending(run.progress.as_ref()?.status))),
            None,
        ),
    ];
    for (name, count) in COUNTS {
        let saving = after.saving(before, |run| count(run) as f64);
        rows.push(row(
            name,
            &|run| Some(Value::Count(count(run.progress.as_ref()?))),
            saving,
        ));
    }
    let length = |run: &Run| {
        Some(Value::Count(
            run.progress.as_ref()?.solution.as_ref()?.len() as u64,
        ))
    };
    let seconds = |run: &Run| Some(Value::Seconds(run.progress.as_ref()?.seconds));
    rows.push(row("Solution length", &length, None));
    rows.push(row(
        "Time (s)",
        &seconds,
        after.saving(before, |run| run.seconds),
    ));
    Table {
        level: before.subject.title.clone(),
        columns: &["Statistic", "Before", "After", "% improvement"],
        rows,
    }
}

fn chart(pair: &[Run; 2]) -> Html {
    let value =
        |run: &Run, count: &dyn Fn(&Progress) -> u64| run.progress.as_ref().map_or(0, count);
    let both = COUNTS.map(|(name, count)| {
        let rows: Vec<_> = SIDES
            .into_iter()
            .zip(pair)
            .map(|(side, run)| (side.into(), value(run, &count)))
            .collect();
        html! { <div class="pair"><h4>{name}</h4><Bars {rows} /></div> }
    });
    let after = &pair[1];
    let pruned = |detector: Detector| {
        (
            detector.name().into(),
            value(after, &|run| run.counts.pruned(detector)),
        )
    };
    let rows: Vec<_> = after.config.detectors.iter().map(pruned).collect();
    html! {
        <div class="stack" data-testid="chart">
            {for both}
            if !rows.is_empty() {
                <div class="tone-bad"><h4>{"Pruned after, by detector"}</h4><Bars {rows} testid="pruned" /></div>
            }
        </div>
    }
}
