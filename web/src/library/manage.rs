//! The dialog for the open collection as a whole, and for backups.

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, HtmlDialogElement};
use yew::prelude::*;

use super::charset::decode;
use super::import::{file_button, read};
use super::{LONGEST_NOTES, LibraryHandle, Source, clip, export, fault_list, shorten};
use crate::browser::{document, download, value_of, window};
use crate::components::Button;
use crate::store::{Shelf, Store, eviction_warning};
use crate::{notice, text};

/// Half of what a JavaScript string can hold.
const MAX_BACKUP_BYTES: usize = 256 << 20;
const TOO_LARGE: &str = "The backup is too large: the limit is 256 MB.";
const RESTORING: &str = "Restoring…";

pub fn view(library: &LibraryHandle, store: &Store, name: AttrValue, charset_menu: Html) -> Html {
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
        spawn_local(restore(restorer.clone(), files));
    };
    let notes = shorten(library.collection.notes(), LONGEST_NOTES);
    html! {
        <div class="stack manage">
            if let Source::Imported(id) = &library.source {
                <label class="field">
                    <span>{"Name"}</span>
                    <input type="text" value={&name} data-testid="collection-name" onchange={rename(store, id)} />
                </label>
            } else {
                <h3>{&name}</h3>
            }
            if !notes.is_empty() {
                <p class="muted notes">{notes}</p>
            }
            {charset_menu}
            <div class="row">
                <Button label="Export with solutions" icon="download" title="A SOK file, with your games and solutions"
                    onclick={act(|library, store, name| export::export_collection(&library.collection, store, name))} />
                if matches!(library.source, Source::Imported(_) | Source::Linked | Source::Made(_)) {
                    <Button label="Remove" icon="trash" onclick={act(remove)} />
                }
            </div>
            <h3>{"Backup"}</h3>
            <p class="muted">
                {"Your collections, levels, games, solutions, proofs, rules, lesson progress and settings are kept \
                  in this browser alone. Restoring a backup adds to them, and undoes no later work."}
            </p>
            if let Some(warning) = eviction_warning() {
                <p class="callout tone-warning">{warning}</p>
            }
            <div class="row">
                <Button label="Back up" icon="download" onclick={act(|_, store, _| spawn_local(back_up(store.clone())))} />
                {file_button("Restore", "restore-input", on_files.into())}
            </div>
        </div>
    }
}

fn rename(store: &Store, id: &str) -> Callback<Event> {
    let (store, id) = (store.clone(), id.to_owned());
    Callback::from(move |event: Event| match clip(value_of(&event).trim()) {
        "" => {}
        name => store.rename_collection(&id, name),
    })
}

/// Closes the dialog, which would hide the notice of how an action went.
fn close() {
    if let Ok(Some(dialog)) = document().query_selector("dialog") {
        dialog.unchecked_into::<HtmlDialogElement>().close();
    }
}

fn remove(library: &LibraryHandle, store: &Store, name: &str) {
    let question = format!("Remove “{name}” from this browser? Your games and solutions are kept.");
    if window().confirm_with_message(&question) != Ok(true) {
        return;
    }
    match &library.source {
        Source::Imported(id) => store.remove_collection(id),
        &Source::Made(series) => store.remove_series(series),
        _ => (library.ids.iter()).for_each(|id| store.remove_draft(Shelf::Linked, id)),
    }
    library.open(Source::FIRST, "");
}

async fn back_up(store: Store) {
    let backup = store.backup().await;
    let Some(json) = backup.json.filter(|json| json.len() <= MAX_BACKUP_BYTES) else {
        return notice::error(format!(
            "{TOO_LARGE} Export and remove a large collection first."
        ));
    };
    if backup.lacks.is_empty() {
        notice::clear_error();
        return download("sokoscope-backup.json", json.as_bytes());
    }
    download("sokoscope-partial-backup.json", json.as_bytes());
    notice::error(format!(
        "Storage could not be read, so this backup lacks {}. Keep your earlier backups.",
        backup.lacks.join(", and ")
    ));
}

async fn restore(store: Store, files: Vec<File>) {
    let (mut restored, mut faults) = (None, Vec::new());
    notice::clear_error();
    notice::busy(RESTORING);
    for file in files {
        let result = match read(&file, MAX_BACKUP_BYTES, TOO_LARGE).await {
            Ok(bytes) => (store.restore(&decode(&bytes, None).text).await).map_err(Into::into),
            Err(error) => Err(error),
        };
        let fault = result.map_or_else(Some, |(sound, damaged)| {
            *restored.get_or_insert(0) += sound;
            (damaged > 0).then(|| format!("Left out {}.", text::count(damaged, "damaged item")))
        });
        faults.extend(fault.map(|fault| format!("{}: {fault}", file.name())));
    }
    notice::withdraw(RESTORING);
    let done = restored.map(|count| format!("Restored {}.", text::count(count, "item")));
    match (done, faults.is_empty()) {
        (Some(done), true) => notice::confirm(done),
        (Some(done), false) => notice::error(done + "\n" + &fault_list(&faults)),
        (None, false) => notice::error(fault_list(&faults)),
        (None, true) => {}
    }
}
