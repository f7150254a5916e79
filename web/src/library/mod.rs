//! The open collection, and which of its levels is chosen.

mod add;
mod animation;
mod charset;
mod export;
mod import;
mod link;
mod list;
mod manage;
mod panel;
mod progress;
mod provider;
mod saved;
mod source;

use std::rc::Rc;

use sokoscope_core::format::{Collection, Entry};
use sokoscope_core::level::Level;
use yew::prelude::*;

use crate::route::{Page, Route};
use crate::store::Shelf;
pub use export::{Export, export_level};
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
    /// On a shelf, where levels come and go, the id of each.
    ids: Rc<[String]>,
    pub chosen: Rc<Chosen>,
}

impl Library {
    /// Chooses `level`, which is an id on a shelf and otherwise an index, or else the first valid one.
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

    /// The indices of the nearest valid levels before and after the chosen one.
    pub fn neighbours(&self) -> [Option<usize>; 2] {
        let (before, rest) = self.collection.entries().split_at(self.chosen.index);
        let is_valid = |entry: &Entry| entry.level().is_ok();
        let after = rest.iter().skip(1).position(is_valid);
        [
            before.iter().rposition(is_valid),
            after.map(|skipped| self.chosen.index + 1 + skipped),
        ]
    }

    /// The editor with the level at `index`: the user's own as it is, and any other as a copy.
    pub fn editor(&self, index: usize) -> Route {
        if self.source == Source::Shelf(Shelf::Edited) {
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

/// What to call a level. Many files give it just its number.
fn title(entry: &Entry) -> String {
    let number = entry.number();
    match entry.title().filter(|title| title.parse() != Ok(number)) {
        Some(title) => clip(title).into(),
        None => format!("Level {number}"),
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
