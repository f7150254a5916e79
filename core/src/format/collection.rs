//! The levels of one file.

use alloc::{string::String, sync::Arc, vec::Vec};

use super::board::{LEGEND, NUMBERED};
use super::{Entry, MAX_FILE_BYTES, MAX_LEVELS, entry::label, export, slc, sok};
use crate::level::LevelError;

/// The levels of a file, in order, valid or not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collection {
    pub(super) title: Option<String>,
    /// Whether the file gave the title by `Title:`, as JSoko does, and not by `Collection:`.
    pub(super) has_title_key: bool,
    pub(super) author: Option<Arc<str>>,
    pub(super) notes: String,
    pub(super) written_notes: String,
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
    #[error("no level found: expected text with a board of three or more rows of # @ $ .")]
    NoLevel,
    /// No board, but a line, counted from 1, that is wider than any.
    #[error("no level found, and on line {0} {error}", error = LevelError::TooLarge)]
    OversizedRow(usize),
    /// No board, but from this line, counted from 1, what looks like one in other symbols.
    #[error("no level found, but line {0} starts a board in other symbols: {LEGEND}")]
    OtherSymbols(usize),
    /// No board, but from this line, counted from 1, one whose rows are numbered.
    #[error("no level found, since from line {0} {NUMBERED}")]
    Numbered(usize),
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

    /// Reads a file's bytes as UTF-8. Others become U+FFFD, which harms no board. To read any
    /// encoding, decode by [`declared_charset`](super::declared_charset) and call
    /// [`parse`](Self::parse).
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
        // Files that were joined have a byte-order mark each, and those from DOS end in Ctrl-Z.
        const MARKS: [char; 2] = ['\u{feff}', '\u{1a}'];
        if text.contains(MARKS) {
            return Self::read(&text.replace(MARKS, ""));
        }
        if text.trim_start().starts_with('<') {
            slc::read(text)
        } else if text.contains('\r') && text.lines().any(|line| line.trim_end().contains('\r')) {
            // Collections from the classic Macintosh end their lines in CR alone.
            sok::read(&text.replace("\r\n", "\n").replace('\r', "\n"))
        } else {
            sok::read(text)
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

    /// The rest of the text before the first level, if any.
    pub fn notes(&self) -> &str {
        &self.notes
    }

    /// The levels.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The levels, to add solutions to.
    pub fn entries_mut(&mut self) -> &mut [Entry] {
        &mut self.entries
    }

    /// Keeps only some levels, under their numbers. The title, author and notes stay.
    pub fn retain(&mut self, keep: impl FnMut(&Entry) -> bool) {
        self.entries.retain(keep);
    }

    /// The collection as SOK text, which reads back as the same levels, titles, authors, notes
    /// and saved games.
    pub fn to_sok(&self) -> String {
        export::collection(self)
    }
}
