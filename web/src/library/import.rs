//! Taking in the user's files and pasted text.

use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use sokoscope_core::format::{
    Collection, Entry, FileError, MAX_FILE_BYTES, MovesError, parse_moves,
};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, File, FileList, HtmlInputElement};
use yew::prelude::*;

use super::charset::{self, Charset, Decoded, Reading};
use super::{FileGames, Library, LibraryHandle, Source, clip, fault_list, pasted_name, sentence};
use crate::browser::{came_from, use_window_event};
use crate::components::icon;
use crate::notice;
use crate::picture::is_picture;
use crate::store::Store;

/// How many of a new collection's levels are checked at once. The list marks the rest as it scrolls.
const CHECKED: usize = 500;
/// And how many moves of their solutions, which run lengths can make a thousand times their text.
const CHECKED_MOVES: usize = 2_000_000;

#[derive(Clone)]
pub struct Importer {
    pub library: LibraryHandle,
    pub store: Store,
    /// Told of each file whose encoding the user may have to name.
    pub on_reading: Callback<Reading>,
    /// Takes pictures, and texts in unknown symbols, which the user must check before they are levels.
    pub on_pictures: Callback<Vec<File>>,
}

/// What came of a text.
#[derive(Default)]
struct Taken {
    /// The collection that it is kept as. Nothing is kept unless it has a valid level.
    id: Option<String>,
    faults: Vec<String>,
    /// The text, if its symbols are to be guessed.
    unknown: Option<File>,
}

impl From<String> for Taken {
    fn from(fault: String) -> Self {
        Self {
            faults: vec![fault],
            ..Self::default()
        }
    }
}

impl Taken {
    fn unknown(text: &str, name: Option<&str>) -> Self {
        let parts = Array::of1(&text.into());
        Self {
            unknown: File::new_with_str_sequence(&parts, name.unwrap_or_default()).ok(),
            ..Self::default()
        }
    }
}

impl Importer {
    /// Opens and keeps the collection in `text`.
    fn take(&self, text: &str, file_name: Option<&str>) -> Taken {
        let collection = match Collection::parse(text) {
            Ok(collection) => collection,
            Err(FileError::OtherSymbols(_)) if !text.contains('\0') => {
                return Taken::unknown(text, file_name);
            }
            Err(error) => return sentence(&error).into(),
        };
        if !collection.has_level()
            && collection
                .entries()
                .iter()
                .take(CHECKED)
                .any(Entry::seems_foreign)
        {
            return Taken::unknown(text, file_name);
        }
        let faults = faults(&collection);
        let Ok(library) = Library::new(Source::FIRST, (collection, Vec::new()), "") else {
            return Taken {
                faults,
                ..Taken::default()
            };
        };
        let pasted = pasted_name(&library.collection);
        let name = library.collection.title().or(file_name).unwrap_or(&pasted);
        let id = self
            .store
            .add_collection(&self.unused(clip(name)), text.into());
        if let Some(remark) = library.collection.entries().iter().find_map(Entry::remark) {
            notice::confirm(remark);
        }
        let source = Source::Imported(id.clone());
        self.library.switch(Ok(Library { source, ..library }));
        Taken {
            id: Some(id),
            faults,
            unknown: None,
        }
    }

    /// `name`, with a number if a picture's collection has it: a paste is always `image.png`.
    fn unused(&self, name: &str) -> String {
        let (all, mut free, mut count) = (self.store.collections(), name.to_owned(), 1);
        while name.starts_with("Picture: ") && all.iter().any(|(_, other)| **other == *free) {
            count += 1;
            free = format!("{name} ({count})");
        }
        free
    }

    /// The same for a file.
    fn take_file(&self, name: &str, bytes: Rc<[u8]>, named: Option<Charset>) -> Taken {
        let Decoded {
            text,
            declared,
            is_lossy,
        } = charset::decode(&bytes, named);
        let mut taken = self.take(&text, Some(name));
        // Unmarked UTF-16 is valid UTF-8, with a NUL in every other place.
        let may_be_wide = taken.id.is_none() && text.contains("#\0#");
        let is_lossy = is_lossy && taken.id.is_some();
        let as_utf_8 = std::str::from_utf8(&bytes).ok();
        let differs_from_utf_8 = as_utf_8.is_none_or(|own| !own.ends_with(&text));
        // Text in another encoding is hardly ever valid UTF-8 too.
        let is_garbled = is_lossy || taken.id.is_some() && as_utf_8.is_some() && differs_from_utf_8;
        if may_be_wide {
            (taken.faults).push("If it is UTF-16, choose that text encoding.".into());
        } else if let Some(label) = declared.as_ref().filter(|_| is_garbled && named.is_none()) {
            taken.faults.push(format!(
                "It declares the encoding {label}, but is in another. Choose its text encoding."
            ));
        }
        if may_be_wide || named.is_some() || taken.id.is_some() && differs_from_utf_8 {
            self.on_reading.emit(Reading {
                name: name.into(),
                bytes,
                declared,
                named,
                is_lossy,
                is_in_doubt: is_garbled || may_be_wide,
                id: taken.id.clone(),
            });
        }
        taken
    }

