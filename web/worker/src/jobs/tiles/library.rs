//! The pattern tables: fetched where the site ships them, and otherwise built here.

use std::cell::{Cell, RefCell};

use serde::{Deserialize, Serialize};
use sokoscope_core::tiles::BlankRule::{self, Ignored, Minimized};
use sokoscope_core::tiles::encoding::Nibble;
use sokoscope_core::tiles::{
    self, Board, BuildOptions, Error, Heuristic, Pattern, PatternTable, Size,
};

use super::{Report, Tiles};
use crate::Link;
use crate::protocol::ToPage;
use crate::serve::post;

/// A blank rule, an encoding's name and its `compress`.
pub type Scheme = (BlankRule, &'static str, u32);

/// What is compared: each rule, from the largest encoding to the smallest.
pub const SCHEMES: [Scheme; 10] = [
    (Ignored, "byte", 1),
    (Ignored, "nibble", 1),
    (Ignored, "sparse", 1),
    (Ignored, "mod3", 1),
    (Ignored, "bit", 1),
    (Ignored, "min", 4),
    (Minimized, "byte", 1),
    (Minimized, "nibble", 1),
    (Minimized, "sparse", 1),
    (Minimized, "min", 4),
];

/// Which tables to use, and for which goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// 6-6-3 in place of 5-5-5, on a 4×4 board.
    pub is_strong: bool,
    /// The goal is `1 2 … 0`, and not `0 1 2 …`.
    pub is_blank_last: bool,
}

impl Choice {
    /// Whether boards of `size` have strong tables beside the small ones.
    pub fn is_offered(size: Size) -> bool {
        (size.width(), size.height()) == (4, 4)
    }

    pub fn goal(self, size: Size) -> Board {
        match self.is_blank_last {
            true => Board::blank_last(size),
            false => Board::ordered(size),
        }
    }

    /// The groups, which are the command's under the same name.
    pub(super) fn patterns(self, size: Size) -> Vec<Pattern> {
        match self.is_strong && Self::is_offered(size) {
            true => tiles::default_partition(&self.goal(size)),
            false => tiles::small_partition(&self.goal(size)),
        }
    }
}

/// The tables of `choice`, which this worker keeps until others are chosen.
pub(super) async fn chosen(
    link: &Link<Tiles>,
    choice: Choice,
    size: Size,
) -> Result<Heuristic, Error> {
    thread_local! {
        static KEPT: RefCell<Option<(Choice, Heuristic)>> = const { RefCell::new(None) };
    }
    // See `core/examples/site_tables.rs`.
    let is_shipped = Choice::is_offered(size) && !choice.is_blank_last;
    let heuristic = match KEPT.take() {
        Some((kept, heuristic)) if (kept, heuristic.goal().size()) == (choice, size) => heuristic,
        _ => gather(link, &choice.goal(size), &choice.patterns(size), is_shipped).await?,
    };
    KEPT.set(Some((choice, heuristic.clone())));
    Ok(heuristic)
}

/// The tables of `patterns`, as minimized nibbles.
pub(super) async fn gather(
    link: &Link<Tiles>,
    goal: &Board,
    patterns: &[Pattern],
    is_shipped: bool,
) -> Result<Heuristic, Error> {
    let mut tables = Vec::new();
    for (index, pattern) in patterns.iter().enumerate() {
        link.breathe().await;
        let progress = progress(link, patterns, index);
        let fetched = match is_shipped {
            true => fetch(pattern, &progress).await,
            false => None,
        };
        tables.push(match fetched {
            Some(table) => table,
            None => PatternTable::build(pattern, Minimized, Nibble, reporting(&progress))?,
        });
    }
    Heuristic::new(goal, tables)
}

/// The distances of each of `patterns`, ready for any encoding.
pub(super) async fn distances(
    link: &Link<Tiles>,
    patterns: &[Pattern],
    rule: BlankRule,
) -> Result<Vec<Vec<u8>>, Error> {
    let mut distances = Vec::new();
    for (index, pattern) in patterns.iter().enumerate() {
        link.breathe().await;
        let progress = progress(link, patterns, index);
        distances.push(PatternTable::distances(
            pattern,
            rule,
            reporting(&progress),
        )?);
    }
    Ok(distances)
}

/// Reports the share of all `patterns` that is done, given that of the one at `index`.
fn progress(link: &Link<Tiles>, patterns: &[Pattern], index: usize) -> impl Fn(f64) {
    let entries = |some: &[Pattern]| some.iter().map(|it| it.placements() as f64).sum::<f64>();
    let [done, own, all] = [&patterns[..index], &patterns[index..=index], patterns].map(entries);
    let last = Cell::new(None);
    move |share| {
        let percent = (100.0 * (done + share.min(1.0) * own) / all) as u32;
        if last.replace(Some(percent)) != Some(percent) {
            link.report(&Report::Loading(percent));
        }
    }
}

fn reporting(progress: &dyn Fn(f64)) -> BuildOptions<'_> {
    let mut options = BuildOptions::default();
    options.progress = Some(progress);
    options
}

async fn fetch(pattern: &Pattern, progress: &dyn Fn(f64)) -> Option<PatternTable> {
    let name = PatternTable::file_name(pattern, Minimized, Nibble);
    let arrived = |bytes| progress(2.0 * bytes as f64 / pattern.placements() as f64);
    let verify = |file: &[u8]| PatternTable::from_bytes(file, pattern, Minimized, Nibble);
    let table = crate::tables::load(&format!("tiles/{name}"), arrived, verify).await;
    let warn = |cause| {
        post(&ToPage::Warning(format!(
            "A pattern table had to be built here: {cause}. The results are the same."
        )));
    };
    table.map_err(warn).ok()
}
