//! Where on the board classic search prunes.

use sokoscope_core::deadlock::Detector;
use sokoscope_core::solve::{Goal, Method, Status};
use sokoscope_worker::jobs::probe::{Heating, Spot};
use sokoscope_worker::jobs::solve::Config;
use yew::prelude::*;

use super::{Bench, ending};
use crate::board::{Board, Mark};
use crate::components::{Bars, Select};
use crate::text;
use crate::work::use_job;

/// The search starts by itself, so it gets less than a run that the user starts.
const SECONDS: u32 = 10;
const MEGABYTES: u32 = 256;

pub(super) fn view(bench: &Bench) -> Html {
    let setup = &bench.setup;
    let config = bench.config(Goal::Moves, Method::Classic, setup.detectors);
    let config = Config {
        seconds: SECONDS,
        megabytes: config.megabytes.min(MEGABYTES),
        ..config
    };
    let names = ["every detector"]
        .into_iter()
        .chain(Detector::ALL.iter().map(|detector| detector.name()));
    let options: Vec<AttrValue> = names.map(AttrValue::from).collect();
    let selected = setup.only.map_or(0, |detector| detector as usize + 1);
    let onchange = bench.on(|setup, place: usize| {
        setup.only = place.checked_sub(1).map(|place| Detector::ALL[place])
    });
    html! {
        <section class="panel">
            <div class="row fields">
                {bench.detectors()}
                <Select label="Show the pruning of" {options} {selected} {onchange} />
            </div>
            <Map job={Heating { level: bench.subject.level.clone(), config }} only={setup.only} />
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct MapProps {
    job: Heating,
    only: Option<Detector>,
}

#[component]
fn Map(MapProps { job, only }: &MapProps) -> Html {
    let map = use_job(Some(job.clone()));
    let count = |Spot(cell, counts): &Spot| {
        (
            *cell,
            only.map_or(counts.iter().sum(), |detector| counts[detector as usize]),
        )
    };
    let spots: Vec<_> = map
        .iter()
        .flat_map(|map| &map.spots)
        .map(count)
        .filter(|spot| spot.1 > 0)
        .collect();
    let hottest = spots.iter().copied().max_by_key(|spot| spot.1);
    let most = hottest.map_or(1, |spot| spot.1) as f32;
    let marks: Vec<Mark> = spots
        .iter()
        .flat_map(|&(cell, count)| {
            [
                Mark::Heat(cell, count as f32 / most),
                Mark::Label(cell, text::short(count as f64).into()),
            ]
        })
        .collect();

    let status = map.as_ref().map_or(Status::Running, |map| map.status);
    let counts = map.as_ref().map(|map| map.counts).unwrap_or_default();
    let total: u64 = spots.iter().map(|spot| spot.1).sum();
    let mut summary = format!(
        "{} pruned in {} expanded nodes ({}).",
        text::number(total),
        text::number(counts.expanded),
        ending(status)
    );
    if let Some((cell, count)) = hottest {
        summary += &format!(
            " The most, {}, in row {}, column {}.",
            text::number(count),
            cell.row + 1,
            cell.column + 1
        );
    }
    let pruned = |detector: Detector| (detector.name().into(), counts.pruned(detector));
    html! {
        <>
            <Board xsb={job.level.xsb(job.level.start())} {marks} label="Heat map" />
            <p data-testid="lab-status" data-status={status.name()} aria-live={if status == Status::Running { "off" } else { "polite" }}>{summary}</p>
            <div class="tone-bad"><Bars rows={job.config.detectors.iter().map(pruned).collect::<Vec<_>>()} testid="pruned" /></div>
        </>
    }
}
