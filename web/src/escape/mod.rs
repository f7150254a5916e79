//! "Try to escape": the proof that a position is dead, as something to play.

mod tour;
mod view;
mod words;

use std::rc::Rc;

use sokoscope_core::deadlock::proof::Proof;
use sokoscope_core::level::{Level, Position};
use sokoscope_worker::jobs::prove::Proving;
use yew::prelude::*;

use crate::browser::document;
use crate::components::{Button, Dialog};
use crate::route::{Page, Route};
use crate::work::{Task, Update};
use view::TourView;

pub const TITLE: &str = "Try to escape";
/// The path of the Learn page that shows the proof for a link's level.
pub const PATH: &str = "proof";

fn link(level: &Level) -> Route {
    Route::new(Page::Learn, PATH).with_level(level)
}

#[derive(PartialEq, Properties)]
pub struct EscapeProps {
    /// Its start is the position in question.
    pub level: Rc<Level>,
    /// Makes it an exercise, and hears when the reader has refuted every push.
    #[prop_or_default]
    pub on_refuted: Option<Callback<()>>,
}

/// The proof that the start of `level` is dead. The outer `None` means that the search is not over.
#[hook]
pub fn use_proof(level: Option<Rc<Level>>) -> Option<Option<Rc<Proof>>> {
    let found = use_state(|| None);
    let set = found.setter();
    use_effect_with(level.clone(), move |level| {
        let task = level.clone().map(|level| {
            Task::start(
                &Proving {
                    level: level.clone(),
                },
                move |update| match update {
                    Update::Report(proof) => set.set(Some((level.clone(), proof))),
                    Update::Failed => set.set(Some((level.clone(), None))),
                    Update::Done => {}
                },
            )
        });
        move || drop(task)
    });
    let (about, proof) = (*found).clone()?;
    (Some(about) == level).then_some(proof)
}

/// Finds the proof, and then lets the reader walk through it.
#[component]
pub fn Escape(EscapeProps { level, on_refuted }: &EscapeProps) -> Html {
    let note =
        |text| html! { <p class="callout" role="status" data-testid="proof-says">{text}</p> };
    let proof = use_proof(Some(level.clone()));
    match proof {
        Some(Some(proof)) => html! { <TourView {level} {proof} on_refuted={on_refuted.clone()} /> },
        Some(None) => note(
            "No proof was found. If this position is dead, its proof is too long to walk through.",
        ),
        None => note("Looking for a short proof…"),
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
            html! { <Dialog title={TITLE} {onclose}><Escape {level} /></Dialog> },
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
