//! Taking in the user's files and pasted text.

use js_sys::Uint8Array;
use sokoscope_core::format::{Collection, FileError, MAX_FILE_BYTES, parse_moves};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, File, FileList, HtmlInputElement};
use yew::prelude::*;

use super::{FileGames, Library, LibraryHandle, Source, clip, fault_list, sentence};
use crate::browser::{came_from, use_window_event};
use crate::components::icon;
use crate::notice;
use crate::store::Store;

/// How many of a new collection's levels are checked at once. The list marks the rest as it scrolls.
const CHECKED: usize = 500;
/// And how many moves of their solutions, which run lengths can make a thousand times their text.
const CHECKED_MOVES: usize = 2_000_000;

#[derive(Clone)]
pub struct Importer {
    pub library: LibraryHandle,
    pub store: Store,
}

impl Importer {
    /// Opens and keeps the collection in `text`, and returns what is wrong with parts of it. Nothing
    /// changes unless it has a valid level.
    fn take(&self, text: &str, file_name: Option<&str>) -> Result<Vec<String>, Vec<String>> {
        let collection = Collection::parse(text).map_err(|error| vec![sentence(&error)])?;
        let faults = faults(&collection);
        let Ok(library) = Library::new(Source::FIRST, (collection, Vec::new()), "") else {
            return Err(faults);
        };
        let pasted = format!("Pasted: {}", library.chosen.title);
        let name = library.collection.title().or(file_name).unwrap_or(&pasted);
        let source = Source::Imported(self.store.add_collection(clip(name), text.into()));
        self.library.switch(Ok(Library { source, ..library }));
        Ok(faults)
    }

    /// Imports pasted text. The error is for text of which nothing could be opened.
    pub fn text(&self, text: &str) -> Result<(), String> {
        let faults = self.take(text, None);
        report(&faults.map_err(|faults| fault_list(&faults))?, true);
        Ok(())
    }

    pub fn files(&self, files: Vec<File>) {
        let importer = self.clone();
        spawn_local(async move {
            let (mut firsts, mut others, mut has_opened) = (Vec::new(), Vec::new(), false);
            for file in files {
                let name = file.name();
                let text = read(&file, MAX_FILE_BYTES, &sentence(&FileError::TooLarge)).await;
                let result = text
                    .map_err(|error| vec![error])
                    .and_then(|text| importer.take(&text, Some(&name)));
                has_opened |= result.is_ok();
                let (Ok(faults) | Err(faults)) = &result;
                let mut named = faults.iter().map(|fault| format!("{name}: {fault}"));
                // Each file has its say before any has a second.
                firsts.extend(named.next());
                others.extend(named);
            }
            report(&[firsts, others].concat(), has_opened);
        });
    }

    fn loose_text(&self, text: &str) {
        // A move string is not for the library.
        if parse_moves(text).is_err() {
            self.text(text).unwrap_or_else(notice::error);
        }
    }
}

/// The invalid levels and the wrong solutions among a collection's first levels.
fn faults(collection: &Collection) -> Vec<String> {
    let (mut faults, mut moves) = (Vec::new(), 0);
    for entry in collection.entries().iter().take(CHECKED) {
        match entry.level() {
            Err(error) => faults.push(sentence(&error)),
            Ok(_) if moves > CHECKED_MOVES => {}
            Ok(level) => {
                let games = FileGames::glance(entry, &level);
                let named = |fault| format!("Level {}: {fault}", entry.number());
                faults.extend(games.faults.iter().map(named));
                moves += games.moves;
            }
        }
    }
    faults
}

fn report(faults: &[String], has_opened: bool) {
    let rest = if has_opened {
        "\nThe valid levels are open."
    } else {
        ""
    };
    if !faults.is_empty() {
        notice::error(fault_list(faults) + rest);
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
