//! The solutions and snapshots that a file saves with a level.

use alloc::{format, string::String};

use super::entry::{label, strip_marker};
use super::lines::{Content, Key, Lines, field};
use super::{lurd, notes};

/// A solution, or a snapshot of a game in progress, as a file has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedGame<'a> {
    /// The line above the moves, or nothing.
    pub(super) label: &'a str,
    moves: &'a str,
    pub(super) written_notes: &'a str,
}

impl<'a> SavedGame<'a> {
    /// The name, such as `Solution/Moves`. It is the file's text, so escape it where it is shown.
    pub fn name(&self) -> Option<&'a str> {
        let given = Lines::new(self.written_notes).find_map(|line| match line.content {
            Content::Field(Key::GameName, name) if !name.is_empty() => Some(name),
            _ => None,
        });
        let label = strip_marker(self.label).trim_end_matches([':', ' ']);
        given.or((!label.is_empty()).then_some(label))
    }

    /// The moves as written, less whitespace. They may be wrong: pass them to
    /// [`replay`](super::replay).
    pub fn moves(&self) -> &'a str {
        self.moves
    }

    /// How many of the moves had been made when the game was saved, if a `*` marks that.
    pub fn position(&self) -> Option<usize> {
        lurd::position(self.moves)
    }

    /// The text under the moves, if any.
    pub fn notes(&self) -> String {
        notes::plain(self.written_notes)
    }
}

/// The games of one level, packed because a file may hold millions. Each is its label, a line
/// feed, its moves, a line feed, its notes and a carriage return.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Games(String);

impl Games {
    pub fn iter(&self) -> impl Iterator<Item = SavedGame<'_>> {
        self.0.split_terminator('\r').filter_map(|game| {
            let (label, rest) = game.split_once('\n')?;
            let (moves, written_notes) = rest.split_once('\n')?;
            Some(SavedGame {
                label,
                moves,
                written_notes,
            })
        })
    }

    pub fn push(&mut self, label: &str, moves: &str, written_notes: &str) {
        self.0
            .extend([label, "\n", moves, "\n", written_notes, "\r"]);
    }

    /// Adds a game under any `name`. JSoko knows a game by a word in its label, so other names go
    /// where JSoko puts them, on a line under the moves.
    pub fn push_named(&mut self, name: &str, is_solution: bool, moves: &str, written_notes: &str) {
        let kind = if is_solution { "Solution" } else { "Snapshot" };
        let name = label(name).unwrap_or(kind.into());
        let mut notes = String::new();
        let is_plain = is_label(&name) && !name.contains(':');
        if !is_plain {
            notes = format!("{kind} name: {name}\n");
        }
        Lines::new(written_notes)
            .filter(|line| !matches!(line.content, Content::Field(Key::GameName, _)))
            .for_each(|line| notes::push(&mut notes, &line));
        self.push(if is_plain { &name } else { kind }, moves, notes.trim_end());
    }
}

/// The moves with which `line` starts a game, if it does, and the label in `Solution: rrU`.
pub(super) fn moves_of(line: &str) -> Option<(Option<&str>, &str)> {
    let (label, moves) = match field(line) {
        Some((key, moves)) if key.eq_ignore_ascii_case("solution") => (Some(key), moves),
        _ => (None, line),
    };
    (moves.chars().all(lurd::is_allowed) && moves.contains(lurd::is_letter))
        .then_some((label, moves))
}

/// Whether `line` starts as the labels of YASC and JSoko do.
pub(super) fn is_label(line: &str) -> bool {
    const WORDS: [&str; 5] = [
        "solution",
        "best solution",
        "snapshot",
        "reverse mode snapshot",
        "savegame",
    ];
    let line = strip_marker(line);
    WORDS.iter().any(|word| {
        line.split_at_checked(word.len())
            .is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)
            })
    })
}
