//! What the text between two boards says about them.

use alloc::string::String;

use super::entry::strip_marker;
use super::lines::{Content, Lines, field};
use super::lurd;

/// The text before the first board, between two boards or after the last.
#[derive(Default)]
pub(super) struct Gap<'a> {
    pub first_title: Option<&'a str>,
    /// The last `Title:`, if there are several.
    pub later_title: Option<&'a str>,
    pub author_before_title: Option<&'a str>,
    pub author_after_title: Option<&'a str>,
    pub collection: Option<&'a str>,
    /// The lone line directly under the board above.
    pub caption: Option<&'a str>,
    /// The lone line that introduces the board below.
    pub heading: Option<&'a str>,
    pub notes: String,
    /// A line each.
    pub solutions: String,
}

/// A run of lines that are not blank.
#[derive(Default)]
struct Paragraph<'a> {
    lines: usize,
    /// Its text as a title, if it can be one.
    name: Option<&'a str>,
    touches_board_above: bool,
}

impl<'a> Gap<'a> {
    pub fn read(text: &'a str, board_above: bool, board_below: bool) -> Self {
        let mut gap = Self::default();
        let mut paragraph = Paragraph {
            touches_board_above: board_above,
            ..Paragraph::default()
        };
        let mut previous = Content::Blank;
        for line in Lines::new(text) {
            let content = match line.content {
                Content::Text(text) if is_rule(text) => Content::Blank,
                content => content,
            };
            if content == Content::Blank {
                gap.end_paragraph(&paragraph);
                paragraph = Paragraph::default();
                continue;
            }
            paragraph.lines += 1;
            paragraph.name = None;
            let Content::Text(line_text) = content else {
                gap.take_metadata(content);
                previous = content;
                continue;
            };
            let is_alone = paragraph.lines == 1;
            let touches_board_below = board_below && line.span.end == text.len();
            let is_word = line_text.trim_start().chars().all(char::is_alphabetic);
            let is_name = !board_above || is_alone && touches_board_below && is_word;
            if is_name || !gap.take_moves(line_text) {
                gap.end_solution();
                paragraph.name = quoted_name(previous, line_text)
                    .filter(|_| paragraph.lines <= 2)
                    .or(is_alone.then_some(line_text));
            }
            previous = content;
        }
        paragraph.touches_board_above &= !board_below;
        gap.end_paragraph(&paragraph);
        gap
    }

    fn end_paragraph(&mut self, paragraph: &Paragraph<'a>) {
        self.end_solution();
        if paragraph.touches_board_above {
            self.caption = paragraph.name;
        } else if paragraph.lines > 0 {
            self.heading = paragraph.name;
        }
    }

    fn take_metadata(&mut self, content: Content<'a>) {
        self.end_solution();
        match (content, self.first_title) {
            (Content::Title(title), None) => self.first_title = Some(title),
            (Content::Title(title), Some(_)) => self.later_title = Some(title),
            (Content::Author(name), None) => _ = self.author_before_title.get_or_insert(name),
            (Content::Author(name), Some(_)) => _ = self.author_after_title.get_or_insert(name),
            (Content::Collection(title), _) => self.collection = Some(title),
            (Content::Note(note), _) => {
                let lines = note.lines().flat_map(|line| [line.trim_end(), "\n"]);
                self.notes.extend(lines);
            }
            (Content::Blank | Content::Text(_), _) => {}
        }
    }

    /// Adds `line` to the solutions if it starts or continues one.
    fn take_moves(&mut self, mut line: &str) -> bool {
        if let Some((key, moves)) = field(line)
            && key.eq_ignore_ascii_case("solution")
        {
            self.end_solution();
            line = moves;
        }
        // Reverse play is kept too, so that replaying it can name the cause.
        let is_allowed = |symbol| lurd::is_allowed(symbol) || matches!(symbol, '[' | ']');
        let is_moves = line.chars().all(is_allowed)
            && (self.is_in_solution() || line.contains(lurd::is_letter));
        if is_moves {
            let symbols = line.chars().filter(|symbol| !symbol.is_whitespace());
            self.solutions.extend(symbols);
        }
        is_moves
    }

    fn is_in_solution(&self) -> bool {
        !self.solutions.is_empty() && !self.solutions.ends_with('\n')
    }

    fn end_solution(&mut self) {
        if self.is_in_solution() {
            self.solutions.push('\n');
        }
    }
}

/// Whether `line` only separates, like `-----`.
fn is_rule(line: &str) -> bool {
    line.chars()
        .all(|symbol| matches!(symbol, '-' | '_' | '=') || symbol.is_whitespace())
}

/// `Name`, if `line` is `'Name'` and follows a number such as `; 7`.
fn quoted_name<'a>(previous: Content<'_>, line: &'a str) -> Option<&'a str> {
    let name = strip_marker(line).strip_prefix('\'')?.strip_suffix('\'')?;
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    matches!(previous, Content::Text(text) if is_number(strip_marker(text))).then_some(name)
}
