//! The levels of a text that is still being written.

use alloc::{string::String, vec::Vec};

use super::gap::Gap;
use super::lines::{Content, Key, Lines, Marker, field, marker};
use super::{Collection, Entry, FileError, MAX_FILE_BYTES, rows};

/// Gives out each level once, with the number and the line that it has in the whole text.
///
/// It keeps the header, which bears on every level, and the text from the last board given out. So
/// a stream may run for ever, and the limits of a file apply only to what cannot be given out.
#[derive(Default)]
pub struct Stream {
    text: String,
    /// The bytes before the first board, once that has been given out.
    header: usize,
    given: usize,
    /// The lines that have been cut out after the header.
    cut_lines: usize,
    /// Whether levels wait no longer to learn which way the titles point.
    is_hurried: bool,
    /// Whether the first level was given out under a `Title:`, and had none after it.
    titles_lead: bool,
    /// The title with which the last level was given out.
    last_title: Option<String>,
    late_title: Option<(usize, String)>,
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

    /// The bytes that it holds.
    pub fn held(&self) -> usize {
        self.text.len()
    }

    /// Whether the last board lacks a `Title:` that may yet follow the blank line, as one followed
    /// the board before. Of the first board nothing is known, and `if_first` is the answer.
    pub fn awaits_title(&self, if_first: bool) -> bool {
        let lines = Lines::new(&self.text);
        let boards = rows::find_boards(lines.clone());
        let gap = |span| Gap::read(&lines, span, true, true);
        let Some((last, earlier)) = boards.split_last() else {
            return false;
        };
        gap(last.end..self.text.len()).titles == 0
            && earlier
                .last()
                .map_or(if_first && self.given == 0, |before| {
                    !self.titles_lead && gap(before.end..last.start).has_title_apart()
                })
    }

    /// A level's number and the title that came after the level had been given out.
    pub fn take_late_title(&mut self) -> Option<(usize, String)> {
        self.late_title.take()
    }

    /// The new levels that another board follows, and the last one too if the writer `is_waiting`.
    pub fn arrived(&mut self, is_waiting: bool) -> Result<Vec<Entry>, FileError> {
        self.in_parts(|stream| {
            if stream.text.len() > MAX_FILE_BYTES {
                return Err(FileError::TooLarge);
            }
            let text = stream.settled(stream.text.len());
            match is_waiting && text.len() == stream.text.len() {
                true => entries(text),
                false => stream.followed(text),
            }
        })
    }

    /// The new levels, when the text is complete.
    pub fn finish(&mut self) -> Result<Vec<Entry>, FileError> {
        self.in_parts(|stream| Ok(read(&stream.text)?.entries))
    }

    /// The new levels among those that `read` finds. While the text is more than a file may be,
    /// its front goes out first.
    fn in_parts(
        &mut self,
        read: impl Fn(&Self) -> Result<Vec<Entry>, FileError>,
    ) -> Result<Vec<Entry>, FileError> {
        let mut given = Vec::new();
        loop {
            match read(self) {
                Err(error @ (FileError::TooLarge | FileError::TooManyLevels)) => {
                    self.is_hurried = true;
                    let mut ends = (1..).map(|halvings| self.text.len() >> halvings);
                    let front = ends.find_map(|end| self.followed(self.settled(end)).ok());
                    let front = self.give(front.unwrap_or_default());
                    if front.is_empty() {
                        return Err(error);
                    }
                    given.extend(front);
                }
                read => {
                    given.extend(self.give(read?));
                    return Ok(given);
                }
            }
        }
    }

