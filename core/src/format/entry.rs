//! One level of a collection, with what the file says about it.

use alloc::{
    string::{String, ToString},
    sync::Arc,
};

use super::{BoardError, board, export, lurd};
use crate::level::{Level, Moves};

/// A place in a [`Collection`](super::Collection). It holds its board as the file has it, so a
/// collection is never much larger than its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub(super) number: usize,
    /// The line of the file on which `board` starts, from 1.
    pub(super) line: usize,
    pub(super) board: String,
    pub(super) title: Option<String>,
    /// Shared, since a whole collection may have the same one.
    pub(super) author: Option<Arc<str>>,
    pub(super) notes: String,
    /// A line each.
    pub(super) solutions: String,
}

/// Why an [`Entry`] is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("level {number}, line {line}: {cause}")]
#[non_exhaustive]
pub struct EntryError {
    /// The level's place in its file, from 1.
    pub number: usize,
    /// The line at fault, or else the board's first, from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: BoardError,
}

impl Entry {
    /// An entry for `level`, to be exported.
    pub fn new(level: &Level, title: Option<&str>, author: Option<&str>) -> Self {
        Self {
            number: 1,
            line: 1,
            board: export::board(level),
            title: title.and_then(label),
            author: author.and_then(label).map(Arc::from),
            ..Self::default()
        }
    }

    /// The place in the collection, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The title. It is the file's text, so escape it wherever it is shown.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The level's own author, or else the collection's.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The comments and dates, if any.
    pub fn notes(&self) -> &str {
        self.notes.trim_end()
    }

    /// Expands and validates the board. Each call does so anew.
    pub fn level(&self) -> Result<Level, EntryError> {
        board::build(&self.board).map_err(|(offset, cause)| EntryError {
            number: self.number,
            line: self.line + offset,
            cause,
        })
    }

    /// The saved solutions as written, less whitespace. They may be wrong: pass them to
    /// [`replay`](super::replay).
    pub fn solutions(&self) -> impl Iterator<Item = &str> {
        self.solutions.lines()
    }

    /// Saves `moves` with the level, unless they are empty or saved already.
    pub fn add_solution(&mut self, moves: &Moves) {
        let is_same = |saved| {
            lurd::parse_moves(saved).is_ok_and(|saved| saved.into_iter().eq(moves.directions()))
        };
        if !moves.is_empty() && !self.solutions().any(is_same) {
            self.solutions += &moves.to_string();
            self.solutions.push('\n');
        }
    }
}

/// `text` as a title or a name: on one line, without surrounding whitespace or a leading `;`.
pub(super) fn label(text: &str) -> Option<String> {
    let text = strip_marker(text).trim_end();
    (!text.is_empty()).then(|| text.replace(['\n', '\r'], " "))
}

/// `text` without the whitespace and `;` that start it.
pub(super) fn strip_marker(text: &str) -> &str {
    text.trim_start_matches(|symbol: char| symbol == ';' || symbol.is_whitespace())
}
