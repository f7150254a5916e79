//! The pattern tables that the site ships, and those built for the user's own groups.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use sokoscope_core::tiles::BlankRule::{self, Ignored, Minimized};
use sokoscope_core::tiles::encoding::AnyEncoding;
use sokoscope_core::tiles::{self, Board, BuildOptions, Heuristic, Pattern, PatternTable, Size};

use super::Painting;
use crate::protocol::ToPage;
use crate::serve::post;

/// A blank rule, an encoding's name and its `compress`.
pub type Scheme = (BlankRule, &'static str, u32);

const PREFERRED: Scheme = (Minimized, "nibble", 1);

/// What the site has of the small tables, each rule from the largest encoding to the smallest.
pub const SCHEMES: [Scheme; 10] = [
    (Ignored, "byte", 1),
    (Ignored, "nibble", 1),
    (Ignored, "sparse", 1),
    (Ignored, "mod3", 1),
    (Ignored, "bit", 1),
    (Ignored, "min", 4),
    (Minimized, "byte", 1),
    PREFERRED,
    (Minimized, "sparse", 1),
    (Minimized, "min", 4),
];

/// Which tables to use, and for which goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// 6-6-3 in place of 5-5-5, on a 4×4 board.
    pub is_strong: bool,
    /// The goal is `1 2 … 0`. That is `0 1 2 …` turned upside down and numbered backwards, so the
    /// same tables serve.
    pub is_blank_last: bool,
}

impl Choice {
    pub fn goal(self, size: Size) -> Board {
        self.turned(&Board::ordered(size))
    }

    /// The board as the tables see it, and back.
    pub fn turned(self, board: &Board) -> Board {
        let size = board.size();
        let mut tiles: Vec<u8> = board
            .tiles()
            .iter()
            .map(|&tile| self.renamed(tile, size))
            .collect();
        if self.is_blank_last {
            tiles.reverse();
        }
        Board::new(size, &tiles).unwrap_or(*board)
    }

    pub(super) fn renamed(self, tile: u8, size: Size) -> u8 {
        match tile {
            1.. if self.is_blank_last => size.cells() as u8 - tile,
            _ => tile,
        }
    }
}

#[derive(Clone)]
pub(super) struct Tables {
    pub(super) heuristic: Heuristic,
    /// Whether every table arrived. Manhattan distance stands in for any that did not.
    pub(super) is_whole: bool,
}

/// The tables for look-ups and solving, which this worker keeps until others are chosen.
pub(super) async fn preferred(
    choice: Choice,
    size: Size,
    progress: &dyn Fn(u32),
) -> Result<Tables, String> {
    thread_local! {
        static KEPT: RefCell<Option<(Vec<Pattern>, Tables)>> = const { RefCell::new(None) };
    }
    let patterns = patterns(size, choice.is_strong);
    let tables = match KEPT.take() {
        Some((kept, tables)) if kept == patterns && tables.is_whole => tables,
        _ => fetch(size, &patterns, PREFERRED, progress).await?,
    };
    KEPT.set(Some((patterns, tables.clone())));
    Ok(tables)
}

/// Builds the tables of `painting`, as the shipped ones are built.
pub(super) fn painted(
    painting: Painting,
    choice: Choice,
    size: Size,
    progress: &dyn Fn(u32),
) -> Result<Tables, tiles::Error> {
    let (goal, (rule, encoding, compress)) = (Board::ordered(size), PREFERRED);
    let pattern = |tiles: Vec<u8>| {
        let tiles: Vec<u8> = tiles
            .iter()
            .map(|&tile| choice.renamed(tile, size))
            .collect();
        Pattern::new(&goal, &tiles)
    };
    let groups = painting.groups().filter(|tiles| !tiles.is_empty());
    let patterns = groups.map(pattern).collect::<Result<Vec<_>, _>>()?;
    let entries = |pattern: &Pattern| pattern.placements() as f64;
    let (total, mut done) = (patterns.iter().map(entries).sum::<f64>(), 0.0);
    let mut tables = Vec::new();
    for pattern in &patterns {
        let report =
            |share: f64| progress((100.0 * (done + share * entries(pattern)) / total) as u32);
        let mut options = BuildOptions::default();
        options.progress = Some(&report);
        let encoding = AnyEncoding::new(encoding, compress)?;
        tables.push(PatternTable::build(pattern, rule, encoding, options)?);
        done += entries(pattern);
    }
    Ok(Tables {
        heuristic: Heuristic::new(&goal, tables)?,
        is_whole: true,
    })
}

/// The small tables under `scheme`, or none.
pub(super) async fn compared(
    scheme: Option<Scheme>,
    size: Size,
    progress: &dyn Fn(u32),
) -> Result<Tables, String> {
    let patterns = scheme.map_or(Vec::new(), |_| patterns(size, false));
    fetch(size, &patterns, scheme.unwrap_or(PREFERRED), progress).await
}

fn patterns(size: Size, is_strong: bool) -> Vec<Pattern> {
    let (goal, name) = (
        Board::ordered(size),
        if is_strong { "6-6-3" } else { "5-5-5" },
    );
    tiles::partition(name, &goal).unwrap_or_else(|_| tiles::default_partition(&goal))
}

async fn fetch(
    size: Size,
    patterns: &[Pattern],
    (rule, encoding, compress): Scheme,
    progress: &dyn Fn(u32),
) -> Result<Tables, String> {
    let encoding = AnyEncoding::new(encoding, compress).map_err(|error| error.to_string())?;
    // The bar goes by the size of nibbles, which is near enough for the other encodings.
    let bytes = |pattern: &Pattern| pattern.placements() as usize / 2;
    let (total, mut done) = (patterns.iter().map(bytes).sum::<usize>(), 0);
    let mut tables = Vec::new();
    for pattern in patterns {
        let name = format!("tiles/{}", PatternTable::file_name(pattern, rule, encoding));
        let arrived =
            |count: usize| progress(((done + count.min(bytes(pattern))) * 100 / total) as u32);
        let verify = |file: &[u8]| PatternTable::from_bytes(file, pattern, rule, encoding);
        match crate::tables::load(&name, arrived, verify).await {
            Ok(table) => tables.push(table),
            Err(cause) => post(&ToPage::Warning(format!(
                "Working without a pattern table: {cause}. \
                 Solutions are still the shortest, but take longer to find."
            ))),
        }
        done += bytes(pattern);
    }
    let is_whole = tables.len() == patterns.len();
    let heuristic =
        Heuristic::new(&Board::ordered(size), tables).map_err(|error| error.to_string())?;
    Ok(Tables {
        heuristic,
        is_whole,
    })
}
