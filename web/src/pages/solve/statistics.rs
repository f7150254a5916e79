//! What a search has done so far: counts, pruning, and the insides of feature-space search.

use sokoscope_core::solve::{Insight, Progress};
use yew::prelude::*;

use super::Desk;
use super::state::Run;
use crate::board::{Board, Mark};
use crate::components::{Bars, Chart, Series, stat};
use crate::text;

/// The most columns, and the most rows, of the feature grid. Beyond that, neighbours share one.
const GRID_SIDE: usize = 40;

pub fn view(desk: &Desk) -> Html {
    let run = desk.state.run.as_deref();
    let idle = Progress::default();
    let Progress {
        counts,
        seconds,
        bytes,
        ..
    } = run.map_or(&idle, |run| &run.progress);
    let rate = if *seconds > 0.0 {
        counts.expanded as f64 / seconds
    } else {
        0.0
    };
    let running = desk.state.running();
    let summary = match running.filter(|run| run.rough.is_none()) {
        Some(run) => text::count(run.plan.workers, "worker"),
        None => format!(
            "{} expanded, {}",
            text::short(counts.expanded as f64),
            text::duration(*seconds)
        ),
    };
    html! {
        <details class="statistics" data-testid="statistics" hidden={run.is_none()} open={running.is_some_and(Run::is_long)}>
            <summary>{"Search statistics"}<span class="small">{summary}</span></summary>
            <dl class="stats">
                {stat("Expanded", counts.expanded, None)}
                {stat("Generated", counts.generated, None)}
                {stat("Duplicated", counts.duplicated, None)}
                {stat("Nodes a second", rate as u64, Some(text::short(rate)))}
                {stat("Time", (seconds * 1000.0) as u64, Some(text::duration(*seconds)))}
                {stat("Memory", *bytes as u64, Some(text::megabytes(*bytes)))}
            </dl>
            if let Some(run) = run {
                {chart(run)}
                {insight(run)}
                {pruning(run)}
            }
        </details>
    }
}

fn chart(run: &Run) -> Html {
    let names = ["Expanded", "Generated", "Duplicated"]
        .into_iter()
        .enumerate();
    let series = names.map(|(place, name)| Series {
        name: name.into(),
        points: run
            .samples
            .iter()
            .map(|&(at, counts)| (at, counts[place] as f64))
            .collect(),
    });
    html! {
        // A search that is over at its first report has no course to show.
        if run.is_running() || run.samples.len() > 2 {
            <Chart label="Node counts over time" series={series.collect::<Vec<_>>()} unit=" s" />
        }
    }
}

fn pruning(run: &Run) -> Html {
    let rows: Vec<_> = run
        .plan
        .config
        .detectors
        .iter()
        .map(|detector| (detector.name().into(), run.progress.counts.pruned(detector)))
        .collect();
    html! {
        if !rows.is_empty() {
            <h2>{"Pruned, by detector"}</h2>
            <Bars {rows} testid="pruned" />
        }
    }
}

/// The packing order, as a number on each square of the plan.
pub fn plan_marks(insight: &Insight) -> Vec<Mark> {
    let steps = insight.plan.iter().enumerate();
    // A square that is used twice shows its next turn, or else its last.
    let (done, ahead) = (
        steps.clone().take(insight.packed),
        steps.skip(insight.packed),
    );
    let mut shown = std::collections::BTreeSet::new();
    let firsts = ahead
        .chain(done.rev())
        .filter(|&(_, &cell)| shown.insert(cell));
    firsts
        .map(|(step, &cell)| Mark::Turn(cell, step + 1))
        .collect()
}

fn insight(run: &Run) -> Html {
    let (level, insight) = (&run.before.level, &run.progress.insight);
    let Some(best) = &insight.best else {
        return Html::default();
    };
    let packed = best.boxes().filter(|&cell| level.is_goal(cell)).count();
    let plan = match insight.plan.len() {
        0 => String::new(),
        steps => format!(", step {} of {steps} in the packing order", insight.packed),
    };
    html! {
        <div class="insight">
            <h2>{"Best position"}</h2>
            <Board xsb={level.xsb(best)} label="Best position" testid="best" />
            <p class="muted small" data-testid="packed" data-value={packed.to_string()}>
                {format!("{packed} of {} packed{plan}", text::count(best.boxes().len(), "box"))}
            </p>
            if !insight.features.is_empty() {
                <h2>{"Feature space"}</h2>
                {feature_grid(insight)}
            }
        </div>
    }
}

/// Each occupied cell of the feature space, darker the more positions it holds. The solution lies
/// at the bottom right: everything packed, and the floor in one piece.
fn feature_grid(insight: &Insight) -> Html {
    let cells = || insight.features.iter().copied();
    let most_packed = cells()
        .map(|cell| cell.0)
        .fold(insight.plan.len(), usize::max);
    let most_regions = cells().map(|cell| cell.1).fold(4, usize::max);
    let (across, down) = (
        (most_packed + 1).div_ceil(GRID_SIDE),
        most_regions.div_ceil(GRID_SIDE),
    );
    let (columns, rows) = (most_packed / across + 1, (most_regions - 1) / down + 1);
    let mut grid = vec![0; columns * rows];
    for (packed, regions, positions) in cells() {
        grid[(rows - 1 - regions.saturating_sub(1) / down) * columns + packed / across] +=
            positions;
    }
    let bits = |count: u64| u64::BITS - count.leading_zeros();
    let fullest = bits(grid.iter().copied().fold(1, u64::max));
    let squares = grid.iter().map(|&positions| {
        let share = if positions == 0 { 0 } else { 20 + 80 * bits(positions) / fullest };
        html! { <i style={format!("--share:{share}%")} title={text::count(positions as usize, "position")} /> }
    });
    html! {
        <figure class="features" data-testid="features" role="img"
            aria-label={format!("{} of the feature space occupied", text::count(insight.features.len(), "cell"))}>
            <div style={format!("--columns:{columns}")}>{for squares}</div>
            <figcaption class="muted small">
                <span>{"↑ regions"}</span><span>{"packed →"}</span>
            </figcaption>
        </figure>
    }
}
