//! Taking off what mail, forums and chats put around a board. Every line keeps its number.

use alloc::{borrow::Cow, string::String};

use super::lines::{Content, Lines};
use super::rows;

/// `line` without the `>` marks that quote it, if it has any.
pub(super) fn unquoted(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|symbol: char| symbol == '>' || symbol.is_whitespace());
    let last = line[..line.len() - rest.len()].rfind('>')?;
    Some(&line[last + 1..])
}

/// `text` with its quoted passages unquoted, where they hold a board. Others may be titles.
pub(super) fn unquote(text: &str) -> Cow<'_, str> {
    if !text.contains('>') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let mut take = |passage: &str, after: &str| {
        if !passage.contains(['#', '*']) {
            return plain.extend([passage, after]);
        }
        let lines = || {
            passage
                .split_inclusive('\n')
                .map(|line| unquoted(line).unwrap_or(line))
        };
        let has_margin = lines().all(|line| line.starts_with(char::is_whitespace));
        let margin = |line| str::strip_prefix(line, ' ').filter(|_| has_margin);
        let bare: String = lines().map(|line| margin(line).unwrap_or(line)).collect();
        let has_board = !rows::find_boards(Lines::new(&bare)).is_empty();
        plain.extend([if has_board { &bare } else { passage }, after]);
    };
    let mut start = 0;
    for line in Lines::new(text) {
        if line.content != Content::Blank && unquoted(line.text).is_none() {
            take(&text[start..line.span.start], &text[line.span.clone()]);
            start = line.span.end;
        }
    }
    take(&text[start..], "");
    plain.into()
}

/// `text` with blank lines for its Markdown fences, and without backticks around rows.
pub(super) fn unfence(text: &str) -> Cow<'_, str> {
    if !text.contains(['`', '~']) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for line in Lines::new(text) {
        let marks = line.text.trim_start();
        let language = marks.strip_prefix("```").or(marks.strip_prefix("~~~"));
        let row = line.text.trim_matches('`');
        match line.content {
            Content::Text if rows::edge(row) == Some(true) => plain.extend([row, "\n"]),
            Content::Text | Content::Separator
                if language.is_some_and(|language| !language.trim().contains(' ')) =>
            {
                plain.push('\n');
            }
            _ => plain += &text[line.span],
        }
    }
    plain.into()
}
