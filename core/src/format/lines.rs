//! The lines of XSB and SOK text, with comments folded and metadata recognised.

use core::ops::Range;

use super::entry::strip_marker;

/// The key of a `Key: value` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Title,
    Author,
    Collection,
    /// The name of the saved game above, as JSoko writes it.
    GameName,
    /// Metadata that is only kept. It is known so that it is not taken for a title.
    Other,
}

const KEYS: [(&str, Key); 19] = [
    ("title", Key::Title),
    ("author", Key::Author),
    ("collection", Key::Collection),
    ("solution name", Key::GameName),
    ("snapshot name", Key::GameName),
    ("date", Key::Other),
    ("date created", Key::Other),
    ("date of last change", Key::Other),
    ("author comment", Key::Other),
    ("copyright", Key::Other),
    ("email", Key::Other),
    ("e-mail", Key::Other),
    ("homepage", Key::Other),
    ("website", Key::Other),
    ("difficulty", Key::Other),
    ("solver", Key::Other),
    ("optimizer", Key::Other),
    ("own solution", Key::Other),
    ("solution comment end", Key::Other),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content<'a> {
    Blank,
    /// A line that only parts paragraphs: `-----` or a bare `;`.
    Separator,
    /// A `::` line, which is for those who open the file in an editor.
    Skipped,
    Field(Key, &'a str),
    /// The text of a one-line comment, or the inside of a block.
    Comment {
        body: &'a str,
        is_closed: bool,
    },
    Text,
}

pub(super) struct Line<'a> {
    pub content: Content<'a>,
    /// Without trailing whitespace. A comment block is one line with many inside.
    pub text: &'a str,
    /// Its bytes, the line end included.
    pub span: Range<usize>,
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    text: &'a str,
    /// The bytes still to read.
    rest: Range<usize>,
    /// Where the last `Comment-End:` of the text starts, or 0.
    last_comment_end: usize,
}

#[derive(PartialEq)]
pub(super) enum Marker {
    Comment,
    CommentEnd,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut offset = text.len();
        let is_end = |line: &str| {
            offset -= line.len();
            marker(line) == Some(Marker::CommentEnd)
        };
        let is_found = text.contains(':') && text.split_inclusive('\n').rev().any(is_end);
        Self {
            text,
            rest: 0..text.len(),
            last_comment_end: if is_found { offset } else { 0 },
        }
    }

    /// The lines of a part of the text, each read as it is in the whole.
    pub fn within(&self, rest: Range<usize>) -> Self {
        Self { rest, ..*self }
    }

    /// The line that starts at `offset`, with its end.
    fn raw(&self, offset: usize) -> &'a str {
        let rest = &self.text[offset..];
        let end = rest.bytes().position(|byte| byte == b'\n');
        &rest[..end.map_or(rest.len(), |end| end + 1)]
    }

    /// Takes what belongs to the bare `Comment:` just read.
    fn comment_block(&mut self) -> Content<'a> {
        let start = self.rest.start;
        let (mut offset, mut paragraph_end) = (start, None);
        while offset <= self.last_comment_end {
            let line = self.raw(offset);
            match marker(line) {
                Some(Marker::CommentEnd) => {
                    self.rest.start = offset + line.len();
                    let (body, is_closed) = (&self.text[start..offset], true);
                    return Content::Comment { body, is_closed };
                }
                Some(Marker::Comment) => break,
                None if line.trim().is_empty() => _ = paragraph_end.get_or_insert(offset),
                None => {}
            }
            offset += line.len();
        }
        self.rest.start = paragraph_end.unwrap_or(offset);
        let (body, is_closed) = (&self.text[start..self.rest.start], false);
        Content::Comment { body, is_closed }
    }

    fn classify(&mut self, line: &'a str) -> Content<'a> {
        if line.is_empty() {
            return Content::Blank;
        }
        if is_skipped(line) {
            return Content::Skipped;
        }
        let Some((key, value)) = field(line) else {
            let is_rule = |symbol: char| "-_=~".contains(symbol) || symbol.is_whitespace();
            let is_separator = line.chars().all(is_rule) || strip_marker(line).is_empty();
            return if is_separator {
                Content::Separator
            } else {
                Content::Text
            };
        };
        match marker(line) {
            Some(Marker::Comment) if value.is_empty() => self.comment_block(),
            Some(_) => Content::Comment {
                body: value,
                is_closed: true,
            },
            None => KEYS
                .iter()
                .find(|(name, _)| key.eq_ignore_ascii_case(name))
                .map_or(Content::Text, |&(_, key)| Content::Field(key, value)),
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let start = self.rest.start;
        let line = self.raw(start);
        self.rest.start += line.len();
        let content = self.classify(line.trim_end());
        let span = start..self.rest.start;
        Some(Line {
            content,
            text: self.text[span.clone()].trim_end(),
            span,
        })
    }
}

pub(super) fn is_skipped(line: &str) -> bool {
    line.trim_start().starts_with("::")
}

/// Whether `line` starts or ends a comment.
pub(super) fn marker(line: &str) -> Option<Marker> {
    let (key, _) = field(line)?;
    if key.eq_ignore_ascii_case("comment") {
        return Some(Marker::Comment);
    }
    key.eq_ignore_ascii_case("comment-end")
        .then_some(Marker::CommentEnd)
}

/// The two sides of `Key: value`.
pub(super) fn field(line: &str) -> Option<(&str, &str)> {
    let colon = line.bytes().position(|byte| byte == b':')?;
    Some((
        strip_marker(&line[..colon]).trim_end(),
        line[colon + 1..].trim(),
    ))
}

pub(super) fn count_ends(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}
