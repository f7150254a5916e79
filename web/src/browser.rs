//! The few things that pages ask of the browser directly.

use std::cell::Cell;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Document, Element, Event, HtmlElement, HtmlInputElement, KeyboardEvent, Window};
use yew::prelude::*;

use crate::notice;

pub fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// The `html` element, whose attributes and variables reach every style.
pub fn root() -> HtmlElement {
    document()
        .document_element()
        .unwrap_throw()
        .unchecked_into()
}

pub fn matches_media(query: &str) -> bool {
    matches!(window().match_media(query), Ok(Some(list)) if list.matches())
}

pub fn prefers_stillness() -> bool {
    matches_media("(prefers-reduced-motion: reduce)")
}

/// Hands the arrow keys to the board, and on a phone brings it into view.
pub fn focus_board() {
    if let Ok(Some(board)) = document().query_selector(".board") {
        // The browser would leave a board where it is if only its edge shows.
        if board.get_bounding_client_rect().top() < 0.0 {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        _ = board.unchecked_into::<HtmlElement>().focus();
    }
}

/// Whether the page has anything that `selector` matches.
pub fn shows(selector: &str) -> bool {
    matches!(document().query_selector(selector), Ok(Some(_)))
}

pub fn has_dialog() -> bool {
    shows("dialog[open]")
}

/// Presses the button with this test id, which another part of the page has drawn.
pub fn press(testid: &str) {
    if let Ok(Some(button)) = document().query_selector(&format!("[data-testid={testid}]")) {
        button.unchecked_into::<HtmlElement>().click();
    }
}

/// Presses Solve, once the level that has just been opened is drawn.
pub fn press_solve() {
    Timeout::new(0, || press("solve")).forget();
}

/// Scrolls `list`, and never the page, until the element with `aria-current` shows in it.
pub fn reveal_current(list: &NodeRef) {
    let Some(list) = list.cast::<Element>() else {
        return;
    };
    let Ok(Some(current)) = list.query_selector("[aria-current]") else {
        return list.set_scroll_top(0);
    };
    let current: HtmlElement = current.unchecked_into();
    let (top, room) = (
        current.offset_top(),
        list.client_height() - current.offset_height(),
    );
    // What comes next should show too.
    if !(room / 8..=room * 2 / 3).contains(&(top - list.scroll_top())) {
        list.set_scroll_top(top - room / 3);
    }
}

pub fn local_storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

/// What the page has noted on this entry of the browser's history. A reload and Back find it again,
/// and a link to the same address does not.
pub fn history_note() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

pub fn set_history_note(note: Option<&str>) {
    // Safari limits how often a page may do this.
    if history_note().as_deref() != note {
        _ = (window().history()).and_then(|history| history.replace_state(&note.into(), ""));
    }
}

/// Eight hexadecimal digits that no other tab is likely to have.
pub fn random_id() -> String {
    format!(
        "{:08x}",
        (js_sys::Math::random() * f64::from(u32::MAX)) as u32
    )
}

/// Whether the page is inside another.
pub fn is_framed() -> bool {
    matches!(window().top(), Ok(Some(top)) if top != window())
}

/// The address of a file from `static/`.
pub fn asset_url(path: &str) -> String {
    thread_local! {
        // Read once: a render that is under way when the page is left sees the next document.
        static RELEASE: String = root().get_attribute("data-release").unwrap_or_else(|| ".".into());
    }
    RELEASE.with(|release| format!("{release}/{path}"))
}

/// The text of the input, select or text area that `event` came from.
pub fn value_of(event: &Event) -> String {
    // All three have a `value`, and the binding only reads that property.
    let input = event.target().unwrap_throw();
    input.unchecked_into::<HtmlInputElement>().value()
}

/// Whether `event` came from inside something that `selector` matches.
pub fn came_from(event: &Event, selector: &str) -> bool {
    let element = event.target().and_then(|target| target.dyn_into().ok());
    element.is_some_and(|element: Element| matches!(element.closest(selector), Ok(Some(_))))
}

/// Puts `text` on the clipboard, and says how that went. `what` is its name, as in "the link".
pub fn copy(text: &str, what: &'static str) {
    let clipboard = window().navigator().clipboard();
    // There is no clipboard on plain HTTP.
    let written = (!clipboard.is_undefined()).then(|| clipboard.write_text(text));
    let text = text.to_owned();
    spawn_local(async move {
        match written {
            Some(written) if JsFuture::from(written.clone()).await.is_ok() => {
                notice::confirm(format!("Copied {what}."));
            }
            _ => drop(window().prompt_with_message_and_default(&format!("Copy {what}:"), &text)),
        }
    });
}

/// Calls the latest `handler` on each `event` that reaches the window.
#[hook]
pub fn use_window_event(event: &'static str, handler: Callback<Event>) {
    let latest = use_mut_ref(Callback::noop);
    *latest.borrow_mut() = handler;
    use_effect_with((), move |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&window(), event, options, move |event| {
            let handler = latest.borrow().clone();
            handler.emit(event.clone());
        });
        move || drop(listener)
    });
}

