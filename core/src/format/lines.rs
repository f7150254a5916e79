//! The lines of XSB and SOK text, with comments folded and metadata recognised.

use core::ops::Range;

use super::entry::strip_marker;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content<'a> {
    Blank,
    Title(&'a str),
    Author(&'a str),
    Collection(&'a str),
    /// A date, a one-line comment or the inside of a comment block.
    Note(&'a str),
    /// Anything else, without trailing whitespace.
    Text(&'a str),
}

pub(super) struct Line<'a> {
    pub content: Content<'a>,
    /// From 1.
    pub number: usize,
    /// Its bytes, the line end included.
    pub span: Range<usize>,
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    text: &'a str,
    offset: usize,
    number: usize,
    /// Cleared when a search for `Comment-End:` fails, so that no line is searched twice.
    may_end_comment: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            offset: 0,
            number: 0,
            may_end_comment: true,
        }
    }

    fn next_raw(&mut self) -> Option<&'a str> {
        let rest = &self.text[self.offset..];
        let end = rest.bytes().position(|byte| byte == b'\n');
        let length = end.map_or(rest.len(), |end| end + 1);
        self.offset += length;
        self.number += 1;
        (length > 0).then(|| rest[..length].trim_end())
    }

    /// Skips past the next `Comment-End:`, if there is one, and returns what lies before it.
    fn comment_block(&mut self) -> &'a str {
        let mut ahead = self.clone();
        while self.may_end_comment {
            let end = ahead.offset;
            match ahead.next_raw() {
                Some(line) if ends_comment(line) => {
                    let block = &self.text[self.offset..end];
                    *self = ahead;
                    return block;
                }
                Some(_) => {}
                None => self.may_end_comment = false,
            }
        }
        ""
    }

    fn classify(&mut self, line: &'a str) -> Content<'a> {
        if line.is_empty() {
            return Content::Blank;
        }
        let Some((key, value)) = field(line) else {
            return Content::Text(line);
        };
        let is = |name: &str| key.eq_ignore_ascii_case(name);
        match () {
            () if is("title") => Content::Title(value),
            () if is("author") => Content::Author(value),
            () if is("collection") => Content::Collection(value),
            () if is("date") => Content::Note(strip_marker(line)),
            () if is("comment") && value.is_empty() => Content::Note(self.comment_block()),
            () if is("comment") || is("comment-end") => Content::Note(value),
            () => Content::Text(line),
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        loop {
            let start = self.offset;
            let line = self.next_raw()?;
            if !is_skipped(line) {
                return Some(Line {
                    number: self.number,
                    content: self.classify(line),
                    span: start..self.offset,
                });
            }
        }
    }
}

pub(super) fn is_skipped(line: &str) -> bool {
    line.trim_start().starts_with("::")
}

pub(super) fn ends_comment(line: &str) -> bool {
    field(line).is_some_and(|(key, _)| key.eq_ignore_ascii_case("comment-end"))
}

/// The two sides of `Key: value`.
pub(super) fn field(line: &str) -> Option<(&str, &str)> {
    let colon = line.bytes().position(|byte| byte == b':')?;
    Some((
        strip_marker(&line[..colon]).trim_end(),
        line[colon + 1..].trim(),
    ))
}
