//! From the lines of one board, as a file has them, to a level.

use alloc::{string::String, vec::Vec};

use super::{RunLengthError, run_length};
use crate::level::{Level, LevelError, MAX_SIDE};

/// How much longer than its text a board may grow: the largest board, as much again for
/// indentation and trailing floor, and the row ends.
const MAX_GROWTH: usize = (2 * MAX_SIDE + 1) * MAX_SIDE;

/// The longest text of a board: many times what the largest needs, however it is written.
pub(super) const MAX_SOURCE: usize = 1 << 20;

/// Why a board is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// Bad counts or parentheses.
    #[error(transparent)]
    RunLength(#[from] RunLengthError),
    /// A tab beyond the indentation that all rows share.
    #[error("a tab inside the board has no known width: use spaces")]
    Tab,
    /// The rows were read, and break a rule.
    #[error(transparent)]
    Level(#[from] LevelError),
}

/// The standard character for the same square.
fn standard(symbol: char) -> char {
    match symbol {
        'p' => '@',
        'P' => '+',
        'b' => '$',
        'B' => '*',
        '-' | '_' | '\u{a0}' => ' ',
        other => other,
    }
}

/// Whether `symbol` may appear in a line of a board.
pub(super) fn is_allowed(symbol: char) -> bool {
    matches!(
        standard(symbol),
        '#' | '@' | '+' | '$' | '*' | '.' | ' ' | '\t' | '0'..='9' | '(' | ')' | '|'
    )
}

pub(super) fn is_indentation(symbol: char) -> bool {
    matches!(standard(symbol), ' ' | '\t')
}

/// Whether `line` can be the first or the last of a board.
pub(super) fn can_be_edge(line: &str) -> bool {
    line.contains(['#', '*'])
}

/// How many rows `line` holds once expanded; as written, if its code is faulty.
pub(super) fn count_rows(line: &str) -> usize {
    if !line.contains('|') {
        return 1;
    }
    let ends = run_length::measure(line, |symbol| symbol == '|')
        .unwrap_or_else(|_| line.matches('|').count());
    ends.saturating_add(usize::from(!line.trim_end_matches(')').ends_with('|')))
}

/// Whether `line` alone is wider than any board.
pub(super) fn is_oversized(line: &str) -> bool {
    run_length::measure(line, |symbol| symbol == '#').is_ok_and(|walls| walls > MAX_SIDE)
}

/// The level that `source` draws, or the fault with its line from 0. Empty lines are no rows.
pub(super) fn build(source: &str) -> Result<Level, (usize, BoardError)> {
    let too_large = || (0, LevelError::TooLarge.into());
    if source.len() > MAX_SOURCE {
        return Err(too_large());
    }
    let lines = source
        .split('\n')
        .enumerate()
        .filter(|(_, line)| !line.is_empty());
    let mut length = 0_usize;
    for (index, line) in lines.clone() {
        let symbols = run_length::measure(line, |_| true).map_err(|error| (index, error.into()))?;
        length = length.saturating_add(symbols);
    }
    if length > source.len() + MAX_GROWTH {
        return Err(too_large());
    }

    // Each row with the index of its line. Empty rows above and below the board are dropped.
    let mut rows: Vec<(usize, String)> = Vec::new();
    for (index, line) in lines {
        for row in run_length::expand(line, standard).split_terminator('|') {
            let row = row.trim_end();
            match (rows.len(), row.is_empty()) {
                (0 | MAX_SIDE, true) => {}
                (MAX_SIDE, false) => return Err(too_large()),
                _ => rows.push((index, row.into())),
            }
        }
    }
    while rows.pop_if(|(_, row)| row.is_empty()).is_some() {}

    let indent = common_indentation(rows.iter().map(|(_, row)| row.as_str()));
    let squares = || rows.iter().map(|(_, row)| row.get(indent..).unwrap_or(""));
    Level::from_rows(squares()).map_err(|error| {
        match (&error, squares().position(|row| row.contains('\t'))) {
            (LevelError::Character(..), Some(row)) => (rows[row].0, BoardError::Tab),
            _ => {
                let line = error.cell().map_or(0, |cell| rows[usize::from(cell.row)].0);
                (line, error.into())
            }
        }
    })
}

/// The length of the run of spaces and tabs with which every non-empty row starts.
fn common_indentation<'a>(rows: impl Iterator<Item = &'a str>) -> usize {
    rows.filter(|row| !row.is_empty())
        .map(|row| &row[..row.len() - row.trim_start_matches([' ', '\t']).len()])
        .reduce(|common, indent| {
            let pairs = common.bytes().zip(indent.bytes());
            &common[..pairs.take_while(|(a, b)| a == b).count()]
        })
        .map_or(0, str::len)
}
