//! Which lines are the rows of a board.

use alloc::vec::Vec;
use core::ops::Range;

use super::lines::{Content, Lines, count_ends};
use super::{FileError, MAX_LEVELS, board, misdrawn, notation};

pub(super) const MIN_ROWS: usize = 3;

/// The bytes of each board, and of one more than the limit allows if there are so many.
pub(super) fn find_boards(lines: Lines<'_>) -> Vec<Range<usize>> {
    let mut boards = Vec::new();
    // The run of rows from its first possible edge to its last, with the rows in it; and the rows
    // seen since it began.
    let mut run: Option<(Range<usize>, usize)> = None;
    let mut rows = 0_usize;
    let whole = |(span, rows)| (rows >= MIN_ROWS).then_some(span);
    for line in lines {
        let is_edge = match line.content {
            Content::Skipped => continue,
            Content::Text | Content::Separator => edge(line.text),
            _ => None,
        };
        let Some(is_edge) = is_edge else {
            boards.extend(run.take().and_then(whole));
            if boards.len() > MAX_LEVELS {
                break;
            }
            continue;
        };
        if is_edge && run.is_none() {
            (rows, run) = (0, Some((line.span.clone(), 0)));
        }
        rows = rows.saturating_add(board::count_rows(line.text));
        if let (true, Some((span, count))) = (is_edge, &mut run) {
            (span.end, *count) = (line.span.end, rows);
        }
    }
    boards.extend(run.and_then(whole));
    boards
}

/// Whether `line` can be the first or the last of a board, if it can be part of one at all.
pub(super) fn edge(line: &str) -> Option<bool> {
    if is_numbered_heading(line) {
        None
    } else if is_row(line) {
        Some(board::can_be_edge(line))
    } else {
        // A row with stray characters. An outer wall with one slip, `###x###`, is an edge, and a
        // heading, `### Intro ###`, is none.
        let walls = line.trim_start_matches(board::is_indentation);
        let inside = walls.strip_prefix('#')?.strip_suffix('#')?;
        Some(inside.trim_matches('#').chars().nth(1).is_none())
    }
}

fn is_row(line: &str) -> bool {
    // A row that is numbered as `12:` is found, so that it can be refused by name.
    let squares = match line.split_once(':') {
        Some((number, row)) if number.trim().parse::<u32>().is_ok() && row.contains('#') => row,
        _ => line,
    };
    let has_wall = squares.contains('#');
    let is_allowed = |symbol| board::is_allowed(symbol) || has_wall && board::is_dialect(symbol);
    squares.chars().all(is_allowed) && !line.ends_with(|symbol: char| symbol.is_ascii_digit())
}

/// Whether `line` is like `#1 (2)` or `### 7 ###`, which are valid or faulty run-length code too.
fn is_numbered_heading(line: &str) -> bool {
    let Some(rest) = line.trim_start_matches([' ', '\t', '(']).strip_prefix('#') else {
        return false;
    };
    let inside = rest.trim_matches('#');
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    if !inside.trim_start_matches([' ', '(']).starts_with(is_digit) {
        false
    } else if rest.ends_with('#') {
        rest.starts_with('#') && inside.starts_with(' ') && inside.trim().chars().all(is_digit)
    } else {
        let is_coded_row = inside.ends_with(['*', 'B']) && inside.contains(['-', '_']);
        !is_coded_row && !inside.contains(['#', '|', '$', '@'])
    }
}

/// Why `text` has no board.
pub(super) fn diagnose(text: &str) -> FileError {
    // A drawing has few kinds of symbol: seven squares, and some punctuation. Its first row has
    // little more than wall and floor.
    const MOST_SYMBOLS: usize = 12;
    const MOST_FIRST_SYMBOLS: usize = 5;
    let number = |offset| 1 + count_ends(&text[..offset]);
    let (mut start, mut rows, mut symbols) = (0, 0, Vec::new());
    for line in Lines::new(text) {
        if line.content == Content::Text && is_row(line.text) && board::is_oversized(line.text) {
            return FileError::OversizedRow(number(line.span.start));
        }
        let drawn = || line.text.chars().filter(|symbol| !symbol.is_whitespace());
        let is_drawn = line.content == Content::Text
            && drawn().all(|symbol| {
                if !symbols.contains(&symbol) {
                    symbols.push(symbol);
                }
                symbols.len() <= [MOST_FIRST_SYMBOLS, MOST_SYMBOLS][rows.min(1)]
            })
            && (rows > 0 || drawn().count() >= 2 * symbols.len());
        if !is_drawn {
            rows = 0;
            symbols.clear();
            continue;
        }
        if rows == 0 {
            start = line.span.start;
        }
        rows += 1;
        if rows >= MIN_ROWS && symbols.len() > 1 {
            return match board::is_numbered(text[start..line.span.end].lines()) {
                true if symbols.contains(&'#') => FileError::Numbered(number(start)),
                _ => FileError::OtherSymbols(number(start)),
            };
        }
    }
    let run_on = text.lines().position(misdrawn::is_run_on);
    match (notation::coded_board(text), run_on) {
        (Some(line), _) => FileError::OtherSymbols(line),
        (_, Some(index)) => FileError::Collapsed(index + 1),
        _ => FileError::NoLevel,
    }
}
