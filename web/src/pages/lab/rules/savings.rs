//! What the drawn rules save a search, and what they still miss.

use sokoscope_core::solve::Status;
use sokoscope_teaching::{Miss, Missed};
use sokoscope_worker::jobs::probe::Missing;
use yew::prelude::*;

use super::super::experiment::BEFORE;
use super::super::results::{self, outcomes};
use super::super::setup::Controls;
use super::super::slot::{Place, Stage};
use super::super::state::Event;
use super::super::table::exports;
use super::super::{Bench, ending};
use crate::board::{Board, Mark};
use crate::components::Checkbox;
use crate::text;

/// `is_doubtful` is whether some rule is known not to be proved sound.
pub(super) fn view(bench: &Bench, is_doubtful: bool) -> Html {
    let (experiment, slot) = (&bench.experiment, bench.state.slot(Place::Savings));
    let runs = outcomes(&experiment.savings(), slot);
    let (table, _) = results::pair(&experiment.subject.title, &runs);
    let (status, onchange) = (slot.stage.name(), bench.on(Event::ShowMisses));
    html! {
        <>
            <section class="panel" aria-label="What the rules save" data-testid="lab-status" data-status={status}>
                <h2>{"What the rules save"}</h2>
                {Controls::textbook(bench, BEFORE).folded(false)}
                {results::finding(&runs[0], &runs[1])}
                {table.view()}
                <p class="muted small">
                    {"After is the same search with your rules added. Perfect pruning drops every dead position, \
                      so no sound rule can save more. It needs a level small enough to search completely."}
                </p>
                <p class="callout tone-warning" hidden={!is_doubtful}>
                    {"Not every rule is proved sound, so the search may lose the shortest solution, or all of them."}
                </p>
                if slot.stage == Stage::Stopped {
                    {bench.placeholder(Place::Savings, "")}
                }
                {exports(&[table], "rules")}
            </section>
            <section class="panel misses" aria-label="What the rules miss">
                <Checkbox label="Show the commonest dead position that the rules still miss" checked={experiment.shows_misses} {onchange} />
                if experiment.shows_misses {
                    {misses(bench)}
                }
            </section>
        </>
    }
}

fn misses(bench: &Bench) -> Html {
    let report = bench.state.slot(Place::Misses).report::<Missing>();
    let Some((status, Missed { total, commonest })) =
        report.as_deref().filter(|it| it.0 != Status::Running)
    else {
        return bench.placeholder(Place::Misses, "Looking for dead positions…");
    };
    let is_whole = !matches!(status, Status::OutOfTime | Status::OutOfMemory);
    let Some(Miss {
        count,
        position,
        verdict,
    }) = commonest
    else {
        let sentence = match status {
            Status::Unsolvable => "This level has no solution, so it is dead from the start.".into(),
            _ if is_whole => "None: on this level the search never pushes from a solvable position into a dead one.".into(),
            _ => format!("This level is too large to know every dead position ({}).", ending(*status)),
        };
        return html! { <p role="status" data-testid="miss">{sentence}</p> };
    };
    let tally = format!(
        "{} of the {} that took the search from a solvable position to a dead one{} looked like this. ",
        text::number(*count),
        text::count(*total as usize, "push"),
        if is_whole {
            ""
        } else {
            ", before a limit stopped it,"
        }
    );
    let why = verdict.as_ref().map_or(
        "No detector knows it: only a complete search shows that it is dead.",
        |it| &it.why,
    );
    let marks = verdict.as_ref().map(Mark::of_verdict).unwrap_or_default();
    html! {
        <div class="halves" data-testid="miss" data-kind={verdict.as_ref().map(|it| it.kind.name())}>
            <Board xsb={bench.experiment.subject.level.xsb(position)} {marks} label="The dead position" testid="missed" coordinates=true />
            <p class="callout tone-warning" role="status"><strong>{tally}</strong>{why}</p>
        </div>
    }
}
