//! The levels of a text that is still being written.

use alloc::{string::String, vec::Vec};

use super::lines::{Marker, field, marker};
use super::{Collection, Entry, FileError, MAX_FILE_BYTES};

/// Gives out each level once, with the number and the line that it has in the whole text.
///
/// It keeps the header, which bears on every level, and the text from the last board given out. So
/// a stream may run for ever, and the limits of a file apply to what is waiting.
#[derive(Default)]
pub struct Stream {
    text: String,
    /// The bytes before the first board, once that has been given out.
    header: usize,
    given: usize,
    /// The lines that have been cut out after the header.
    cut_lines: usize,
}

impl Stream {
    /// Appends to the text.
    pub fn push(&mut self, text: &str) {
        self.text += text;
    }

    /// Whether the text ends in a blank line, as that of a writer who awaits an answer does.
    pub fn is_at_blank_line(&self) -> bool {
        let last = (self.text.strip_suffix('\n')).and_then(|text| text.rsplit('\n').next());
        last.is_some_and(|line| line.trim().is_empty())
    }

    /// The new levels that another board follows, and the last one too if the writer `is_waiting`.
    pub fn arrived(&mut self, is_waiting: bool) -> Result<Vec<Entry>, FileError> {
        if self.text.len() > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        let text = self.settled();
        let mut entries = entries(text)?;
        if !(is_waiting && text.len() == self.text.len())
            && let Some(last) = entries.pop()
        {
            // Whether each `Title:` names the board above or below depends on whether the last
            // board gets one. Where that makes a difference, the levels have to wait.
            let text = &text[..line_start(text, last.line + last.board.lines().count())];
            let count = entries.len();
            entries = self::entries(text)?;
            let if_titled = self::entries(&[text, "Title: ?"].concat())?;
            entries.truncate(count);
            if !(entries.iter().zip(&if_titled)).all(|(a, b)| a.title == b.title) {
                entries.clear();
            }
        }
        Ok(self.give(entries))
    }

    /// The new levels, when the text is complete.
    pub fn finish(&mut self) -> Result<Vec<Entry>, FileError> {
        let entries = Collection::parse(&self.text)?.entries;
        Ok(self.give(entries))
    }

    /// The lines in which no later text can make or unmake a board.
    fn settled(&self) -> &str {
        let text = &self.text[..self.text.rfind('\n').map_or(0, |end| end + 1)];
        let is_xml = text.trim_start().starts_with('<');
        if is_xml || text.lines().any(|line| line.trim_end().contains('\r')) {
            return "";
        }
        let mut start = text.len();
        let last_marked = text[self.header..].split_inclusive('\n').rfind(|line| {
            start -= line.len();
            marker(line).is_some()
        });
        let opens_comment = |line: &str| {
            marker(line) == Some(Marker::Comment)
                && field(line).is_some_and(|(_, value)| value.is_empty())
        };
        match last_marked {
            Some(line) if opens_comment(line) => &text[..start],
            _ => text,
        }
    }

    /// Those of the text's first `entries` that are new. It forgets all but the last.
    fn give(&mut self, entries: Vec<Entry>) -> Vec<Entry> {
        let (Some(first), Some(last)) = (entries.first(), entries.last()) else {
            return entries;
        };
        let (old, earlier_cut) = (usize::from(self.given > 0), self.cut_lines);
        self.header = line_start(&self.text, first.line);
        self.text
            .drain(self.header..line_start(&self.text, last.line));
        self.cut_lines += last.line - first.line;
        let renumber = |entry: Entry| {
            self.given += 1;
            Entry {
                number: self.given,
                line: entry.line + earlier_cut,
                ..entry
            }
        };
        entries.into_iter().skip(old).map(renumber).collect()
    }
}

