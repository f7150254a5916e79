//! Messages to the user, which any code may raise and the shell shows.

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use crate::components::IconButton;

const CONFIRMATION_MS: u32 = 2500;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Error,
    Warning,
    Confirmation,
    Busy,
}

#[derive(Default)]
struct Shelf {
    shown: Vec<(Kind, AttrValue)>,
    /// Every warning so far. Each worker may raise the same one, and once is enough.
    warned: Vec<AttrValue>,
    fading: Option<Timeout>,
    redraw: Callback<()>,
}

thread_local! {
    static SHELF: RefCell<Shelf> = RefCell::default();
}

fn change(edit: impl FnOnce(&mut Shelf)) {
    let redraw = SHELF.with_borrow_mut(|shelf| {
        edit(shelf);
        shelf.redraw.clone()
    });
    redraw.emit(());
}

fn replace(kind: Kind, text: Option<AttrValue>) {
    change(|shelf| {
        shelf.shown.retain(|&(other, _)| other != kind);
        shelf.shown.extend(text.map(|text| (kind, text)));
    });
}

/// Says why something that the user asked for was not done, in place of the last such message.
pub fn error(text: impl Into<AttrValue>) {
    replace(Kind::Error, Some(text.into()));
}

/// Takes the error away, once the user has got past it.
pub fn clear_error() {
    replace(Kind::Error, None);
}

/// Says, once a visit, that the app is going on without something.
pub fn warn(text: impl Into<AttrValue>) {
    let text = text.into();
    change(|shelf| {
        if !shelf.warned.contains(&text) {
            shelf.warned.push(text.clone());
            shelf.shown.push((Kind::Warning, text));
        }
    });
}

/// Says that something is under way, until it is withdrawn.
pub fn busy(text: &'static str) {
    replace(Kind::Busy, Some(text.into()));
}

/// Takes away the messages with this `start`, which are no longer true. They may be raised again.
pub fn withdraw(start: &str) {
    change(|shelf| {
        shelf.shown.retain(|(_, other)| !other.starts_with(start));
        shelf.warned.retain(|other| !other.starts_with(start));
    });
}

/// Says for a moment that something was done.
pub fn confirm(text: impl Into<AttrValue>) {
    replace(Kind::Confirmation, Some(text.into()));
    let fading = Timeout::new(CONFIRMATION_MS, || replace(Kind::Confirmation, None));
    SHELF.with_borrow_mut(|shelf| shelf.fading = Some(fading));
}

/// Errors and warnings take room of their own, so that they cover nothing.
#[component]
pub fn Notices() -> Html {
    let update = use_force_update();
    let shown = SHELF.with_borrow_mut(|shelf| {
        shelf.redraw = Callback::from(move |()| update.force_update());
        shelf.shown.clone()
    });
    let notices = shown.into_iter().map(|(kind, text)| {
        let name = ["error", "warning", "confirmation", "busy"][kind as usize];
        let own = text.clone();
        let onclick = move |()| change(|shelf| shelf.shown.retain(|(_, other)| *other != own));
        html! {
            <div key={text.as_str()} class={classes!("notice", name)}>
                <p data-testid={name} role={(kind == Kind::Error).then_some("alert")}>{&text}</p>
                <IconButton icon="close" label="Dismiss" {onclick} />
            </div>
        }
    });
    html! { <div class="notices" aria-live="polite">{for notices}</div> }
}
