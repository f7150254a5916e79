//! Keeps the reader's place in a page for Back and for a reload.
//!
//! The browser's own attempt comes before the lesson and its verdicts do, and so finds a page that
//! is too short. This notes a landmark instead, and holds it still while the page fills in.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;

use crate::browser::{
    document, has_dialog, history_note, set_history_note, use_window_event, window,
};
use crate::route::{Page, Route};

const LANDMARKS: &str =
    "main :is(h1, .prose > *, .prose a, .exhibit, .lessons a, .marks a, footer a)";
/// Any of these means that the reader has taken over.
const INPUTS: [&str; 3] = ["wheel", "pointerdown", "keydown"];

fn landmarks() -> impl Iterator<Item = Element> {
    let all = document().query_selector_all(LANDMARKS).ok();
    (0..).map_while(move |index| Some(all.as_ref()?.get(index)?.unchecked_into()))
}

fn top(element: &Element) -> i32 {
    element.get_bounding_client_rect().top() as i32
}

/// Notes the link that `event` follows, or else the first landmark in view.
fn note(event: &Event) {
    let target = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok());
    let link = target.and_then(|target| target.closest("a").ok()?);
    if has_dialog() || event.type_() == "click" && link.is_none() {
        return;
    }
    let followed = landmarks()
        .enumerate()
        .find(|(_, it)| Some(it) == link.as_ref());
    let place = followed.or_else(|| landmarks().enumerate().find(|(_, it)| top(it) >= 0));
    let place = place.or_else(|| landmarks().enumerate().last());
    set_history_note(
        place
            .map(|(index, it)| format!("{index} {}", top(&it)))
            .as_deref(),
    );
}

fn noted() -> Option<(usize, i32)> {
    let note = history_note()?;
    let (index, top) = note.split_once(' ')?;
    Some((index.parse().ok()?, top.parse().ok()?))
}

/// Puts the landmark back whenever the page changes size, until the returned value is dropped or
/// the reader does something.
fn hold((index, wanted): (usize, i32)) -> Option<impl FnOnce()> {
    let restore = Closure::<dyn Fn()>::new(move || {
        if let Some(landmark) = landmarks().nth(index) {
            // The keyboard goes on from the link that was followed. Nothing else takes the focus.
            if landmark.matches("a") == Ok(true) {
                _ = landmark.unchecked_ref::<HtmlElement>().focus();
            }
            window().scroll_by_with_x_and_y(0.0, f64::from(top(&landmark) - wanted));
        }
    });
    let observer = ResizeObserver::new(restore.as_ref().unchecked_ref()).ok()?;
    observer.observe(&document().query_selector("main").ok()??);
    let listeners = INPUTS.map(|input| {
        let observer = observer.clone();
        EventListener::once(&window(), input, move |_| observer.disconnect())
    });
    Some(move || {
        observer.disconnect();
        drop((restore, listeners));
    })
}

/// When `path` changes, goes to the place that was noted there, or else to the top. A page that
/// has another use for the history's note passes false for `is_kept`.
#[hook]
pub fn use_place(path: &str, is_kept: bool) {
    let shown = path.to_owned();
    let on_leave = Callback::from(move |event| {
        // A scroll may end after a link has changed the address, and before its page is drawn.
        let route = Route::current();
        if is_kept && route.page == Page::Learn && route.path == shown {
            note(&event);
        }
    });
    use_window_event("click", on_leave.clone());
    use_window_event("scrollend", on_leave.clone());
    use_window_event("beforeunload", on_leave);
    let has_moved = use_mut_ref(|| false);
    use_effect_with(path.to_owned(), move |_| {
        let (release, has_moved) = (noted().and_then(hold), has_moved.replace(true));
        if release.is_none() {
            // A new page is read from the top, by a screen reader too.
            window().scroll_to_with_x_and_y(0.0, 0.0);
            if has_moved && let Ok(Some(heading)) = document().query_selector("h1") {
                _ = heading.unchecked_into::<HtmlElement>().focus();
            }
        }
        move || _ = release.map(|release| release())
    });
}
