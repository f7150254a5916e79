//! The sliding-tile puzzle: the worker beside the board, and the comparisons of tables.

mod library;
mod painting;
mod play;
mod search;

use std::iter;

use serde::{Deserialize, Serialize};
use sokoscope_core::tiles::encoding::AnyEncoding;
use sokoscope_core::tiles::{Board, Error, Heuristic, Pattern, PatternTable};

use crate::{Job, Link};
pub use library::{Choice, SCHEMES, Scheme};
pub use painting::Painting;
pub use play::{Order, Reading};
pub use search::Search;
use search::{Limit, Searcher};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tiles {
    pub board: Board,
    pub choice: Choice,
    pub errand: Errand,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    /// Get the tables for boards of this size, and carry out each [`Order`].
    Play,
    /// Solve with Manhattan distance, then under each of the [`SCHEMES`], up to a number of nodes.
    Compare(u32),
    /// Build the tables of a painting. Solve with them, with Manhattan distance, and with the small
    /// and any strong tables, each up to a number of nodes.
    Contest(Painting, u32),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    /// The percentage of the tables that has arrived, or been built.
    Loading(u32),
    /// The tiles of each table.
    Groups(Vec<Vec<u8>>),
    /// One for each board that was last looked up.
    Readings(Vec<Reading>),
    Search(Search),
}

impl Job for Tiles {
    const NAME: &'static str = "tiles";
    const MODULE: &'static str = "tiles";
    type Report = Report;
    type Command = Order;

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let outcome = match self.errand {
            Errand::Play => play::run(link, self.choice, self.board.size()).await,
            Errand::Compare(cap) => self.compare(link, cap).await,
            Errand::Contest(painting, cap) => self.contest(link, painting, cap).await,
        };
        outcome.map_err(|error| format!("The tables could not be built: {error}."))
    }
}

impl Tiles {
    async fn compare(&self, link: &Link<Self>, cap: u32) -> Result<(), Error> {
        let size = self.board.size();
        let (goal, patterns) = (self.choice.goal(size), self.choice.patterns(size));
        self.row(link, &Heuristic::manhattan(&goal), 0, cap).await?;
        let (mut built, mut distances) = (None, Vec::new());
        for (row, (rule, name, compress)) in (1..).zip(SCHEMES) {
            if built.replace(rule) != Some(rule) {
                distances = library::distances(link, &patterns, rule).await?;
            }
            let (encoding, mut tables) = (AnyEncoding::new(name, compress)?, Vec::new());
            for (pattern, distances) in iter::zip(&patterns, &distances) {
                tables.push(PatternTable::encode(pattern, rule, encoding, distances)?);
            }
            self.row(link, &Heuristic::new(&goal, tables)?, row, cap)
                .await?;
        }
        Ok(())
    }

    async fn contest(&self, link: &Link<Self>, painting: Painting, cap: u32) -> Result<(), Error> {
        let (size, mut choice) = (self.board.size(), self.choice);
        let goal = choice.goal(size);
        let groups = painting.groups().filter(|tiles| !tiles.is_empty());
        let patterns: Result<Vec<_>, _> = groups.map(|it| Pattern::new(&goal, &it)).collect();
        let patterns = patterns?;
        for row in 0..3 + usize::from(Choice::is_offered(size)) {
            choice.is_strong = row == 3;
            let heuristic = match row {
                0 => library::gather(link, &goal, &patterns, false).await?,
                1 => Heuristic::manhattan(&goal),
                _ => library::chosen(link, choice, size).await?,
            };
            self.row(link, &heuristic, row, cap).await?;
        }
        Ok(())
    }

    async fn row(
        &self,
        link: &Link<Self>,
        heuristic: &Heuristic,
        row: usize,
        cap: u32,
    ) -> Result<(), Error> {
        let typical = match self.errand {
            Errand::Contest(..) => typical(heuristic),
            _ => 0,
        };
        let mut searcher = Searcher::new(link, heuristic, &self.board, row, Limit::Nodes(cap))?;
        searcher.search.typical = typical;
        while searcher.burst(link).await {}
        Ok(())
    }
}

/// One board may suit one choice of groups by luck. The mean over many, in tenths of a move, says
/// which knows more.
fn typical(heuristic: &Heuristic) -> usize {
    const BOARDS: usize = 1000;
    let estimate = |seed| heuristic.estimate(&heuristic.goal().shuffled(seed as u64));
    let sum: usize = (0..BOARDS).flat_map(estimate).map(|it| it.value()).sum();
    (10 * sum + BOARDS / 2) / BOARDS
}
