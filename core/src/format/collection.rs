//! The levels of one file.

use alloc::{string::String, sync::Arc, vec::Vec};

use super::{Entry, MAX_FILE_BYTES, MAX_LEVELS, entry::label, export, slc, sok};
use crate::level::LevelError;

/// The levels of a file, in order, valid or not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collection {
    pub(super) title: Option<String>,
    pub(super) author: Option<Arc<str>>,
    pub(super) notes: String,
    pub(super) entries: Vec<Entry>,
}

/// Why a whole file is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// More than [`MAX_FILE_BYTES`] bytes.
    #[error("the file is too large: the limit is 32 MB")]
    TooLarge,
    /// More than [`MAX_LEVELS`] levels.
    #[error("the file is too large: the limit is 100,000 levels")]
    TooManyLevels,
    /// No board.
    #[error("no level found: expected UTF-8 text with a board of three or more rows of # @ $ .")]
    NoLevel,
    /// No board, but a line, counted from 1, that is wider than any.
    #[error("no level found, and on line {0} {error}", error = LevelError::TooLarge)]
    OversizedRow(usize),
    /// Text that starts with `<` and is not well-formed; holds the cause and the place.
    #[error("malformed XML: {0}")]
    Xml(String),
}

impl Collection {
    /// A collection of `entries`, to be exported. They are numbered anew.
    pub fn new(title: Option<&str>, entries: impl IntoIterator<Item = Entry>) -> Self {
        let entries = entries.into_iter().zip(1..);
        Self {
            title: title.and_then(label),
            entries: entries
                .map(|(entry, number)| Entry { number, ..entry })
                .collect(),
            ..Self::default()
        }
    }

    /// Reads a file's bytes. Those that are not UTF-8 become U+FFFD, which harms no board.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        Self::read(&String::from_utf8_lossy(bytes))
    }

    /// Reads XSB, SOK or SLC text. The result has at least one entry.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        Self::from_bytes(text.as_bytes())
    }

    fn read(text: &str) -> Result<Self, FileError> {
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().starts_with('<') {
            slc::read(text)
        } else if text.trim_end().contains('\n') || !text.contains('\r') {
            sok::read(text)
        } else {
            // Collections from the classic Macintosh end their lines in CR alone.
            sok::read(&text.replace('\r', "\n"))
        }
    }

    /// Appends a level that a reader has found.
    pub(super) fn push(&mut self, entry: Entry) -> Result<(), FileError> {
        let number = self.entries.len() + 1;
        if number > MAX_LEVELS {
            return Err(FileError::TooManyLevels);
        }
        self.entries.push(Entry { number, ..entry });
        Ok(())
    }

    /// The collection's title.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The author of every level that names none.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The comments on the collection, if any.
    pub fn notes(&self) -> &str {
        self.notes.trim_end()
    }

    /// The levels.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The levels, to add solutions to.
    pub fn entries_mut(&mut self) -> &mut [Entry] {
        &mut self.entries
    }

    /// The collection as SOK text, which reads back as the same levels, titles, authors, notes
    /// and solutions.
    pub fn to_sok(&self) -> String {
        export::collection(self)
    }
}
