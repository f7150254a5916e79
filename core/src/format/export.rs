//! Writing SOK.

use alloc::{string::String, vec::Vec};

use super::{Collection, Entry, MAX_FILE_BYTES, board::can_be_edge, lines::ends_comment};
use crate::level::Level;

pub(super) fn collection(collection: &Collection) -> String {
    let mut text = String::new();
    // Not `Title:`, which here would shift every level's title if the last level had none.
    field(&mut text, "Collection", collection.title());
    field(&mut text, "Author", collection.author());
    comment(&mut text, collection.notes());
    for level in collection.entries() {
        if !text.is_empty() {
            text.push('\n');
        }
        entry(&mut text, level, collection);
    }
    text
}

fn entry(text: &mut String, entry: &Entry, collection: &Collection) {
    // An invalid board goes out as it came in. So does every board once the text is full: coded
    // boards can expand a thousandfold.
    match (text.len() < MAX_FILE_BYTES).then(|| entry.level()) {
        Some(Ok(level)) => lines(text, board(&level).lines()),
        _ => lines(text, entry.board.lines().filter(|line| !line.is_empty())),
    }
    field(text, "Title", entry.title());
    if entry.author != collection.author {
        field(text, "Author", entry.author());
    }
    comment(text, entry.notes());
    for solution in entry.solutions() {
        lines(text, ["", "Solution", solution]);
    }
}

/// The start of `level`, in lines that a reader takes for one board.
pub(super) fn board(level: &Level) -> String {
    let xsb = level.xsb(level.start());
    let rows: Vec<&str> = xsb
        .split('\n')
        .map(|row| if row.is_empty() { "-" } else { row })
        .collect();
    // Decoration without a wall is no first or last line, but may share a line with other rows.
    let has_edges = [rows.first(), rows.last()]
        .into_iter()
        .flatten()
        .all(|row| can_be_edge(row));
    rows.join(if has_edges { "\n" } else { "|" })
}

fn field(text: &mut String, key: &str, value: Option<&str>) {
    if let Some(value) = value {
        text.extend([key, ": ", value, "\n"]);
    }
}

fn comment(text: &mut String, notes: &str) {
    if !notes.is_empty() {
        lines(text, ["Comment:"]);
        lines(text, notes.lines().filter(|line| !ends_comment(line)));
        lines(text, ["Comment-End:"]);
    }
}

fn lines<'a>(text: &mut String, lines: impl IntoIterator<Item = &'a str>) {
    text.extend(lines.into_iter().flat_map(|line| [line, "\n"]));
}