/// The levels of a text that may not have any yet.
fn entries(text: &str) -> Result<Vec<Entry>, FileError> {
    match Collection::parse(text) {
        Err(FileError::TooManyLevels) => Err(FileError::TooManyLevels),
        read => Ok(read.unwrap_or_default().entries),
    }
}

/// Where the line of this number, from 1, starts.
fn line_start(text: &str, line: usize) -> usize {
    let above = text.split_inclusive('\n').take(line - 1);
    above.map(str::len).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::EntryError;
    use crate::level::Level;

    /// `^` is a board, and `!` one without a player.
    fn drawn(text: &str) -> String {
        text.replace('^', "#####\n#@$.#\n#####\n")
            .replace('!', "#####\n# $.#\n#####\n")
    }

    type Seen = (usize, Option<String>, Result<Level, EntryError>);

    fn seen(entries: &[Entry]) -> Vec<Seen> {
        let see = |entry: &Entry| (entry.number, entry.title.clone(), entry.level());
        entries.iter().map(see).collect()
    }

    #[test]
    fn however_a_text_is_cut_it_gives_the_levels_of_the_file() {
        for text in [
            "^\n!\n^\n!",
            "; 1\n\n^\n; 2\n\n!\n; 3\n\n^",
            "^; One\n\n!; Two\n\n^; Three",
            "^Title: A\n\n!Title: B\n\n^Title: C\n\n^",
            "Title: All\n\n^\nTitle: A\n\n!\nTitle: B\n\n^\nTitle: C\n",
            "Title: A\n^\nTitle: B\n!\nTitle: C\n^",
            "Title: A\n\n^\nTitle: B\n\n!\nTitle: C\n\n^",
            "^Comment:\n\n^\n^\nComment-End:\n\n!Comment:\nopen\n\n^\n^",
            "```\n^```\n> 5#|#@$.#|5#\n\n!",
            "5#|#@$.#|5#\r\r5#|#@$.#|5#\n\n!\n^",
            "<a><Level Id='1'><L>#####</L><L>#@$.#</L><L>#####</L></Level>\n\n^\n^</a>",
        ] {
            for text in [drawn(text), drawn(text).replace('\n', "\r\n")] {
                let whole = seen(Collection::parse(&text).unwrap().entries());
                for size in 1..text.len() {
                    let (mut stream, mut entries) = (Stream::default(), Vec::new());
                    for piece in text.as_bytes().chunks(size) {
                        stream.push(str::from_utf8(piece).unwrap());
                        entries.extend(stream.arrived(false).unwrap());
                    }
                    entries.extend(stream.finish().unwrap());
                    assert_eq!(seen(&entries), whole, "{size} bytes at a time of {text}");
                }
            }
        }
    }

    #[test]
    fn a_writer_who_waits_gets_each_level_and_the_stream_stays_small() {
        for form in [
            "^\n",
            "; ?\n!\n",
            "; ?\n\n^\n",
            "^Title: ?\n\n",
            "^\nTitle: ?\n\n",
            "Title: ?\n!\n",
            "Title: ?\n\n^\n",
        ] {
            let turns = ["a", "b", "c", "d"].map(|title| drawn(form).replace('?', title));
            let whole = seen(Collection::parse(&turns.concat()).unwrap().entries());
            let mut stream = Stream::default();
            for (turn, expected) in turns.iter().zip(whole) {
                stream.push(turn);
                assert!(stream.is_at_blank_line());
                assert_eq!(seen(&stream.arrived(true).unwrap()), [expected], "{form}");
                assert!(stream.text.len() <= turn.len());
            }
            assert_eq!(stream.finish().unwrap(), []);
        }
    }

    #[test]
    fn the_next_board_ends_a_level() {
        let mut stream = Stream::default();
        stream.push(&drawn("^Title: A\n\n^"));
        assert!(!stream.is_at_blank_line());
        let entries = stream.arrived(false).unwrap();
        assert_eq!((entries.len(), entries[0].title()), (1, Some("A")));
    }
}
