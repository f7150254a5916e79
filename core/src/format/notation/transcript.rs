//! The boards that a legend finds in a text, as a collection in the standard symbols.

use alloc::{format, string::String, vec, vec::Vec};
use core::{iter, ops::RangeInclusive};

use super::symbols::is_blank;
use super::{Legend, Row, View, close_up, drawn};
use crate::format::lines::{Content, Line, Lines};
use crate::format::{BoardError, Collection, MAX_LEVELS, board, rows, sok};
use crate::kit::sort;
use crate::level::LevelError;

/// Holds a board's place while the text around it is shared out.
const STAND_IN: &str = "#|#|#\n";

struct Board {
    view: View,
    lines: RangeInclusive<usize>,
    /// In the standard symbols.
    text: String,
    is_valid: bool,
    is_spaced: bool,
    /// Its place among those found, which orders the boards of one line.
    order: usize,
}

/// The collection, unless no board is found.
pub(super) fn read(text: &str, legend: &Legend) -> Option<Collection> {
    let mut found = Vec::new();
    for view in View::ALL {
        for mut run in view.runs(text) {
            found.extend(boards(&mut run, view, legend));
        }
    }
    let has_string = !found.is_empty() && text.lines().any(drawn::opens_string);
    // A board that needed nothing done to it is for the plain reader alone.
    let is_plain = legend.is_standard() && !has_string;
    found.retain(|it| !(is_plain && it.is_valid && it.view == View::Bare && !it.is_spaced));
    found.first()?;
    let lines: Vec<&str> = text.lines().collect();
    let boards = choose(found, &in_comments(text));
    // The heading under which PuzzleScript has its boards.
    let is_source = lines
        .iter()
        .any(|line| line.trim().eq_ignore_ascii_case("levels"))
        || (boards.iter()).any(|board| matches!(board.view, View::Code | View::Comment))
        || has_string;

    let (mut outline, mut next) = (String::new(), 0);
    for board in boards.iter().map(Some).chain([None]) {
        let end = board.map_or(lines.len(), |board| board.lines.start() - 1);
        let between = &lines[next.min(end)..end];
        if is_source {
            let name = board.and_then(|_| name(between));
            outline.extend(["\n", &name.map_or(String::new(), |it| format!("; {it}\n"))]);
        } else {
            // What is left of a drawing must not be taken for another board.
            let is_text = |line: &&&str| rows::edge(line.trim_end()) != Some(true);
            outline.extend(between.iter().filter(is_text).flat_map(|line| [line, "\n"]));
        }
        if let Some(board) = board {
            outline.extend([
                if is_source || !between.is_empty() {
                    ""
                } else {
                    "\n"
                },
                STAND_IN,
            ]);
            next = *board.lines.end();
        }
    }
    // Rows among the notes would put the boards out of step.
    if rows::find_boards(Lines::new(&outline)).len() != boards.len() {
        outline = [STAND_IN, "\n"].concat().repeat(boards.len());
    }
    let mut collection = sok::share_out(&outline).ok()?;
    for (entry, board) in collection.entries.iter_mut().zip(boards) {
        (entry.line, entry.board) = (*board.lines.start(), board.text);
    }
    collection.set_weights_aside();
    collection.is_transcribed = true;
    Some(collection)
}

/// Whether each line is in a `Comment:` block, where a diagram is a note.
fn in_comments(text: &str) -> Vec<bool> {
    let each = |line: Line<'_>| {
        let is_comment = matches!(line.content, Content::Comment { .. });
        iter::repeat_n(is_comment, text[line.span].lines().count())
    };
    Lines::new(text).flat_map(each).collect()
}

/// Gives each line to one view: first to valid boards, and then to faulty ones of the same views.
fn choose(mut found: Vec<Board>, is_comment: &[bool]) -> Vec<Board> {
    found.retain(|board| !is_comment[board.lines.start() - 1]);
    (found.iter_mut().zip(0..)).for_each(|(board, order)| board.order = order);
    let (valid, mut faulty): (Vec<_>, Vec<_>) = found.into_iter().partition(|board| board.is_valid);
    // The left wall of a faulty board is no comment's mark.
    sort::by_key(&mut faulty, |board| u64::from(board.view == View::Comment));
    let mut owners = vec![None; is_comment.len() + 1];
    let mut chosen: Vec<Board> = Vec::new();
    let mut is_fruitful = [valid.is_empty(); View::ALL.len()];
    for board in valid.into_iter().chain(faulty) {
        let lines = &mut owners[board.lines.clone()];
        let is_free = (lines.iter()).all(|owner| owner.is_none_or(|view| view == board.view));
        if is_free && (board.is_valid || is_fruitful[board.view as usize]) {
            lines.fill(Some(board.view));
            is_fruitful[board.view as usize] = true;
            chosen.push(board);
        }
    }
    chosen.truncate(MAX_LEVELS + 1);
    sort::by_key(&mut chosen, |board| board.place());
    chosen
}

