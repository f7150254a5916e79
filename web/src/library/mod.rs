//! The open collection, and which of its levels is chosen.

mod add;
mod animation;
mod charset;
mod endless;
mod export;
mod import;
mod link;
mod list;
mod manage;
mod panel;
mod progress;
mod provider;
mod ranking;
mod saved;
mod source;

use std::rc::Rc;

use sokoscope_core::format::{Collection, Entry};
use sokoscope_core::level::Level;
use yew::prelude::*;

use crate::route::{Page, Route};
pub use export::{Export, export_collection, export_level};
pub use import::{file_button, files};
pub use list::credit;
pub use panel::LibraryPanel;
pub use progress::{Progress, use_progress};
pub use provider::{LibraryHandle, LibraryProvider, use_library};
pub use saved::FileGames;
pub use source::Source;

/// How many characters of a title or a name are shown.
const LONGEST_LABEL: usize = 200;
/// How many characters of notes are shown.
const LONGEST_NOTES: usize = 10_000;
/// How many faults one message names.
const MOST_FAULTS: usize = 8;

/// The level that the pages work on.
#[derive(Debug, PartialEq, Eq)]
pub struct Chosen {
    /// Its place in the collection, from 0.
    pub index: usize,
    pub title: AttrValue,
    pub author: Option<AttrValue>,
    pub notes: AttrValue,
    pub level: Rc<Level>,
    pub from_file: FileGames,
}

impl Chosen {
    fn new(entry: &Entry) -> Result<Self, String> {
        let level = entry.level().map_err(|error| sentence(&error))?;
        Ok(Self {
            index: entry.number() - 1,
            title: title(entry).into(),
            author: entry.author().map(|author| clip(author).to_owned().into()),
            notes: shorten(entry.notes(), LONGEST_NOTES).to_owned().into(),
            from_file: FileGames::read(entry, &level),
            level: Rc::new(level),
        })
    }
}

#[derive(Clone, PartialEq)]
pub struct Library {
    pub source: Source,
    pub collection: Rc<Collection>,
    /// Where levels come and go, the id of each.
    ids: Rc<[String]>,
    pub chosen: Rc<Chosen>,
}

impl Library {
    /// Chooses `level`, which is an id if they have any and otherwise an index, or else the first valid one.
    fn new(
        source: Source,
        (collection, ids): (Collection, Vec<String>),
        level: &str,
    ) -> Result<Self, String> {
        let index = ids.iter().position(|id| id == level);
        let entries = collection.entries();
        let wanted = index.or(level.parse().ok()).and_then(|at| entries.get(at));
        let mut candidates = wanted.into_iter().chain(entries).map(Chosen::new);
        let first = candidates.next().ok_or("There is no level here yet.")?;
        let chosen = first.or_else(|error| candidates.find_map(Result::ok).ok_or(error))?;
        Ok(Self {
            source,
            collection: Rc::new(collection),
            ids: ids.into(),
            chosen: Rc::new(chosen),
        })
    }

    /// What finds the chosen level again in its source: its id, or else its index.
    pub fn level_key(&self) -> String {
        let index = self.chosen.index;
        self.ids.get(index).cloned().unwrap_or(index.to_string())
    }

    /// The editor with the level at `index`: the user's own as it is, and any other as a copy.
    pub fn editor(&self, index: usize) -> Route {
        if matches!(self.source, Source::Set(_)) {
            return Route::new(Page::Edit, "").with("id", &self.ids[index]);
        }
        self.copy(index, &self.collection.entries()[index].board_text())
    }

    /// The editor with a new level of `board`, named after the one at `index`.
    pub fn copy(&self, index: usize, board: &str) -> Route {
        let entry = &self.collection.entries()[index];
        Route::new(Page::Edit, "")
            .with("level", &board.replace('\n', "|"))
            .with("title", &title(entry))
            .with("author", clip(entry.author().unwrap_or_default()))
    }
}

fn title(entry: &Entry) -> String {
    level_name(entry.title().unwrap_or_default(), entry.number())
}

/// What to call the level at place `number`. Many files give it just that as its title.
pub fn level_name(title: &str, number: usize) -> String {
    match title.trim() {
        title if title.is_empty() || title.parse() == Ok(number) => format!("Level {number}"),
        title => clip(title).into(),
    }
}

/// What to call a collection that has no file.
pub fn pasted_name(collection: &Collection) -> String {
    let first = collection.entries().first().map(title).unwrap_or_default();
    clip(collection.title().unwrap_or(&format!("Pasted: {first}"))).into()
}

pub fn clip(text: &str) -> &str {
    shorten(text, LONGEST_LABEL)
}

fn shorten(text: &str, characters: usize) -> &str {
    let end = text.char_indices().nth(characters);
    end.map_or(text, |(end, _)| &text[..end])
}

/// One of the core's messages as a sentence.
pub fn sentence(message: &dyn ToString) -> String {
    let mut text = message.to_string();
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    if !text.ends_with('.') {
        text.push('.');
    }
    text
}

/// Sentences, a line each, and a count of those that would make the message too long.
pub fn fault_list(faults: &[String]) -> String {
    let mut text = faults[..faults.len().min(MOST_FAULTS)].join("\n");
    if let Some(more @ 1..) = faults.len().checked_sub(MOST_FAULTS) {
        text += &format!("\nAnd {}.", crate::text::count(more, "other fault"));
    }
    text
}
