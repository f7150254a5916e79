//! A solution on paper: a small numbered board for each trip, with its arrow.

use std::rc::Rc;

use sokoscope_core::itinerary::Trip;
use sokoscope_core::level::{Level, Moves};
use yew::prelude::*;

use crate::board::{Board, Mark};
use crate::browser::{copy, window};
use crate::components::{Button, Dialog, Select};
use crate::game::{Action, Game};
use crate::route::Route;
use crate::text;

/// A longer solution comes in parts of about this many boxes on all boards together.
const MOST_BOXES: usize = 5000;
/// The least and the most trips in a part.
const TRIPS_A_PART: (usize, usize) = (4, 200);

#[derive(PartialEq, Properties)]
pub struct SheetProps {
    /// Its line is a solution.
    pub game: Game,
    pub title: AttrValue,
    #[prop_or_default]
    pub author: Option<AttrValue>,
}

/// It is all that the page prints while it is drawn.
#[component]
pub fn Sheet(
    SheetProps {
        game,
        title,
        author,
    }: &SheetProps,
) -> Html {
    let (level, line) = (&game.level, &game.line);
    let (trips, chapters) = (&line.itinerary.trips, &line.itinerary.chapters);
    let size = (MOST_BOXES / level.start().boxes().len()).clamp(TRIPS_A_PART.0, TRIPS_A_PART.1);
    let chosen = use_state(|| 0);
    let part = (*chosen).min(trips.len().saturating_sub(1) / size);
    let shown = part * size..trips.len().min((part + 1) * size);

    let mut position = level.start().clone();
    let before = trips.get(shown.start).map_or(0, |trip| trip.moves.start);
    (line.moves.as_slice()[..before].iter()).for_each(|&step| position.apply(step));
    let figure = |trip: &Trip| {
        let xsb = level.xsb(&position);
        position = trip.after(&position);
        let opened = chapters.binary_search_by_key(&trip.index, |chapter| chapter.trips.start);
        html! {
            <figure data-testid="sheet-trip">
                <p class="eyebrow">{opened.ok().map(|index| &chapters[index].title)}</p>
                <Board {xsb} marks={vec![Mark::Route(trip.route.clone())]} coordinates=true
                    label={format!("Before trip {}", trip.index + 1)} testid="sheet-board" />
                <figcaption>
                    <b class="number">{trip.index + 1}</b>
                    <span><b>{text::ends(trip)}</b>{" "}{trip.sentence("it")}</span>
                </figcaption>
            </figure>
        }
    };
    let figures: Html = trips[shown].iter().map(figure).collect();

    let copy_link = {
        let (game, title, author) = (game.clone(), title.clone(), author.clone());
        move |()| {
            let route = Route::default().with("sheet", "1");
            copy(
                &game.link(route, &title, author.as_deref()).url(),
                "the link",
            );
        }
    };
    let parts = (0..trips.len()).step_by(size);
    let parts =
        parts.map(|first| format!("{}–{}", first + 1, trips.len().min(first + size)).into());
    let columns = level.width();
    html! {
        <article class="sheet" data-testid="sheet" style={format!("--columns:{columns}")}>
            <header>
                <div>
                    <h3><bdi>{title}</bdi></h3>
                    <p class="muted">
                        {author.as_ref().map(|author| html! { <><bdi>{author}</bdi>{" · "}</> })}
                        {text::size(&line.moves)}
                    </p>
                </div>
                <div class="row">
                    if trips.len() > size {
                        <Select label="Trips shown" options={parts.collect::<Vec<_>>()} selected={part}
                            onchange={move |part| chosen.set(part)} />
                    }
                    <Button label="Copy link" icon="link" testid="sheet-link" onclick={copy_link} />
                    <Button label="Print or save as PDF" icon="print" class="primary" testid="print"
                        onclick={|()| drop(window().print())} />
                </div>
            </header>
            <div class="figures" role="group" aria-label="Trips" tabindex="0">{figures}</div>
        </article>
    }
}

#[derive(PartialEq, Properties)]
pub struct SheetButtonProps {
    pub level: Rc<Level>,
    pub solution: Rc<Moves>,
    pub title: AttrValue,
}

/// A button that opens the sheet. That keeps the solution which there was at the time.
#[component]
pub fn SheetButton(props: &SheetButtonProps) -> Html {
    let shown = use_state(|| None);
    let (level, solution, show) = (props.level.clone(), props.solution.clone(), shown.setter());
    let onclick = move |()| {
        let mut game = Game::new(level.clone());
        game.apply(Action::Load(Moves::clone(&solution), 0));
        show.set(Some(game));
    };
    let show = shown.setter();
    html! {
        <>
            <Button label="Show it" class="inline" testid="open-sheet" {onclick} />
            if let Some(game) = (*shown).clone() {
                <Dialog title="Solution sheet" onclose={move |()| show.set(None)}>
                    <Sheet {game} title={&props.title} />
                </Dialog>
            }
        </>
    }
}
