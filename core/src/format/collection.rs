//! The levels of one file.

use alloc::{borrow::Cow, string::String, sync::Arc, vec::Vec};

use super::board::{COLLAPSED, LEGEND, NUMBERED};
use super::{Entry, Legend, MAX_FILE_BYTES, MAX_LEVELS, entry::label, export, notation, slc, sok};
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
    pub(super) is_transcribed: bool,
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
    /// No board, but on this line, counted from 1, the rows of one with a space between them.
    #[error("no level found, since on line {0} the rows have run together, and {COLLAPSED}")]
    Collapsed(usize),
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
        Self::read(&String::from_utf8_lossy(bytes), None)
    }

    /// Reads XSB, SOK or SLC text, or the boards in JSON or source code. They are in the standard
    /// symbols, or in those that the text declares. The result has at least one entry.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        Self::from_bytes(text.as_bytes())
    }

    /// The same in the symbols of `legend`. A text in which it finds no level is read without it.
    pub fn parse_with(text: &str, legend: &Legend) -> Result<Self, FileError> {
        if text.len() > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        Self::read(text, Some(legend))
    }

    fn read(text: &str, legend: Option<&Legend>) -> Result<Self, FileError> {
        let text = Self::tidy(text);
        match Self::read_plain(&text) {
            Err(FileError::TooManyLevels) => Err(FileError::TooManyLevels),
            Ok(xml) if legend.is_none() && is_xml(&text) => Ok(xml),
            plain => notation::read(&text, legend, plain),
        }
    }

    /// `text` without stray marks, and with a line feed at each line's end.
    #[doc(hidden)]
    pub fn tidy(text: &str) -> Cow<'_, str> {
        // Files that were joined have a byte-order mark each, and those from DOS end in Ctrl-Z.
        const MARKS: [char; 2] = ['\u{feff}', '\u{1a}'];
        let mut text = Cow::from(text);
        if text.contains(MARKS) {
            text = text.replace(MARKS, "").into();
        }
        // Collections from the classic Macintosh end their lines in CR alone.
        let has_lone_return = || text.lines().any(|line| line.trim_end().contains('\r'));
        if text.contains('\r') && !is_xml(&text) && has_lone_return() {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        text
    }

    /// Reads tidy text as XSB, SOK or SLC alone.
    pub(super) fn read_plain(text: &str) -> Result<Self, FileError> {
        match is_xml(text) {
            true => slc::read(text),
            false => sok::read(text),
        }
    }

    /// Whether any of its levels is valid.
    #[doc(hidden)]
    pub fn has_level(&self) -> bool {
        self.entries.iter().any(|entry| entry.level().is_ok())
    }

    /// Whether its boards were taken out of source code or other symbols, which its export lacks.
    #[doc(hidden)]
    pub fn is_transcribed(&self) -> bool {
        self.is_transcribed
    }

    /// Adds `advice` to the error of each level.
    #[doc(hidden)]
    pub fn advise(&mut self, advice: &str) {
        let advice = Arc::<str>::from(advice);
        (self.entries.iter_mut()).for_each(|entry| entry.advice = Some(advice.clone()));
    }

    /// Takes no heading for a title that is the boxes' weights. Among several levels, a single
    /// number is the level's.
    pub(super) fn set_weights_aside(&mut self) {
        let fewest = self.entries.len().min(2);
        (self.entries.iter_mut()).for_each(|entry| entry.set_weights_aside(fewest));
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

    /// Adds the levels of `other`, each under its author. Its title and notes join the notes.
    #[doc(hidden)]
    pub fn append(&mut self, other: Self) -> Result<(), FileError> {
        let title = other.title.map(|title| ["Comment: ", &title].concat());
        for notes in title.iter().chain([&other.written_notes]) {
            self.written_notes.extend(
                [notes.trim_matches('\n'), "\n"]
                    .into_iter()
                    .filter(|_| !notes.is_empty()),
            );
        }
        self.notes = super::notes::plain(&self.written_notes);
        other
            .entries
            .into_iter()
            .try_for_each(|entry| self.push(entry))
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

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}
