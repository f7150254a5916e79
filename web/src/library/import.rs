//! Taking in the user's files and pasted text.

use js_sys::Uint8Array;
use sokoscope_core::format::{Collection, FileError, MAX_FILE_BYTES, parse_moves};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, File, FileList, HtmlInputElement};
use yew::prelude::*;

use super::{Library, LibraryHandle, Source, clip, sentence};
use crate::browser::{came_from, use_window_event};
use crate::components::icon;
use crate::notice;
use crate::store::Store;

/// How many of a new collection's levels are checked at once. The list marks the rest as it scrolls.
const CHECKED: usize = 500;

#[derive(Clone)]
pub struct Importer {
    pub library: LibraryHandle,
    pub store: Store,
}

impl Importer {
    /// Opens and keeps the collection in `text`. Nothing changes unless it has a valid level.
    pub fn text(&self, text: &str, file_name: Option<&str>) -> Result<(), String> {
        let collection = Collection::parse(text).map_err(|error| sentence(&error))?;
        let library = Library::new(Source::Link, collection, 0)?;
        let entries = library.collection.entries();
        let pasted = format!("Pasted: {}", library.chosen.title);
        let name = library.collection.title().or(file_name).unwrap_or(&pasted);
        let source = Source::Imported(self.store.add_collection(clip(name), text.into()));
        let fault = entries
            .iter()
            .take(CHECKED)
            .find_map(|entry| entry.level().err());
        self.library.switch(Ok(Library { source, ..library }));
        if let Some(fault) = fault {
            notice::error(format!("{} The valid levels are open.", sentence(&fault)));
        }
        Ok(())
    }

    pub fn files(&self, files: Vec<File>) {
        let importer = self.clone();
        spawn_local(async move {
            let mut faults = Vec::new();
            for file in files {
                let name = file.name();
                let text = read(&file, MAX_FILE_BYTES, &sentence(&FileError::TooLarge)).await;
                if let Err(error) = text.and_then(|text| importer.text(&text, Some(&name))) {
                    faults.push(format!("{name}: {error}"));
                }
            }
            if !faults.is_empty() {
                notice::error(faults.join(" "));
            }
        });
    }

    fn loose_text(&self, text: &str) {
        // A move string is not for the library.
        if parse_moves(text).is_err() {
            self.text(text, None).unwrap_or_else(notice::error);
        }
    }
}

/// The text of `file`, which is refused unread if it has more than `limit` bytes.
pub async fn read(file: &File, limit: usize, too_large: &str) -> Result<String, String> {
    if file.size() > limit as f64 {
        return Err(too_large.into());
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    let bytes = Uint8Array::new(&buffer.map_err(|_| "The file could not be read.")?).to_vec();
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn files(list: Option<FileList>) -> Vec<File> {
    let all = |list: FileList| {
        (0..list.length())
            .filter_map(|index| list.get(index))
            .collect()
    };
    list.map(all).unwrap_or_default()
}

/// A button that opens the file chooser.
pub fn file_button(
    label: &'static str,
    testid: &'static str,
    on_files: Callback<Vec<File>>,
) -> Html {
    let onchange = on_files.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let chosen = files(input.files());
        // So that choosing the same file again counts as a change.
        input.set_value("");
        chosen
    });
    html! {
        <label class="button file">
            {icon("open")}{label}
            <input type="file" multiple=true data-testid={testid} {onchange} />
        </label>
    }
}

/// Imports whatever is dropped or pasted on the page outside a field.
#[hook]
pub fn use_drop_and_paste(importer: &Importer) {
    const FIELDS: &str = "input:not([type=range], [type=checkbox], [type=file]), textarea";
    use_window_event("dragover", (|event: Event| event.prevent_default()).into());
    let take = Callback::from({
        let importer = importer.clone();
        move |event: Event| {
            let data = match event.dyn_ref::<DragEvent>() {
                Some(drop) => drop.data_transfer(),
                None => event.unchecked_ref::<ClipboardEvent>().clipboard_data(),
            };
            let Some(data) = data else { return };
            let files = files(data.files());
            if !files.is_empty() {
                event.prevent_default();
                importer.files(files);
            } else if !came_from(&event, FIELDS) {
                event.prevent_default();
                importer.loose_text(&data.get_data("text/plain").unwrap_or_default());
            }
        }
    });
    use_window_event("drop", take.clone());
    use_window_event("paste", take);
}
