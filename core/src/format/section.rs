//! What the text that belongs to one level, or to the collection, says.

use alloc::string::String;
use core::{mem, ops::Range};

use super::entry::label;
use super::game::{self, Games};
use super::lines::{Content, Key, Line, is_skipped};
use super::{lurd, notes, paste, rows};

#[derive(Default)]
pub(super) struct Section {
    pub title: Option<String>,
    pub author: Option<String>,
    /// As written.
    pub notes: String,
    pub games: Games,
}

/// The notes being read, and the game that they follow, if any.
#[derive(Default)]
struct Passage<'a> {
    label: &'a str,
    moves: String,
    notes: String,
}

/// A line of the notes that names a game if moves come next.
struct Label<'a> {
    text: &'a str,
    place: Range<usize>,
    /// Whether it does so across blank lines too.
    is_sure: bool,
}

impl Section {
    /// Adds what `lines` say. The first `title_key` and the first author count; any more are
    /// notes. Only the text of a level `has_games`.
    pub fn read<'a>(
        &mut self,
        lines: impl Iterator<Item = Line<'a>>,
        title_key: Key,
        has_games: bool,
    ) {
        let mut passage = Passage::default();
        let mut candidate: Option<Label<'a>> = None;
        let (mut previous, mut is_in_moves) = (Content::Blank, false);
        for line in lines {
            if has_games && line.content == Content::Text {
                if is_in_moves && line.text.chars().all(lurd::is_allowed) {
                    passage.add_moves(line.text);
                    continue;
                }
                if let Some((own_label, moves)) = game::moves_of(line.text) {
                    let above = candidate.take().filter(|_| own_label.is_none());
                    let above = above.map(|label| {
                        passage.notes.drain(label.place);
                        label.text
                    });
                    self.finish(mem::take(&mut passage));
                    passage.label = own_label.or(above).unwrap_or("");
                    passage.add_moves(moves);
                    (previous, is_in_moves) = (Content::Blank, true);
                    continue;
                }
            }
            let start = passage.notes.len();
            match line.content {
                Content::Field(key, value) if key == title_key && self.title.is_none() => {
                    self.title = label(value);
                    passage.skip_field();
                }
                Content::Field(Key::Author, value) if self.author.is_none() => {
                    self.author = label(value);
                    passage.skip_field();
                }
                _ => notes::push(&mut passage.notes, &line),
            }
            candidate = match line.content {
                Content::Skipped => continue,
                Content::Blank | Content::Separator => candidate.filter(|label| label.is_sure),
                Content::Text if previous != Content::Text || game::is_label(line.text) => {
                    let is_alone = matches!(previous, Content::Blank | Content::Separator);
                    Some(Label {
                        text: line.text,
                        place: start..passage.notes.len(),
                        is_sure: is_alone || game::is_label(line.text),
                    })
                }
                _ => None,
            };
            (previous, is_in_moves) = (line.content, false);
        }
        self.finish(passage);
    }

    fn finish(&mut self, passage: Passage<'_>) {
        let notes = passage.notes.trim_end();
        if !passage.moves.is_empty() {
            self.games.push(passage.label, &passage.moves, notes);
        } else if self.notes.is_empty() {
            self.notes = notes.into();
        } else if !notes.is_empty() {
            self.notes.extend(["\n\n", notes.trim_start_matches('\n')]);
        }
    }
}

impl Passage<'_> {
    fn add_moves(&mut self, moves: &str) {
        self.moves.extend(moves.split_whitespace());
    }

    /// Leaves out a line that export writes elsewhere, without joining two runs of rows or moves.
    fn skip_field(&mut self) {
        let is_row = |line| rows::edge(paste::unquoted(line).unwrap_or(line)).is_some();
        let would_join = match self.notes.lines().next_back() {
            Some(line) => is_row(line) || is_skipped(line),
            None => !self.moves.is_empty(),
        };
        if would_join {
            notes::end_paragraph(&mut self.notes);
        }
    }
}
