//! The sliding-tile puzzle: look-ups for the board on show, a search, and a comparison of tables.

mod library;
mod painting;

use serde::{Deserialize, Serialize};
use sokoscope_core::tiles::{Board, Heuristic, Solver, Status};

use crate::{Job, Link};
pub use library::{Choice, SCHEMES, Scheme};
pub use painting::Painting;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tiles {
    pub board: Board,
    pub choice: Choice,
    pub errand: Errand,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    /// Fetch the tables for boards of this size, then answer each [`Line`].
    LookUp,
    Solve,
    /// Solve with Manhattan distance, then under each of the [`SCHEMES`], up to a number of nodes.
    Compare(u32),
    /// Build the tables of a painting. Solve with them, with Manhattan distance, and with the small
    /// and the strong tables, each up to a number of nodes.
    Contest(Painting, u32),
}

/// Boards to look up.
#[derive(Serialize, Deserialize)]
pub struct Line(pub Vec<Board>);

#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    /// The percentage of the tables that has arrived, or been built.
    Loading(u32),
    /// The tiles of each table that arrived whole.
    Groups(Vec<Vec<u8>>),
    /// One for each board of the last [`Line`].
    Readings(Vec<Reading>),
    Search(Search),
}

/// What the tables say of one board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub manhattan: usize,
    /// For each table, its tiles' Manhattan distance and its value.
    pub shares: Vec<(usize, usize)>,
    /// The estimate of the board as it stands, and of its mirror image.
    pub direct: usize,
    pub mirrored: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Search {
    /// Which of the errand's searches it is, from 0.
    pub row: usize,
    /// The size of the tables.
    pub bytes: usize,
    /// Whether some table could not be had.
    pub lacks_tables: bool,
    /// In a contest, the tables' mean estimate of a fixed sample of random boards.
    pub typical: f64,
    pub expanded: u64,
    pub generated: u64,
    pub seconds: f64,
    /// Each iteration's bound, and the nodes that it generated.
    pub rounds: Vec<(usize, u64)>,
    pub solution: Option<Vec<u8>>,
    pub is_over: bool,
}

impl Job for Tiles {
    const NAME: &'static str = "tiles";
    const MODULE: &'static str = "tiles";
    type Report = Report;
    type Command = Line;

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let progress = |percent| link.report(&Report::Loading(percent));
        let (choice, size) = (self.choice, self.board.size());
        match self.errand {
            Errand::LookUp => {
                let tables = library::preferred(choice, size, &progress).await?;
                self.look_up(link, &tables.heuristic).await?;
            }
            Errand::Solve => {
                let tables = library::preferred(choice, size, &progress).await?;
                self.search(link, &tables, 0, u64::MAX).await?;
            }
            Errand::Compare(cap) => {
                let schemes = [None].into_iter().chain(SCHEMES.map(Some));
                for (row, scheme) in schemes.enumerate() {
                    let tables = library::compared(scheme, size, &progress).await?;
                    self.search(link, &tables, row, cap.into()).await?;
                }
            }
            Errand::Contest(painting, cap) => {
                for row in 0..if size.width() == 4 { 4 } else { 3 } {
                    let is_strong = row == 3;
                    let tables = match row {
                        0 => library::painted(painting, choice, size, &progress)
                            .map_err(|error| format!("The tables could not be built: {error}."))?,
                        1 => library::compared(None, size, &progress).await?,
                        _ => {
                            library::preferred(
                                Choice {
                                    is_strong,
                                    ..choice
                                },
                                size,
                                &progress,
                            )
                            .await?
                        }
                    };
                    self.search(link, &tables, row, cap.into()).await?;
                }
            }
        }
        Ok(())
    }
}

impl Tiles {
    async fn look_up(&self, link: &Link<Self>, heuristic: &Heuristic) -> Result<(), String> {
        let groups = heuristic
            .tables()
            .iter()
            .map(|table| self.renamed(table.pattern().tiles()));
        link.report(&Report::Groups(groups.collect()));
        let reading = |board: &Board| {
            let estimate = heuristic.estimate(&self.choice.turned(board)).ok()?;
            Some(Reading {
                manhattan: estimate.manhattan,
                shares: estimate
                    .direct
                    .iter()
                    .map(|share| (share.manhattan, share.value))
                    .collect(),
                direct: estimate.total(&estimate.direct),
                mirrored: estimate.total(estimate.mirrored.as_deref().unwrap_or_default()),
            })
        };
        loop {
            let Line(boards) = link.command().await;
            link.report(&Report::Readings(
                boards.iter().map_while(reading).collect(),
            ));
        }
    }

    async fn search(
        &self,
        link: &Link<Self>,
        tables: &library::Tables,
        row: usize,
        cap: u64,
    ) -> Result<(), String> {
        let mut search = Search {
            row,
            bytes: tables
                .heuristic
                .tables()
                .iter()
                .map(|table| table.bytes())
                .sum(),
            lacks_tables: !tables.is_whole,
            typical: match self.errand {
                Errand::Contest(..) => typical(&tables.heuristic),
                _ => 0.0,
            },
            ..Search::default()
        };
        let start = link.seconds();
        let mut solver = Solver::new(&tables.heuristic, &self.choice.turned(&self.board))
            .map_err(|error| error.to_string())?;
        while !search.is_over {
            let step = |work| advance(&mut solver, &mut search.rounds, work, cap);
            search.is_over = !link.burst(f64::INFINITY, step).await;
            (search.expanded, search.generated) = (solver.expanded(), solver.generated());
            search.seconds = link.seconds() - start;
            search.solution = solver.solution().map(|tiles| self.renamed(tiles));
            link.report(&Report::Search(search.clone()));
        }
        Ok(())
    }

    fn renamed(&self, tiles: &[u8]) -> Vec<u8> {
        tiles
            .iter()
            .map(|&tile| self.choice.renamed(tile, self.board.size()))
            .collect()
    }
}

/// One board may suit one choice of groups by luck. The mean over many says which knows more.
fn typical(heuristic: &Heuristic) -> f64 {
    const BOARDS: u32 = 1000;
    /// Each board is this many moves from the last. It is odd, to put the blank on every cell.
    const MOVES: usize = 201;
    let mut board = *heuristic.goal();
    let estimate = |seed: u32| {
        board = board.scrambled(MOVES, seed.into());
        heuristic.estimate(&board).map_or(0, |it| it.value())
    };
    (0..BOARDS).map(estimate).sum::<usize>() as f64 / f64::from(BOARDS)
}

/// Takes the smallest steps there are, to credit each to its round. Returns whether work is left.
fn advance(solver: &mut Solver, rounds: &mut Vec<(usize, u64)>, work: u64, cap: u64) -> bool {
    let stop = cap.min(solver.generated() + work);
    while solver.status() == Status::Running && solver.generated() < stop {
        let before = solver.generated();
        solver.step(1);
        let nodes = solver.generated() - before;
        match rounds.last_mut() {
            Some((bound, total)) if *bound == solver.lower_bound() => *total += nodes,
            _ => rounds.push((solver.lower_bound(), nodes)),
        }
    }
    solver.status() == Status::Running && solver.generated() < cap
}
