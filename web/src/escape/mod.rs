//! "Try to escape": why a position is dead, as something to watch and to play against.

mod solvable;
#[cfg(test)]
mod tests;
mod tour;
mod view;
mod words;

use std::rc::Rc;

use sokoscope_core::level::{Level, Position};
use sokoscope_worker::jobs::prove::{Proved, Proving, SECONDS};
use yew::prelude::*;

use crate::board::Board;
use crate::browser::document;
use crate::components::{Button, Dialog};
use crate::route::{Page, Route};
use crate::work::{Task, Update};
use solvable::Solvable;
use view::TourView;

pub const TITLE: &str = "Try to escape";
/// The path of the Learn page that shows the proof for a link's level.
pub const PATH: &str = "proof";

fn link(level: &Level) -> Route {
    Route::new(Page::Learn, PATH).with_level(level)
}

fn embed_code(level: &Level) -> String {
    let route = Route::new(Page::Learn, PATH)
        .with("embed", "1")
        .with_level(level);
    route.iframe("Why this Sokoban position is dead")
}

#[derive(PartialEq, Properties)]
pub struct EscapeProps {
    /// Its start is the position in question.
    pub level: Rc<Level>,
    /// Whether that has been proved already.
    #[prop_or_default]
    pub is_dead: bool,
    /// Makes it an exercise, and hears when the reader has refuted every push.
    #[prop_or_default]
    pub on_refuted: Option<Callback<()>>,
}

/// Finds out why the position is dead, and then lets the reader go through it.
#[component]
pub fn Escape(props: &EscapeProps) -> Html {
    let level = &props.level;
    // No report at all means that the worker has failed.
    let found = use_state(|| None::<(Rc<Level>, Option<Proved>)>);
    let set = found.setter();
    let job = Proving {
        level: level.clone(),
        is_dead: props.is_dead,
    };
    use_effect_with(job, move |job| {
        let level = job.level.clone();
        let task = Task::start(job, move |update| match update {
            Update::Report(proved) => set.set(Some((level.clone(), Some(proved)))),
            Update::Failed => set.set(Some((level.clone(), None))),
            Update::Done => {}
        });
        move || drop(task)
    });
    let note = match found.as_ref().filter(|(about, _)| about == level) {
        Some((_, Some(Proved::Dead(told)))) => {
            return html! { <TourView {level} {told} on_refuted={props.on_refuted.clone()} /> };
        }
        Some((_, Some(Proved::Solvable(solution)))) => {
            return html! { <Solvable {level} {solution} /> };
        }
        Some((_, Some(Proved::Unknown))) => {
            format!("Not known. In {SECONDS} s the search found neither a solution nor a deadlock.")
        }
        Some((_, None)) => "The search could not run.".into(),
        None => "Looking for the reason…".into(),
    };
    html! {
        <div class="escape">
            <Board xsb={level.xsb(level.start())} testid="proof-subject" />
            <p class="callout" role="status" data-testid="proof-says">{note}</p>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct EscapeButtonProps {
    pub level: Rc<Level>,
    /// A position that is known to be dead.
    pub position: Position,
}

/// Opens the proof over the page, so that the game under it stays as it is.
#[component]
pub fn EscapeButton(EscapeButtonProps { level, position }: &EscapeButtonProps) -> Html {
    let opened = use_state(|| None::<Rc<Level>>);
    let open = {
        let (level, position, opened) = (level.clone(), position.clone(), opened.setter());
        move |()| opened.set(level.with_position(&position).ok().map(Rc::new))
    };
    let close = opened.setter();
    // The button stands in live regions, which would read out every change of a dialog inside them.
    let dialog = opened.as_ref().zip(document().body()).map(|(level, body)| {
        let onclose = move |()| close.set(None);
        create_portal(
            html! { <Dialog title={TITLE} {onclose}><Escape {level} is_dead=true /></Dialog> },
            body.into(),
        )
    });
    html! {
        <>
            <Button label={TITLE} class="escape-button" testid="escape" onclick={open} />
            <>{for dialog}</>
        </>
    }
}