    /// Imports pasted text. The error is for text of which nothing could be opened.
    pub fn text(&self, text: &str) -> Result<(), String> {
        let Taken {
            id,
            faults,
            unknown,
        } = self.take(text, None);
        if let Some(file) = unknown {
            self.on_pictures.emit(vec![file]);
            return Ok(());
        }
        id.ok_or_else(|| fault_list(&faults))?;
        report(&faults, true);
        Ok(())
    }

    /// Imports the levels that the user has checked, under `name` unless it is empty.
    pub fn reading(&self, xsb: &str, name: &str) {
        let Taken { id, faults, .. } = self.take(xsb, Some(name).filter(|name| !name.is_empty()));
        report(&faults, id.is_some());
    }

    pub fn files(&self, files: Vec<File>) {
        let (mut unchecked, files): (Vec<File>, Vec<File>) =
            files.into_iter().partition(is_picture);
        let importer = self.clone();
        spawn_local(async move {
            let (mut firsts, mut others, mut has_opened) = (Vec::new(), Vec::new(), false);
            for file in files {
                let name = file.name();
                let taken = match read(&file, MAX_FILE_BYTES, &sentence(&FileError::TooLarge)).await
                {
                    Ok(bytes) => importer.take_file(&name, bytes.into(), None),
                    Err(error) => error.into(),
                };
                has_opened |= taken.id.is_some();
                unchecked.extend(taken.unknown);
                let mut named = taken.faults.iter().map(|fault| format!("{name}: {fault}"));
                // Each file has its say before any has a second.
                firsts.extend(named.next());
                others.extend(named);
            }
            if !unchecked.is_empty() {
                importer.on_pictures.emit(unchecked);
            }
            report(&[firsts, others].concat(), has_opened);
        });
    }

    /// Reads `file` again in another encoding, in the place of its earlier reading.
    pub fn reread(&self, file: &Reading, charset: Option<Charset>) {
        let taken = self.take_file(&file.name, file.bytes.clone(), charset);
        if let (Some(old), Some(new)) = (&file.id, &taken.id)
            && old != new
        {
            self.store.remove_collection(old);
        }
        report(&taken.faults, taken.id.is_some());
        if let Some(file) = taken.unknown {
            self.on_pictures.emit(vec![file]);
        }
    }

    fn loose_text(&self, text: &str) {
        // A move string is not for the library.
        if !matches!(parse_moves(text), Ok(_) | Err(MovesError::Reverse)) {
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

fn has_level(text: &str) -> bool {
    Collection::parse(text).is_ok_and(|all| all.has_level())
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

/// The bytes of `file`, which is refused unread if it has more than `limit` bytes.
pub async fn read(file: &File, limit: usize, too_large: &str) -> Result<Vec<u8>, String> {
    if file.size() > limit as f64 {
        return Err(too_large.into());
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    Ok(Uint8Array::new(&buffer.map_err(|_| "The file could not be read.")?).to_vec())
}

pub fn files(list: Option<FileList>) -> Vec<File> {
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
    chooser(("open", label), testid, (None, None), on_files)
}

/// The same for pictures alone, so that a phone opens its gallery.
pub fn picture_button(on_files: Callback<Vec<File>>) -> Html {
    chooser(
        ("picture", "Screenshot"),
        "picture-input",
        (Some("image/*"), None),
        on_files,
    )
}

/// The same, so that a phone opens its camera.
pub fn camera_button(on_files: Callback<Vec<File>>) -> Html {
    chooser(
        ("camera", "Take a photo"),
        "camera-input",
        (Some("image/*"), Some("environment")),
        on_files,
    )
}

fn chooser(
    (symbol, label): (&'static str, &'static str),
    testid: &'static str,
    (accept, capture): (Option<&'static str>, Option<&'static str>),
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
            {icon(symbol)}{label}
            <input type="file" multiple=true {accept} {capture} data-testid={testid} {onchange} />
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
            let text = data.get_data("text/plain").unwrap_or_default();
            // Office programs copy text together with a picture of it.
            let is_text = files.is_empty() || files.iter().all(is_picture) && has_level(&text);
            if !is_text {
                event.prevent_default();
                importer.files(files);
            } else if !came_from(&event, FIELDS) {
                event.prevent_default();
                importer.loose_text(&text);
            }
        }
    });
    use_window_event("drop", take.clone());
    use_window_event("paste", take);
}
