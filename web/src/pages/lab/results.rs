//! Runs side by side: before and after, or detector by detector.

use std::cmp::Ordering;

use sokoscope_core::deadlock::Detector;
use sokoscope_core::solve::{Goal, Progress, Status};
use sokoscope_teaching::{saving, shown_saving};
use sokoscope_worker::jobs::probe::{Run, Series};
use yew::prelude::*;

use super::ending;
use super::experiment::{RULES, Setup};
use super::slot::{Slot, Stage};
use super::table::{Table, Value};
use crate::components::Bars;
use crate::text;

/// Browsers round their clocks, some to a millisecond, so shorter times give no percentage.
const LEAST_SECONDS: f64 = 0.005;

const PAIR_COLUMNS: [&str; 6] = [
    "Statistic",
    "Before",
    "After",
    "% improvement",
    "Perfect pruning",
    "% at best",
];
const DETECTOR_COLUMNS: &[&str] = &[
    "Detector added",
    "Expanded",
    "Pruned by it",
    "% saved by it",
    "% saved in all",
    "Time (s)",
    "Result",
];

type Count = fn(&Progress) -> u64;

const COUNTS: [(&str, Count); 3] = [
    ("Expanded nodes", |run| run.counts.expanded),
    ("Generated nodes", |run| run.counts.generated),
    ("Duplicated nodes", |run| run.counts.duplicated),
];

/// A run, and its progress once it has begun.
pub struct Outcome {
    run: Run,
    progress: Option<Progress>,
}

pub fn outcomes(series: &Series, slot: &Slot) -> Vec<Outcome> {
    let report = slot.report::<Series>();
    let outcome = |(index, run): (usize, &Run)| {
        let mut progress = report.as_ref().and_then(|all| all.get(index).cloned());
        if let Some(progress) = &mut progress
            && (progress.status, slot.stage) == (Status::Running, Stage::Stopped)
        {
            progress.status = Status::Stopped;
        }
        let run = run.clone();
        Outcome { run, progress }
    };
    series.0.iter().enumerate().map(outcome).collect()
}

impl Outcome {
    pub const fn has_begun(&self) -> bool {
        self.progress.is_some()
    }

    fn value(&self, value: impl Fn(&Progress) -> Value) -> Value {
        self.progress.as_ref().map(value).unwrap_or_default()
    }

    fn count(&self, count: impl Fn(&Progress) -> u64) -> u64 {
        self.progress.as_ref().map_or(0, count)
    }

    /// The per cent of `measure` that this run saves over `base`, if both reached their end:
    /// counts that a limit cut short do not compare.
    fn saving(&self, base: &Self, measure: impl Fn(&Progress) -> Option<f64>) -> Value {
        let is_finished =
            |run: &&Progress| matches!(run.status, Status::Solved | Status::Unsolvable);
        let value = |run: &Self| measure(run.progress.as_ref().filter(is_finished)?);
        let percent = (value(base).zip(value(self))).and_then(|(whole, rest)| saving(whole, rest));
        percent.map_or(Value::Blank, |percent| {
            Value::Percent(shown_saving(percent))
        })
    }

    fn search(&self) -> Value {
        let method = self.run.config.method;
        Value::Text(match method.is_informed() {
            true => format!("{},{}", method.name(), self.run.heuristic.name()),
            false => method.name().into(),
        })
    }

    fn pruners(&self) -> Value {
        let setup = Setup {
            uses_rules: !self.run.rules.is_empty(),
            ..Setup::classic(self.run.config.detectors)
        };
        Value::Text(match self.run.prunes_perfectly {
            true => "perfect".into(),
            false => setup.pruners(),
        })
    }

    fn result(&self) -> Value {
        self.value(|progress| Value::text(&ending(progress.status)))
    }

    /// Perfect pruning has to find every dead position first, so its time tells nothing.
    fn seconds(&self) -> Value {
        match self.run.prunes_perfectly {
            true => Value::Blank,
            false => self.value(|progress| Value::Seconds(progress.seconds)),
        }
    }

    /// What each detector, and then the rules, pruned.
    fn pruned(&self) -> Vec<(AttrValue, u64)> {
        let by = |kind: Detector| {
            (
                kind.name().into(),
                self.count(|run| run.counts.pruned(kind)),
            )
        };
        let by_rules = (!self.run.rules.is_empty())
            .then(|| (RULES.into(), self.count(|run| run.counts.pruned_by_rules)));
        self.run
            .config
            .detectors
            .iter()
            .map(by)
            .chain(by_rules)
            .collect()
    }

    fn proof(&self) -> Value {
        self.value(|progress| match (&progress.solution, progress.optimal) {
            (Some(_), Some(Goal::Moves)) => Value::text(&"proved"),
            (Some(_), _) => Value::text(&"not proved"),
            (None, _) => Value::Blank,
        })
    }
}

