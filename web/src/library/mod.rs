//! The open collection, and which of its levels is chosen.

mod animation;
mod export;
mod import;
mod list;
mod manage;
mod panel;
mod provider;
mod source;

use std::rc::Rc;

use sokoscope_core::format::{self, Collection, Entry};
use sokoscope_core::level::{Level, Moves};
use yew::prelude::*;

pub use export::{Export, export_level};
pub use panel::LibraryPanel;
pub use provider::{LibraryHandle, LibraryProvider, use_library};
pub use source::Source;

/// How many of a level's saved solutions are tried. A file may hold millions.
const MOST_SAVED: usize = 8;
/// How many characters of a title or a name are shown.
const LONGEST_LABEL: usize = 200;

/// The level that the pages work on.
#[derive(Debug, PartialEq, Eq)]
pub struct Chosen {
    /// Its place in the collection, from 0.
    pub index: usize,
    pub title: AttrValue,
    pub author: Option<AttrValue>,
    pub level: Rc<Level>,
    /// The moves that came with it, and the step to show.
    pub moves: Moves,
    pub step: usize,
}

impl Chosen {
    fn new(entry: &Entry) -> Result<Self, String> {
        let level = entry.level().map_err(|error| sentence(&error))?;
        let saved = saved_solutions(entry, &level).next();
        Ok(Self {
            index: entry.number() - 1,
            title: title(entry).into(),
            author: entry.author().map(|author| clip(author).to_owned().into()),
            moves: saved.unwrap_or_default(),
            step: 0,
            level: Rc::new(level),
        })
    }
}

#[derive(PartialEq)]
pub struct Library {
    pub source: Source,
    pub collection: Rc<Collection>,
    pub chosen: Rc<Chosen>,
}

impl Library {
    /// Chooses the level at `index`, or else the first valid one.
    fn new(source: Source, collection: Collection, index: usize) -> Result<Self, String> {
        let entries = collection.entries();
        let mut candidates = entries
            .get(index)
            .into_iter()
            .chain(entries)
            .map(Chosen::new);
        let first = candidates.next().ok_or("There is no level here yet.")?;
        let chosen = first.or_else(|error| candidates.find_map(Result::ok).ok_or(error))?;
        Ok(Self {
            source,
            collection: Rc::new(collection),
            chosen: Rc::new(chosen),
        })
    }
}

/// The solutions saved with `entry` that do solve its `level`.
fn saved_solutions(entry: &Entry, level: &Level) -> impl Iterator<Item = Moves> {
    let replays = entry
        .solutions()
        .take(MOST_SAVED)
        .flat_map(|saved| format::replay(level, saved));
    replays
        .filter(|replay| replay.solved)
        .map(|replay| replay.moves)
}

/// What to call a level. Many files give it just its number.
fn title(entry: &Entry) -> String {
    let number = entry.number();
    match entry.title().filter(|title| title.parse() != Ok(number)) {
        Some(title) => clip(title).into(),
        None => format!("Level {number}"),
    }
}

fn clip(text: &str) -> &str {
    let end = text.char_indices().nth(LONGEST_LABEL);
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
