//! Where on the board a search prunes.

use sokoscope_core::deadlock::Detector;
use sokoscope_core::level::Cell;
use sokoscope_core::solve::Status;
use sokoscope_teaching::{HeatMap, Tally};
use sokoscope_worker::jobs::probe::{Heating, Run};
use yew::prelude::*;

use super::experiment::{WATCHED, pruner_name};
use super::setup::Controls;
use super::slot::{Place, Stage};
use super::state::Event;
use super::{Bench, ending};
use crate::board::{Board, Mark};
use crate::components::{Bars, Select};
use crate::text;

/// The places in a tally.
const PLACES: std::ops::RangeInclusive<usize> = 0..=Detector::ALL.len();

fn is_on(run: &Run, place: usize) -> bool {
    (Detector::ALL.get(place)).map_or(!run.rules.is_empty(), |&it| {
        run.config.detectors.contains(it)
    })
}

#[component]
pub(super) fn Heat(bench: &Bench) -> Html {
    let (experiment, controls) = (&bench.experiment, Controls::textbook(bench, WATCHED));
    let (run, only, slot) = (
        experiment.watched(),
        experiment.only,
        bench.state.slot(Place::Heat),
    );
    let (report, empty) = (slot.report::<Heating>(), HeatMap::default());
    let (status, map) = (report.as_deref()).map_or((Status::Running, &empty), |it| (it.0, &it.1));

    let count =
        |&(cell, tally): &(Cell, Tally)| (cell, only.map_or(tally.iter().sum(), |at| tally[at]));
    let spots: Vec<_> = map
        .spots
        .iter()
        .map(count)
        .filter(|spot| spot.1 > 0)
        .collect();
    let hottest = spots.iter().copied().max_by_key(|spot| spot.1);
    let most = hottest.map_or(1, |spot| spot.1) as f32;
    let marks = spots.iter().flat_map(|&(cell, count)| {
        [
            Mark::Heat(cell, count as f32 / most),
            Mark::Tag(cell, text::short(count as f64).into()),
        ]
    });

    let mut summary = format!(
        "{} pruned in {} ({}). ",
        text::number(spots.iter().map(|spot| spot.1).sum()),
        text::count(map.counts.expanded as usize, "expanded node"),
        ending(status)
    );
    match (hottest, only) {
        (Some((cell, count)), _) => {
            summary += &format!("The most, {}, at {cell}.", text::number(count))
        }
        (None, Some(place)) if !is_on(&run, place) => summary = match Detector::ALL.get(place) {
            Some(kind) => format!(
                "The {} detector is off. Tick it under Settings to see what it prunes.",
                kind.name()
            ),
            None => {
                "No drawn rule is on. Draw one under Rules, and tick “drawn rules” under Settings."
                    .into()
            }
        },
        (None, Some(place))
            if status != Status::Running && (0..place).any(|at| is_on(&run, at)) =>
        {
            summary += "A detector is credited only with what those before it miss.";
        }
        (None, _) => {}
    }

    let names = ["every detector"]
        .into_iter()
        .chain(PLACES.map(pruner_name));
    let options: Vec<AttrValue> = names.map(AttrValue::from).collect();
    let onchange = bench.on(|place: usize| Event::Only(place.checked_sub(1)));
    let total = |place| {
        (
            pruner_name(place).into(),
            map.spots.iter().map(|it| it.1[place]).sum(),
        )
    };
    let rows: Vec<(AttrValue, u64)> = PLACES
        .filter(|&place| is_on(&run, place))
        .map(total)
        .collect();
    html! {
        <section class="panel">
            {controls.folded(true)}
            <Board xsb={run.level.xsb(run.level.start())} marks={marks.collect::<Vec<_>>()} label="Heat map" coordinates=true />
            if slot.stage == Stage::Stopped {
                {bench.placeholder(Place::Heat, "")}
            } else {
                <p data-testid="lab-status" data-status={status.name()} aria-live={if status == Status::Running { "off" } else { "polite" }}>{summary}</p>
            }
            <div class="row fields">
                <Select label="Show the pruning of" {options} selected={only.map_or(0, |place| place + 1)} {onchange} />
            </div>
            <div class="tone-bad"><Bars {rows} testid="pruned" /></div>
        </section>
    }
}
