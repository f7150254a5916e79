//! Ways to share the tiles out among disjoint patterns.

use alloc::vec::Vec;

use super::pattern::occupied;
use super::size::members;
use super::{Board, Error, Pattern};
use crate::kit::rank::permutations;

/// The groups of a 4×4 board that have a name, as goal cells.
const NAMED: [(&str, &[&[u8]]); 3] = [
    (
        "5-5-5",
        &[&[1, 2, 3, 4, 5], &[6, 7, 10, 11, 15], &[8, 9, 12, 13, 14]],
    ),
    (
        "6-6-3",
        &[&[1, 2, 3], &[4, 5, 8, 9, 12, 13], &[6, 7, 10, 11, 14, 15]],
    ),
    (
        "7-8",
        &[&[1, 2, 3, 4, 5, 6, 7], &[8, 9, 10, 11, 12, 13, 14, 15]],
    ),
];

/// Reads a choice of disjoint patterns: `manhattan` (none), lists of tiles such as `1,2,3/4,5`,
/// or, for a 4×4 board, `5-5-5`, `6-6-3` or `7-8`.
///
/// The named groups are groups of goal cells. A tile whose goal is the top left cell, where the
/// default goal has the blank, joins the first group.
///
/// ```
/// # use sokoscope_core::tiles::{partition, Board, Error};
/// let goal = Board::parse("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0", None)?;
/// let patterns = partition("7-8", &goal)?;
/// assert_eq!(patterns[0].tiles(), [1, 2, 3, 4, 5, 6, 7, 8]);
/// assert_eq!(patterns[1].tiles(), [9, 10, 11, 12, 13, 14, 15]);
/// # Ok::<(), Error>(())
/// ```
pub fn partition(text: &str, goal: &Board) -> Result<Vec<Pattern>, Error> {
    let (text, size) = (text.trim(), goal.size());
    if text == "manhattan" {
        return Ok(Vec::new());
    }
    if let Some(&(name, groups)) = NAMED.iter().find(|(name, _)| *name == text) {
        if (size.width(), size.height()) != (4, 4) {
            return Err(Error::NamedTables { name, size });
        }
        let pattern = |(i, cells): (usize, &&[u8])| {
            let cells = members(occupied(*cells) | u32::from(i == 0));
            let tiles = cells
                .map(|cell| goal.tiles()[cell])
                .filter(|&tile| tile != 0);
            Pattern::new(goal, &tiles.collect::<Vec<_>>())
        };
        return groups.iter().enumerate().map(pattern).collect();
    }
    let patterns = text
        .split('/')
        .map(|group| Pattern::parse(group, goal))
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| match error {
            Error::Unknown { text, .. } => Error::Unknown {
                text,
                expected: "manhattan, 5-5-5, 6-6-3, 7-8 or lists of tiles such as 1,2,3/4,5",
            },
            error => error,
        })?;
    check_disjoint(&patterns)?;
    Ok(patterns)
}

/// Patterns that cover every tile and build within a few seconds: `6-6-3` on a 4×4 board, and
/// otherwise equal runs of goal cells along the shorter side. There are none on a board that is too
/// large for tables.
pub fn default_partition(goal: &Board) -> Vec<Pattern> {
    const MOST_PLACEMENTS: u64 = 7_000_000;
    partition("6-6-3", goal).unwrap_or_else(|_| runs(goal, MOST_PLACEMENTS))
}

/// As [`default_partition`], but the tables build within a moment: `5-5-5`, or shorter runs.
pub fn small_partition(goal: &Board) -> Vec<Pattern> {
    const MOST_PLACEMENTS: u64 = 600_000;
    partition("5-5-5", goal).unwrap_or_else(|_| runs(goal, MOST_PLACEMENTS))
}

fn runs(goal: &Board, most_placements: u64) -> Vec<Pattern> {
    if !goal.size().takes_tables() {
        return Vec::new();
    }
    let (width, height, cells) = (
        goal.size().width(),
        goal.size().height(),
        goal.size().cells(),
    );
    let tiles: Vec<u8> = (0..cells)
        .map(|i| {
            if width > height {
                i % height * width + i / height
            } else {
                i
            }
        })
        .map(|cell| goal.tiles()[cell])
        .filter(|&tile| tile != 0)
        .collect();
    let longest = (1..=cells - 2)
        .take_while(|&k| permutations(cells, k).is_some_and(|count| count <= most_placements))
        .count();
    let groups = tiles.len().div_ceil(longest);
    let runs = tiles.chunks(tiles.len().div_ceil(groups));
    runs.flat_map(|run| Pattern::new(goal, run)).collect()
}

/// Tables add up only if no tile's moves are counted twice.
pub(super) fn check_disjoint<'a>(
    patterns: impl IntoIterator<Item = &'a Pattern>,
) -> Result<(), Error> {
    let mut seen = 0_u32;
    for &tile in patterns.into_iter().flat_map(Pattern::tiles) {
        if seen >> tile & 1 != 0 {
            return Err(Error::PatternRepeat { tile: tile.into() });
        }
        seen |= 1 << tile;
    }
    Ok(())
}
