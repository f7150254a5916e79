//! The list of a solution's trips, in chapters.

use std::rc::Rc;

use sokoscope_core::itinerary::{Purpose, Trip};
use sokoscope_core::optimize::Prefer;
use web_sys::Element;
use yew::prelude::*;

use super::Desk;
use super::state::Order;
use crate::browser::{focus_board, reveal_current};
use crate::components::Button;
use crate::game::{Action, Line};
use crate::text;

/// A longer list shows three blocks of this many chapters, around the current one.
const BLOCK: usize = 12;

pub fn view(desk: &Desk) -> Html {
    let game = desk.game();
    let shorten = |testid, prefer: Prefer| {
        let title = format!("Look for a solution with fewer {}", prefer.name());
        html! {
            <Button label={prefer.name()} {title} {testid} class="quiet" disabled={desk.state.running().is_some()}
                onclick={desk.starts(Order::Optimize(prefer))} />
        }
    };
    let current = game.trip().map(|trip| trip.index);
    let seek = desk.plays(Action::Seek);
    let onclick = move |event: MouseEvent| {
        let row = event.target_unchecked_into::<Element>().closest("button");
        let step = row
            .ok()
            .flatten()
            .and_then(|row| row.get_attribute("value"));
        if let Some(Ok(step)) = step.map(|step| step.parse()) {
            seek.emit(step);
            focus_board();
        }
    };
    html! {
        <>
            <div class="rows" {onclick}><List line={game.line.clone()} {current} /></div>
            <div class="row tools">
                <div class="row" role="group" aria-label="Optimise">
                    <span class="muted">{"Look for fewer"}</span>
                    {shorten("optimize-trips", Prefer::Trips)}
                    {shorten("optimize", Prefer::Pushes)}
                    {shorten("optimize-moves", Prefer::Moves)}
                </div>
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ListProps {
    line: Rc<Line>,
    /// The trip that is under way or comes next. There is none at the end.
    current: Option<usize>,
}

/// Each button's value is the step that it leads to.
#[component]
fn List(ListProps { line, current }: &ListProps) -> Html {
    let list = use_node_ref();
    use_effect_with((list.clone(), line.clone(), *current), |(list, ..)| {
        reveal_current(list);
    });
    let (trips, chapters) = (&line.itinerary.trips, &line.itinerary.chapters);
    let made = current.unwrap_or(trips.len());
    let open = chapters.partition_point(|chapter| chapter.trips.end <= made);
    let first =
        ((open / BLOCK).saturating_sub(1) * BLOCK).min(chapters.len().saturating_sub(3 * BLOCK));
    let shown = &chapters[first..chapters.len().min(first + 3 * BLOCK)];
    let (start, end) = (shown[0].trips.start, shown[shown.len() - 1].trips.end);
    let more = |count: usize, which: &str, trip: usize| {
        html! {
            if count > 0 {
                <button type="button" class="quiet more" value={trips[trip].moves.start.to_string()}>
                    {text::count(count, &format!("{which} trip"))}
                </button>
            }
        }
    };
    // One stop for the Tab key is enough, since N and P go through the trips.
    let stop = made.min(trips.len() - 1);
    let row = |trip: &Trip| {
        let is_pack = trip.purpose == Purpose::Pack;
        let href = if is_pack {
            "#sprite-packed"
        } else {
            "#sprite-box"
        };
        html! {
            <li>
                <button type="button" class={classes!("trip", (trip.index < made).then_some("made"))}
                    data-testid="trip" value={trip.moves.start.to_string()}
                    tabindex={(trip.index != stop).then_some("-1")} aria-current={(trip.index == made).then_some("step")}>
                    <span class="number">{trip.index + 1}</span>
                    <svg viewBox="0 0 1 1" aria-hidden="true"><use {href} /></svg>
                    <span><b>{text::ends(trip)}</b>{" "}{trip.sentence("it")}</span>
                </button>
            </li>
        }
    };
    let chapters = shown.iter().map(|chapter| {
        html! {
            <section key={chapter.trips.start}>
                <h2 data-testid="chapter">{&chapter.title}</h2>
                <ol>{for trips[chapter.trips.clone()].iter().map(row)}</ol>
            </section>
        }
    });
    html! {
        <div class="trips" ref={list}>
            {more(start, "earlier", start.saturating_sub(1))}
            <>{for chapters}</>
            {more(trips.len() - end, "later", end)}
            <button type="button" class="trip end" value={line.moves.len().to_string()} tabindex="-1"
                aria-current={current.is_none().then_some("step")}>{"Solved"}</button>
        </div>
    }
}