/// What `after` saves over `before`, as a sentence, once both have reached their end.
pub fn finding(before: &Outcome, after: &Outcome) -> Html {
    let expanded = |progress: &Progress| progress.counts.expanded;
    let Value::Percent(percent) = after.saving(before, |it| Some(expanded(it) as f64)) else {
        return Html::default();
    };
    let (old, new) = (before.count(expanded), after.count(expanded));
    let amount = match percent.abs() {
        ..1.0 => "Slightly".into(),
        99.0.. if new < old => "Over 99%".into(),
        percent => format!("{}%", text::number(percent.round() as u64)),
    };
    let counts = format!(
        " expanded: from {} to {}.",
        text::number(old),
        text::number(new)
    );
    let (lead, rest) = match new.cmp(&old) {
        Ordering::Less => (format!("{amount} fewer nodes"), counts),
        Ordering::Greater => (format!("{amount} more nodes"), counts),
        Ordering::Equal => (
            "No difference".into(),
            format!(": both expand {}.", text::count(old as usize, "node")),
        ),
    };
    html! { <p class="finding" data-testid="finding"><strong>{lead}</strong>{rest}</p> }
}

/// The table and the chart of a run before, a run after, and perhaps one with perfect pruning.
pub fn pair(level: &str, runs: &[Outcome]) -> (Table, Html) {
    type Measure<'a> = &'a dyn Fn(&Progress) -> Option<f64>;
    let row = |name: &str, cell: &dyn Fn(&Outcome) -> Value, measure: Measure| {
        let mut cells = vec![cell(&runs[0])];
        for run in &runs[1..] {
            let value = cell(run);
            let saving = (value != Value::Blank).then(|| run.saving(&runs[0], measure));
            cells.extend([value, saving.unwrap_or_default()]);
        }
        (name.to_owned(), cells)
    };
    let mut rows = vec![
        row("Search", &Outcome::search, &|_| None),
        row("Detectors", &Outcome::pruners, &|_| None),
        row("Result", &Outcome::result, &|_| None),
    ];
    for (name, count) in COUNTS {
        let cell = |run: &Outcome| run.value(|progress| Value::Count(count(progress)));
        rows.push(row(name, &cell, &|progress| Some(count(progress) as f64)));
    }
    let length = |progress: &Progress| Some(Value::Count(progress.solution.as_ref()?.len() as u64));
    let measurable = |progress: &Progress| Some(progress.seconds).filter(|&it| it >= LEAST_SECONDS);
    rows.extend([
        row(
            "Solution length",
            &|run| run.value(|it| length(it).unwrap_or_default()),
            &|_| None,
        ),
        row("Fewest moves", &Outcome::proof, &|_| None),
        row("Time (s)", &Outcome::seconds, &measurable),
    ]);
    let table = Table {
        level: level.into(),
        columns: &PAIR_COLUMNS[..2 * runs.len()],
        rows,
    };

    let bars = COUNTS.map(|(name, count)| {
        let sides = ["Before", "After", "Perfect"].into_iter().zip(runs);
        let rows: Vec<_> = sides
            .filter(|(_, run)| run.has_begun())
            .map(|(side, run)| (side.into(), run.count(count)))
            .collect();
        html! { <div class="pair"><h4>{name}</h4><Bars {rows} /></div> }
    });
    let rows = runs[1].pruned();
    let chart = html! {
        <div class="stack" data-testid="chart">
            {for bars}
            if runs[1].has_begun() && !rows.is_empty() {
                <div class="tone-bad"><h4>{"Pruned after, by detector"}</h4><Bars {rows} testid="pruned" /></div>
            }
        </div>
    };
    (table, chart)
}

/// The table and the chart of runs that each have one more detector.
pub fn detector_by_detector(level: &str, runs: &[Outcome]) -> (Table, Html) {
    let expanded = |progress: &Progress| progress.counts.expanded;
    let name = |run: &Outcome| run.pruned().pop().map_or("none".into(), |(name, _)| name);
    let row = |(index, run): (usize, &Outcome)| {
        let saving = |base: &Outcome| match index {
            0 => Value::Blank,
            _ => run.saving(base, |progress| Some(expanded(progress) as f64)),
        };
        let pruned = run.pruned().pop().map(|(_, count)| Value::Count(count));
        let values = [
            run.value(|progress| Value::Count(expanded(progress))),
            run.value(|_| pruned.clone().unwrap_or_default()),
            saving(&runs[index.saturating_sub(1)]),
            saving(&runs[0]),
            run.seconds(),
            run.result(),
        ];
        (name(run).to_string(), values.into())
    };
    let table = Table {
        level: level.into(),
        columns: DETECTOR_COLUMNS,
        rows: runs.iter().enumerate().map(row).collect(),
    };
    let rows: Vec<_> = runs
        .iter()
        .filter(|run| run.has_begun())
        .map(|run| (name(run), run.count(expanded)))
        .collect();
    let chart = html! { <div data-testid="chart"><h4>{"Expanded nodes"}</h4><Bars {rows} /></div> };
    (table, chart)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pages::lab::experiment::{Experiment, maps};

    fn time_row(seconds: [f64; 2]) -> Vec<Value> {
        let experiment = Experiment::new(maps().next().unwrap(), 64);
        let runs = seconds.map(|seconds| Outcome {
            run: experiment.unasked(experiment.setups[0]),
            progress: Some(Progress {
                status: Status::Solved,
                seconds,
                ..Progress::default()
            }),
        });
        pair("", &runs).0.rows.pop().unwrap().1
    }

    #[test]
    fn a_time_too_short_for_the_clock_gives_no_percentage() {
        assert_eq!(time_row([0.5, 0.125])[2], Value::Percent(75.0));
        for seconds in [[0.0003, 0.0], [0.5, 0.0], [0.001, 0.002]] {
            assert_eq!(time_row(seconds)[2], Value::Blank);
        }
    }
}