/// Offers `handler` each key that no control has a use for. It returns whether it took the key.
///
/// A text field has a use for every key. Any other control keeps its own keys only for someone who
/// goes from control to control with Tab: a click leaves the focus behind by accident. An open
/// dialog has every key, even if the focus has dropped out of it.
#[hook]
pub fn use_shortcuts(handler: Callback<KeyboardEvent, bool>) {
    thread_local! {
        static IS_POINTING: Cell<bool> = const { Cell::new(false) };
    }
    const TYPED_IN: &str = "input:not([type=range], [type=checkbox], [type=file]), textarea";
    use_window_event("pointerdown", (|_| IS_POINTING.set(true)).into());
    let handler = move |event: Event| {
        let Ok(event) = event.dyn_into::<KeyboardEvent>() else {
            return;
        };
        let owners = match event.key().as_str() {
            "Tab" => return IS_POINTING.set(false),
            "Enter" => "input, textarea, select, button, summary, a",
            _ if IS_POINTING.get() => TYPED_IN,
            " " => "input:not([type=range]), textarea, select, button, summary",
            "ArrowLeft" | "ArrowRight" | "ArrowUp" | "ArrowDown" | "Home" | "End" => {
                "input:not([type=checkbox], [type=file]), textarea, select"
            }
            _ => TYPED_IN,
        };
        let is_taken = event.default_prevented() || event.alt_key() || came_from(&event, owners);
        if !is_taken && !has_dialog() && handler.emit(event.clone()) {
            event.prevent_default();
        }
    };
    use_window_event("keydown", handler.into());
}

/// A reference for an element. If drawing removes or disables the control in it that has the focus,
/// that goes to the first thing in it that one of `selectors` matches, trying them in turn.
#[hook]
pub fn use_kept_focus(selectors: &'static [&'static str]) -> NodeRef {
    let node = use_node_ref();
    let focused = document().active_element();
    let frame = node
        .cast::<Element>()
        .filter(|frame| frame.contains(focused.as_deref()));
    use_effect(move || {
        let frame = frame.filter(|_| focused.is_some_and(|focused| is_gone(&focused)));
        let next = frame.and_then(|frame| {
            selectors
                .iter()
                .find_map(|selector| frame.query_selector(selector).ok()?)
        });
        drop(next.map(|next| next.unchecked_into::<HtmlElement>().focus()));
    });
    node
}

fn is_gone(control: &Element) -> bool {
    !control.is_connected() || matches!(control.closest(":disabled, [hidden]"), Ok(Some(_)))
}

/// The text of a file from `static/`.
pub async fn fetch_text(path: &str) -> Option<String> {
    /// The texts are small, so this is a network that hangs, and not one that is slow.
    const PATIENCE_MS: u32 = 15_000;
    let options = web_sys::RequestInit::new();
    options.set_signal(Some(&web_sys::AbortSignal::timeout_with_u32(PATIENCE_MS)));
    let request = window().fetch_with_str_and_init(&asset_url(path), &options);
    let response: web_sys::Response = JsFuture::from(request).await.ok()?.unchecked_into();
    let text = response.ok().then(|| response.text())?.ok()?;
    JsFuture::from(text).await.ok()?.as_string()
}

/// Hands `bytes` to the user as a file.
pub fn download(name: &str, bytes: &[u8]) {
    /// How long the browser has to start reading them.
    const GRACE_MS: u32 = 60_000;
    let start = || -> Result<(), wasm_bindgen::JsValue> {
        let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
        let kind = web_sys::BlobPropertyBag::new();
        kind.set_type("application/octet-stream");
        let blob = web_sys::Blob::new_with_u8_array_sequence_and_options(&parts, &kind)?;
        let url = web_sys::Url::create_object_url_with_blob(&blob)?;
        let link: web_sys::HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        Timeout::new(GRACE_MS, move || {
            drop(web_sys::Url::revoke_object_url(&url))
        })
        .forget();
        Ok(())
    };
    if start().is_err() {
        notice::error("The browser would not save the file.");
    }
}