/// The boards among the rows of `run`.
fn boards(run: &mut [Row<'_>], view: View, legend: &Legend) -> Vec<Board> {
    let has = |row: &Row<'_>, squares: &str| {
        let mut own = row.symbols.iter().filter_map(|it| legend.square(it));
        own.any(|square| squares.contains(square))
    };
    // A row with a slip in it still starts and ends with a wall.
    let is_row = |row: &Row<'_>| {
        let mut squares = row.symbols.iter().map(|symbol| legend.square(symbol));
        let mut drawn = squares.clone().filter(|it| !matches!(it, Some(' ' | '\t')));
        let is_walled = drawn.next() == Some(Some('#')) && drawn.next_back() == Some(Some('#'));
        is_walled || squares.all(|square| square.is_some())
    };
    let mut boards = Vec::new();
    for mut rows in run.split_mut(|row| !is_row(row)) {
        let first = rows.iter().position(|row| has(row, "#*")).unwrap_or(0);
        let end = rows
            .iter()
            .rposition(|row| has(row, "#*"))
            .map_or(0, |last| last + 1);
        let mut beyond = rows[..first].iter().chain(&rows[end..]);
        if !legend.adds_wall && !beyond.any(|row| has(row, "@+$")) {
            rows = &mut rows[first.min(end)..end];
        }
        let kinds = ["@+", "$*", ".*+"].into_iter();
        let kinds = kinds
            .filter(|kind| rows.iter().any(|row| has(row, kind)))
            .count();
        let is_tall = rows.len() >= rows::MIN_ROWS || legend.adds_wall;
        if kinds >= 2 && is_tall || kinds == 3 && end == 0 {
            boards.push(Board::new(rows, view, legend));
        }
    }
    boards
}

impl Board {
    fn new(rows: &mut [Row<'_>], view: View, legend: &Legend) -> Self {
        let is_spaced = close_up(rows);
        // A symbol without a meaning must not pass for a count or a square, so it is written wide.
        let stray = |symbol: &str| match symbol.chars().next()? {
            letter if board::is_allowed(letter) || matches!(letter, '&' | '%') => {
                char::from_u32(u32::from(letter) + u32::from('！') - u32::from('!'))
            }
            letter => Some(letter),
        };
        let square = |symbol: &&str| match legend.square(symbol).or_else(|| stray(symbol)) {
            Some(' ') if !is_blank(symbol) || view == View::Code => '-',
            square => square.unwrap_or('?'),
        };
        let drawn = |row: &Row<'_>| row.symbols.iter().map(square).chain(['\n']).collect();
        let drawn: Vec<String> = rows.iter().map(drawn).collect();
        let mut text = drawn.concat();
        let mut fault = board::build(&text).err();
        let is_open = |(_, cause): &(_, BoardError)| {
            use BoardError::{Collapsed, Level, NoOuterWall};
            matches!(cause, NoOuterWall | Collapsed | Level(LevelError::Open(_)))
        };
        if legend.adds_wall && fault.as_ref().is_some_and(is_open) {
            text = walled(&text);
            fault = board::build(&text).err();
        }
        Self {
            view,
            lines: rows[0].line..=rows[rows.len() - 1].line,
            text,
            is_valid: fault.is_none(),
            is_spaced,
            order: 0,
        }
    }

    fn place(&self) -> u64 {
        (*self.lines.start() as u64) << 32 | self.order as u64
    }
}

/// `text`, less its indentation, within a wall.
fn walled(text: &str) -> String {
    let indent = board::common_indentation(text.lines());
    let rows = text
        .lines()
        .map(|row| row[indent.min(row.len())..].trim_end());
    let width = rows.clone().map(str::len).max().unwrap_or(0);
    let edge = "#".repeat(width);
    let rows = iter::once(&*edge).chain(rows).chain([&*edge]);
    rows.flat_map(|row| ["#", row, &"-".repeat(width - row.len()), "#\n"].map(String::from))
        .collect()
}

/// The name that source code gives the board after `lines`: a `name` or `title`, or a lone comment.
fn name<'a>(lines: &[&'a str]) -> Option<&'a str> {
    /// How far above its board a name may stand.
    const REACH: usize = 6;
    let closed = lines
        .iter()
        .rposition(|line| line.trim_start().starts_with('}'));
    let near = &lines[lines.len().saturating_sub(REACH).max(closed.unwrap_or(0))..];
    let value = |line: &&'a str| {
        let (key, value) = line.split_once([':', '='])?;
        let key = key.trim_matches([' ', '\t', '"', '\'', '{']);
        let is_name = key.eq_ignore_ascii_case("name") || key.eq_ignore_ascii_case("title");
        let value = value.trim().strip_prefix(['"', '\''])?;
        Some(value.rsplit_once(['"', '\''])?.0).filter(|_| is_name)
    };
    near.iter().rev().find_map(value).or_else(|| {
        let comment = |line: &&'a str| Some(drawn::uncommented(line)?.trim());
        let is_said = |line: &&'a str| comment(line).is_some_and(|text| !text.is_empty());
        let at = near.iter().rposition(is_said)?;
        let is_lone = at == 0 || !is_said(&near[at - 1]);
        let text = comment(&near[at])?.trim_matches('"');
        (is_lone && text.contains(char::is_alphanumeric) && !text.contains(['=', '[', '{']))
            .then_some(text)
    })
}
