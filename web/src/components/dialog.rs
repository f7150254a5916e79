//! Modal dialogs, which Back closes.
//!
//! A dialog adds an entry to the browser's history, at the address that it was opened on. Closing
//! it in another way leaves that entry, since going back takes time and would undo whatever the
//! dialog had led to meanwhile. The next dialog uses it again, and Back passes over it.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use super::IconButton;
use crate::browser::{document, has_dialog, is_framed, use_window_event, window};

thread_local! {
    /// The address of the entry that a dialog has added, while that is the current one.
    static ADDED: RefCell<Option<String>> = const { RefCell::new(None) };
}

fn address() -> Option<String> {
    window().location().href().ok()
}

fn add_entry() {
    // A frame shares its history with the page around it.
    if !is_framed() && ADDED.replace(address()) != address() {
        _ = (window().history()).and_then(|history| history.push_state(&history.state()?, ""));
    }
}

/// For the shell: takes Back past the entry of a dialog that is closed already.
#[hook]
pub fn use_dialog_history() {
    let on_pop = |_| {
        if ADDED.take() == address() && !has_dialog() {
            _ = window().history().and_then(|history| history.back());
        }
    };
    use_window_event("popstate", on_pop.into());
}

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    pub onclose: Callback<()>,
    pub children: Html,
}

/// A modal dialog, open for as long as it is drawn.
#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let opener = document().active_element();
        _ = (dialog.cast::<HtmlDialogElement>()).map(|dialog| dialog.show_modal());
        add_entry();
        move || drop(opener.map(|opener| opener.unchecked_into::<HtmlElement>().focus()))
    });
    use_window_event("popstate", props.onclose.reform(drop));
    html! {
        <dialog ref={dialog} aria-label={&props.title} onclose={props.onclose.reform(drop)}>
            <div class="heading">
                <h2>{&props.title}</h2>
                <IconButton icon="close" label="Close" onclick={&props.onclose} />
            </div>
            {props.children.clone()}
        </dialog>
    }
}
