//! Notes have two forms. As *written*, they are the file's own lines, with `Comment:` markers and
//! `::` lines, and export gives them back. *Plain*, they are what a reader is shown.

use alloc::string::String;

use super::lines::{Content, Key, Line, Lines, marker};

/// Adds `line` to `written` notes, closing it if it is an open comment.
pub(super) fn push(written: &mut String, line: &Line<'_>) {
    if line.content == Content::Blank {
        return end_paragraph(written);
    }
    push_lines(written, line.text);
    if let Content::Comment {
        is_closed: false, ..
    } = line.content
    {
        *written += "Comment-End:\n";
    }
}

pub(super) fn end_paragraph(written: &mut String) {
    if written != "\n" && !written.ends_with("\n\n") {
        written.push('\n');
    }
}

/// Adds any `text` to `written` notes, as a comment, so that none of it can be misread.
pub(super) fn push_comment(written: &mut String, text: &str) {
    let mut is_open = false;
    for line in text.lines() {
        // A block cannot hold a marker, but a one-line comment can.
        let is_marker = marker(line).is_some();
        if is_open == is_marker {
            *written += if is_open {
                "Comment-End:\n"
            } else {
                "Comment:\n"
            };
            is_open = !is_open;
        }
        *written += if is_marker { "Comment: " } else { "" };
        push_lines(written, line);
    }
    if is_open {
        *written += "Comment-End:\n";
    }
}

/// The plain form of `written` notes.
pub(super) fn plain(written: &str) -> String {
    let mut text = String::new();
    for line in Lines::new(written) {
        match line.content {
            Content::Skipped | Content::Field(Key::GameName, _) => {}
            Content::Blank | Content::Separator => end_paragraph(&mut text),
            Content::Comment { body, .. } => {
                body.lines().for_each(|line| push_lines(&mut text, line));
            }
            Content::Field(..) | Content::Text => push_lines(&mut text, line.text),
        }
    }
    text.trim_start_matches('\n').trim_end().into()
}

/// Adds whole lines, with no trailing whitespace and no carriage return.
fn push_lines(notes: &mut String, text: &str) {
    for line in text.split('\n') {
        let symbols = line.trim_end().chars();
        notes.extend(symbols.map(|symbol| if symbol == '\r' { ' ' } else { symbol }));
        notes.push('\n');
    }
}
