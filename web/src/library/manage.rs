//! The dialog for the open collection as a whole, and for backups.

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, HtmlDialogElement};
use yew::prelude::*;

use super::import::{file_button, read};
use super::{LibraryHandle, Source, export};
use crate::browser::{document, download, window};
use crate::components::Button;
use crate::settings::SettingsHandle;
use crate::store::{Store, reload_settings};
use crate::{notice, text};

/// Half of what a JavaScript string can hold.
const MAX_BACKUP_BYTES: usize = 256 << 20;
const TOO_LARGE: &str = "The backup is too large: the limit is 256 MB.";
/// How many characters of a collection's notes are shown.
const LONGEST_NOTES: usize = 2000;

pub fn view(
    library: &LibraryHandle,
    store: &Store,
    settings: SettingsHandle,
    name: AttrValue,
) -> Html {
    let act = |action: fn(&LibraryHandle, &Store, &str)| {
        let (library, store, name) = (library.clone(), store.clone(), name.clone());
        Callback::from(move |()| {
            close();
            action(&library, &store, &name);
        })
    };
    let restorer = store.clone();
    let on_files = move |files| {
        close();
        spawn_local(restore(restorer.clone(), settings.clone(), files));
    };
    let notes: String = library
        .collection
        .notes()
        .chars()
        .take(LONGEST_NOTES)
        .collect();
    html! {
        <div class="stack manage">
            <h3>{&name}</h3>
            if !notes.is_empty() {
                <p class="muted notes">{notes}</p>
            }
            <div class="row">
                <Button label="Export with solutions" icon="download" title="A SOK file, with your best solutions"
                    onclick={act(|library, store, name| export::export_collection(&library.collection, store, name))} />
                if matches!(library.source, Source::Imported(_)) {
                    <Button label="Remove" icon="trash" onclick={act(remove)} />
                }
            </div>
            <h3>{"Backup"}</h3>
            <p class="muted">
                {"Your collections, edited levels, best solutions, lesson progress and settings are kept in this \
                  browser alone. Restoring a backup adds to them, and keeps the better of two solutions."}
            </p>
            <div class="row">
                <Button label="Back up" icon="download" onclick={act(|_, store, _| spawn_local(back_up(store.clone())))} />
                {file_button("Restore", "restore-input", on_files.into())}
            </div>
        </div>
    }
}

/// Closes the dialog, which would hide the notice of how an action went.
fn close() {
    if let Ok(Some(dialog)) = document().query_selector("dialog") {
        dialog.unchecked_into::<HtmlDialogElement>().close();
    }
}

fn remove(library: &LibraryHandle, store: &Store, name: &str) {
    let question = format!("Remove “{name}” from this browser? Your solutions are kept.");
    if let Source::Imported(id) = &library.source
        && window().confirm_with_message(&question) == Ok(true)
    {
        store.remove_collection(id);
        library.open(Source::FIRST);
    }
}

async fn back_up(store: Store) {
    match store
        .backup()
        .await
        .filter(|json| json.len() <= MAX_BACKUP_BYTES)
    {
        Some(json) => download("sokoscope-backup.json", json.as_bytes()),
        None => notice::error(format!(
            "{TOO_LARGE} Export and remove a large collection first."
        )),
    }
}

async fn restore(store: Store, settings: SettingsHandle, files: Vec<File>) {
    for file in files {
        let text = read(&file, MAX_BACKUP_BYTES, TOO_LARGE).await;
        match text.and_then(|text| Ok(store.restore(text.trim_start_matches('\u{feff}'))?)) {
            Ok((sound, 0)) => {
                notice::clear_error();
                notice::confirm(format!("Restored {}.", text::count(sound, "item")));
            }
            Ok((sound, damaged)) => notice::error(format!(
                "Restored {}, and left out {}.",
                text::count(sound, "item"),
                text::count(damaged, "damaged item")
            )),
            Err(error) => return notice::error(error),
        }
        reload_settings(&store, &settings);
    }
}
