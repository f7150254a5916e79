//! From the lines of one board, as a file has them, to a level.

use alloc::{string::String, vec::Vec};

use super::{RunLengthError, misdrawn, run_length};
use crate::level::{Level, LevelError, MAX_SIDE};

/// How much longer than its text a board may grow: the largest board, as much again for
/// indentation and trailing floor, and the row ends.
const MAX_GROWTH: usize = (2 * MAX_SIDE + 1) * MAX_SIDE;

/// The longest text of a board: many times what the largest needs, however it is written.
pub(super) const MAX_SOURCE: usize = 1 << 20;

/// The standard symbols, for messages.
pub(super) const LEGEND: &str = "use # for a wall, @ for the player, $ for a box, . for a goal, \
    * for a box on a goal, + for the player on a goal, and a space for floor";

/// The cause and the remedy, for messages.
pub(super) const NUMBERED: &str = "the rows are numbered: delete the numbers";

/// The same.
pub(super) const COLLAPSED: &str = "runs of spaces seem to have been collapsed, as a web page does: \
    copy the board from the page's source, or from a code block";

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
    /// Rows that are numbered 1, 2, 3 and so on, which run-length code would shear.
    #[error("{NUMBERED}")]
    Numbered,
    /// Most of the board's edge is floor.
    #[error("the board has no outer wall")]
    NoOuterWall,
    /// Cells with a space between them, in rows that are offset by turns.
    #[error("the board is hexagonal (Hexoban), and only square cells are supported")]
    Hexagonal,
    /// An open wall, and rows that have lost their indentation and their runs of spaces.
    #[error("the wall is open, since {COLLAPSED}")]
    Collapsed,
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

/// The same in the dialect of several solvers, which shows by its player, `&` or `%`.
fn from_dialect(symbol: char) -> char {
    match symbol {
        '&' => '@',
        '%' => '+',
        'B' => '$',
        'X' => '*',
        other => standard(other),
    }
}

/// Whether `symbol` is a square in that dialect alone.
pub(super) fn is_dialect(symbol: char) -> bool {
    matches!(symbol, '&' | '%' | 'X')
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

/// Whether `lines` start, or end, in numbers that count up or down by one.
pub(super) fn is_numbered<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let numbers = |line: &'a str| {
        let words = line.split(|symbol: char| !symbol.is_ascii_digit());
        words.filter_map(|word| word.parse::<u32>().ok().map(i64::from))
    };
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let outer = |line: &'a str| match line.trim() {
        line if line.starts_with(is_digit) || line.ends_with(is_digit) => numbers(line).next(),
        _ => None,
    };
    let Some(counts) = lines.clone().map(outer).collect::<Option<Vec<i64>>>() else {
        return false;
    };
    let counts_by = |step| counts.windows(2).all(|pair| pair[1] - pair[0] == step);
    // Run-length code may count so by chance, but has more numbers, and none under 2.
    let is_coded = counts.iter().all(|&count| count > 1)
        && lines.into_iter().any(|line| numbers(line).nth(1).is_some());
    counts.len() > 2 && (counts_by(1) || counts_by(-1)) && !is_coded
}

/// The level that `source` draws, or the fault with its line from 0.
pub(super) fn build(source: &str) -> Result<Level, (usize, BoardError)> {
    let rows = rows(source)?;
    Level::from_rows(rows.iter().map(|(_, row)| row)).map_err(|error| {
        if let Some(cause) = misdrawn::cause(source, &rows, &error) {
            return (0, cause);
        }
        match (&error, rows.iter().find(|(_, row)| row.contains('\t'))) {
            (LevelError::Character(..), Some(&(line, _))) => (line, BoardError::Tab),
            _ => {
                let line = error.cell().map_or(0, |cell| rows[usize::from(cell.row)].0);
                (line, error.into())
            }
        }
    })
}

/// The rows of `source` in the standard characters, each with its line from 0. Empty lines are no
/// rows.
pub(super) fn rows(source: &str) -> Result<Vec<(usize, String)>, (usize, BoardError)> {
    let too_large = || (0, LevelError::TooLarge.into());
    if source.len() > MAX_SOURCE {
        return Err(too_large());
    }
    let lines = source
        .split('\n')
        .enumerate()
        .filter(|(_, line)| !line.is_empty());
    if is_numbered(lines.clone().map(|(_, line)| line)) {
        return Err((0, BoardError::Numbered));
    }
    let mut length = 0_usize;
    for (index, line) in lines.clone() {
        let symbols = run_length::measure(line, |_| true).map_err(|error| (index, error.into()))?;
        length = length.saturating_add(symbols);
    }
    if length > source.len() + MAX_GROWTH {
        return Err(too_large());
    }

    let is_dialect = source.contains(['&', '%']) && !source.contains(['@', '+']);
    let square = if is_dialect { from_dialect } else { standard };
    // Empty rows above and below the board are dropped.
    let mut rows: Vec<(usize, String)> = Vec::new();
    for (index, line) in lines {
        for row in run_length::expand(line, square).split_terminator('|') {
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
    for (_, row) in &mut rows {
        row.drain(..indent.min(row.len()));
    }
    Ok(rows)
}

/// The length of the run of spaces and tabs with which every non-empty row starts.
pub(super) fn common_indentation<'a>(rows: impl Iterator<Item = &'a str>) -> usize {
    rows.filter(|row| !row.is_empty())
        .map(|row| &row[..row.len() - row.trim_start_matches([' ', '\t']).len()])
        .reduce(|common, indent| {
            let pairs = common.bytes().zip(indent.bytes());
            &common[..pairs.take_while(|(a, b)| a == b).count()]
        })
        .map_or(0, str::len)
}