    /// The levels of `text` that another board follows.
    fn followed(&self, text: &str) -> Result<Vec<Entry>, FileError> {
        let mut entries = entries(text)?;
        let Some(last) = entries.pop() else {
            return Ok(entries);
        };
        // Whether each `Title:` names the board above or below depends on whether the last board
        // gets one. Where that makes a difference, the levels have to wait.
        if text.contains(':') {
            let text = &text[..line_start(text, last.line + last.board.lines().count())];
            let count = entries.len();
            entries = self::entries(text)?;
            entries.truncate(count);
            if !self.is_hurried {
                let if_titled = self::entries(&[text, "Title: ?"].concat())?;
                if !(entries.iter().zip(&if_titled)).all(|(a, b)| a.title == b.title) {
                    entries.clear();
                }
            }
        }
        Ok(entries)
    }

    /// The lines before `end` in which no later text can make or unmake a board.
    fn settled(&self, end: usize) -> &str {
        let line_end = self.text.as_bytes()[..end]
            .iter()
            .rposition(|&byte| byte == b'\n');
        let text = &self.text[..line_end.map_or(0, |end| end + 1)];
        let is_xml = text.trim_start().starts_with('<');
        if is_xml || text.lines().any(|line| line.trim_end().contains('\r')) {
            return "";
        }
        let mut start = text.len();
        let last_marked = text[self.header.min(start)..]
            .split_inclusive('\n')
            .rfind(|line| {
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
        if self.given == 0 {
            let header = Gap::read(&Lines::new(&self.text), 0..self.header, false, true);
            let is_under_title = header.titles > 0 && header.heading.is_none();
            self.titles_lead = is_under_title && entries.len() == 1 && self.awaits_title(true);
        } else if let Some(title) = &first.title
            && first.title != self.last_title
            // The header may be giving it the title of the stream's first level.
            && Lines::new(&self.text[self.header..])
                .any(|line| line.content == Content::Field(Key::Title, title))
            && !self.titles_lead
        {
            self.late_title = Some((self.given, title.clone()));
        }
        self.last_title = last.title.clone();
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

/// Source code and other symbols are read only as a whole, and so not here.
fn read(text: &str) -> Result<Collection, FileError> {
    match text.len() > MAX_FILE_BYTES {
        true => Err(FileError::TooLarge),
        false => Collection::read_plain(&Collection::tidy(text)),
    }
}

/// The levels of a text that may not have any yet.
fn entries(text: &str) -> Result<Vec<Entry>, FileError> {
    match read(text) {
        Err(error @ (FileError::TooLarge | FileError::TooManyLevels)) => Err(error),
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
                assert!(
                    stream.is_at_blank_line() && !stream.awaits_title(false),
                    "{form}"
                );
                assert_eq!(seen(&stream.arrived(true).unwrap()), [expected], "{form}");
                assert!(stream.text.len() <= turn.len() && stream.late_title.is_none());
            }
            assert_eq!(stream.finish().unwrap(), []);
        }
    }

    #[test]
    fn a_title_is_awaited_where_the_last_one_followed_a_blank_line() {
        for header in ["", "Title: All\n\n"] {
            let mut stream = Stream::default();
            stream.push(&drawn(&[header, "^\nTitle: A\n\n"].concat()));
            stream.arrived(true).unwrap();
            stream.push(&drawn("^\n"));
            assert!(stream.awaits_title(false), "{header}");
            assert_eq!(stream.arrived(false).unwrap(), []);
            stream.push("Title: B\n\n");
            assert!(!stream.awaits_title(true));
            assert_eq!(stream.arrived(true).unwrap()[0].title(), Some("B"));
            assert_eq!(stream.take_late_title(), None);
        }
    }

    #[test]
    fn more_levels_than_a_file_may_have_all_come_out() {
        let count = crate::format::MAX_LEVELS + 2;
        let text: String = (1..=count)
            .map(|n| alloc::format!("Title: {n}\n#|#|#\n\n"))
            .collect();
        let mut stream = Stream::default();
        stream.push(&text);
        let mut entries = stream.arrived(false).unwrap();
        entries.extend(stream.finish().unwrap());
        let titles = entries
            .iter()
            .map(|entry| entry.title().unwrap().parse().unwrap());
        assert!((1..=count).eq(titles));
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
