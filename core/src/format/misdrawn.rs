//! Causes that lie behind a board's first fault, and tell more than it does.

use alloc::string::String;

use super::BoardError;
use crate::level::LevelError;

/// What explains `error` of the `rows` that were made of `source`, if anything does.
pub(super) fn cause(
    source: &str,
    rows: &[(usize, String)],
    error: &LevelError,
) -> Option<BoardError> {
    let rows = rows.iter().map(|(_, row)| row.as_str());
    let is_open = matches!(error, LevelError::Open(_));
    if is_hexagonal(rows.clone()) {
        Some(BoardError::Hexagonal)
    } else if is_open && lacks_outer_wall(rows.clone()) {
        Some(BoardError::NoOuterWall)
    } else {
        (is_open && is_collapsed(source, rows)).then_some(BoardError::Collapsed)
    }
}

/// Whether everything lies on one colour of a chessboard, and a wall is all around.
fn is_hexagonal<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut colours = rows.clone().enumerate().flat_map(|(y, row)| {
        let drawn = row
            .bytes()
            .enumerate()
            .filter(|&(_, square)| square != b' ');
        drawn.map(move |(x, _)| (x + y) % 2)
    });
    let first = colours.next();
    rows.clone().count() > 2
        && rows.clone().all(|row| row.ends_with('#'))
        && rows.into_iter().any(|row| row.contains("# #"))
        && colours.all(|colour| Some(colour) == first)
}

/// Whether two or more of the four sides are mostly not wall. A gap, or a lost row, opens one.
fn lacks_outer_wall<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let height = rows.clone().count();
    let few = |is_wall: fn(&&str) -> bool| 2 * rows.clone().filter(is_wall).count() <= height;
    let is_open = |row: Option<&str>| {
        row.is_none_or(|row| !row.contains("##") || row.contains(['@', '$', '.']))
    };
    let sides = [
        few(|row| row.trim_start().starts_with('#')),
        few(|row| row.ends_with('#')),
        is_open(rows.clone().next()),
        is_open(rows.clone().last()),
    ];
    sides.into_iter().filter(|&is_open| is_open).count() >= 2
}

/// Whether ragged rows, each from wall to wall, have neither indentation nor two spaces together.
fn is_collapsed<'a>(source: &str, mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let width = rows.clone().map(str::len).max();
    !source.contains(['-', '_', '\u{a0}', '|'])
        && source.contains(' ')
        && rows.clone().any(|row| Some(row.len()) != width)
        && rows.all(|row| row.starts_with('#') && row.ends_with('#') && !row.contains("  "))
}

/// Whether `line` is a whole board whose line ends have become spaces.
pub(super) fn is_run_on(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("###")
        && line.ends_with("###")
        && line.contains("# #")
        && line.contains(['@', '+'])
        && line.chars().all(|square| "#@+$*. ".contains(square))
}
