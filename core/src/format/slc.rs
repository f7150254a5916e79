//! Reading SLC, the XML format. It streams, since a tree of a large file would not fit in a tab.

use alloc::{
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::{fmt::Display, iter, mem};

use xmlparser::{ElementEnd, Reference, StrSpan, Stream, Token, Tokenizer};

use super::{Collection, Entry, FileError, entry::label, lines::count_ends, notes};

/// Real files nest four deep.
const MAX_NESTING: usize = 64;

pub(super) fn read(text: &str) -> Result<Collection, FileError> {
    // A declaration must come first, but a paste often starts with an empty line.
    let document = text.trim_start();
    let mut reader = Reader {
        document,
        line: 1 + count_ends(&text[..text.len() - document.len()]),
        ..Reader::default()
    };
    for token in Tokenizer::from(document) {
        reader.take(token.map_err(|error| FileError::Xml(error.to_string()))?)?;
    }
    match reader.open.pop() {
        Some(name) => Err(reader.fault(document.len(), format_args!("<{name}> is never closed"))),
        None if reader.collection.entries.is_empty() => Err(FileError::NoLevel),
        None => Ok(Collection {
            notes: notes::plain(&reader.collection.written_notes),
            ..reader.collection
        }),
    }
}

#[derive(Default)]
struct Reader<'a> {
    document: &'a str,
    /// The line on which byte `counted` of the document lies.
    line: usize,
    counted: usize,
    /// The names of the open elements, outermost first.
    open: Vec<&'a str>,
    /// The text since the last tag.
    text: String,
    collection: Collection,
    entry: Entry,
    /// The line of the entry's latest row.
    row_line: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, token: Token<'a>) -> Result<(), FileError> {
        match token {
            Token::ElementStart { local, .. } => self.start(local)?,
            Token::Attribute { local, value, .. } => {
                let value = label(&self.decode(value)?);
                match (self.open.last().copied(), local.as_str()) {
                    (Some("Level"), "Id") => self.entry.title = value,
                    (Some("Level"), "Copyright") => self.entry.author = value.map(Arc::from),
                    (Some("LevelCollection"), "Copyright") => {
                        self.collection.author = value.map(Arc::from);
                    }
                    _ => {}
                }
            }
            Token::Text { text } => {
                let text = self.decode(text)?;
                self.text += &text;
            }
            Token::Comment { text, .. } => self.note(&text),
            Token::Cdata { text, .. } => self.text += &text,
            Token::ElementEnd { end, span } => match end {
                ElementEnd::Open => {}
                ElementEnd::Close(_, name) if self.open.last() != Some(&name.as_str()) => {
                    return Err(self.fault(span.start(), format_args!("unexpected </{name}>")));
                }
                ElementEnd::Close(..) | ElementEnd::Empty => self.end(span.start())?,
            },
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, name: StrSpan<'a>) -> Result<(), FileError> {
        if self.open.len() == MAX_NESTING {
            let cause = format_args!("elements nest more than {MAX_NESTING} deep");
            return Err(self.fault(name.start(), cause));
        }
        if name.as_str() == "Level" {
            self.row_line = self.line_at(name.start());
            self.entry = Entry {
                line: self.row_line,
                ..Entry::default()
            };
        }
        self.open.push(name.as_str());
        self.text.clear();
        Ok(())
    }

    fn end(&mut self, offset: usize) -> Result<(), FileError> {
        match self.open[..] {
            [.., "Level", "L"] => self.end_row(offset),
            [.., "Level"] => {
                let mut entry = mem::take(&mut self.entry);
                entry.author = entry.author.or_else(|| self.collection.author.clone());
                entry.notes = notes::plain(&entry.written_notes);
                self.collection.push(entry)?;
            }
            [_, "Title"] => self.collection.title = label(&self.text),
            [_, key @ ("Email" | "Url")] => {
                // Under the keys that JSoko reads.
                let key = if key == "Url" { "Homepage" } else { key };
                let line = label(&self.text).map(|value| format!("{key}: {value}\n"));
                self.collection.written_notes.extend(line);
            }
            [_, .., _] => {
                let text = mem::take(&mut self.text);
                self.note(&text);
            }
            _ => {}
        }
        self.open.pop();
        self.text.clear();
        Ok(())
    }

    /// Adds to the notes of the open level, or else to the collection's.
    fn note(&mut self, text: &str) {
        let written = match self.open.contains(&"Level") {
            true => &mut self.entry.written_notes,
            false => &mut self.collection.written_notes,
        };
        let lines: String = text
            .trim()
            .lines()
            .flat_map(|line| [line.trim(), "\n"])
            .collect();
        notes::push_comment(written, &lines);
    }

    /// Appends a row. The board's lines follow the file's, so that errors can name their line.
    fn end_row(&mut self, offset: usize) {
        let line = self.line_at(offset);
        let board = &mut self.entry.board;
        match line - mem::replace(&mut self.row_line, line) {
            0 if !board.is_empty() => board.push('|'),
            lines => board.extend(iter::repeat_n('\n', lines)),
        }
        match self.text.trim_start_matches(['\r', '\n']).trim_end() {
            "" => board.push('-'),
            row => board.push_str(row),
        }
    }

    /// `raw` with its character references and predefined entities replaced.
    fn decode(&mut self, raw: StrSpan<'_>) -> Result<String, FileError> {
        let mut pieces = raw.split('&');
        let mut text = String::from(pieces.next().unwrap_or(""));
        let mut at = text.len();
        for piece in pieces {
            let reference = &raw[at..=at + piece.len()];
            let mut stream = Stream::from(reference);
            let Some(Reference::Char(symbol)) = stream.try_consume_reference() else {
                return Err(self.fault(raw.start() + at, "unknown entity: write & as &amp;"));
            };
            text.push(symbol);
            text += &reference[stream.pos()..];
            at += reference.len();
        }
        Ok(text)
    }

    /// The line of byte `offset`, which is never less than in the call before.
    fn line_at(&mut self, offset: usize) -> usize {
        self.line += count_ends(&self.document[mem::replace(&mut self.counted, offset)..offset]);
        self.line
    }

    fn fault(&mut self, offset: usize, cause: impl Display) -> FileError {
        FileError::Xml(format!("line {}: {cause}", self.line_at(offset)))
    }
}
