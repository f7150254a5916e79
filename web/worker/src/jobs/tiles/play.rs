//! The worker that stands by the board. It looks up each line and solves on demand, so that one set
//! of tables serves both.

use std::collections::VecDeque;
use std::pin::pin;

use futures_util::future::{Either, select};
use serde::{Deserialize, Serialize};
use sokoscope_core::tiles::{Anytime, Board, Error, Heuristic, Size};

use super::search::{Limit, Search, Searcher};
use super::{Choice, Report, Tiles, library};
use crate::Link;

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Look up a board, and the board after each of these moves.
    LookUp(Board, Vec<u8>),
    /// Solve a board in place of any other. The reports bear the ticket.
    Solve {
        board: Board,
        ticket: usize,
        seconds: u32,
    },
    Stop,
}

/// What the tables say of one board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub manhattan: usize,
    /// For each table, its tiles' Manhattan distance and its value.
    pub shares: Vec<(usize, usize)>,
    /// The estimate of the board as it stands, and of its mirror image if that is looked up.
    pub direct: usize,
    pub mirrored: Option<usize>,
}

pub(super) async fn run(link: &Link<Tiles>, choice: Choice, size: Size) -> Result<(), Error> {
    let (mut tables, mut waiting) = (pin!(library::chosen(link, choice, size)), VecDeque::new());
    let heuristic = loop {
        match select(pin!(link.command()), tables.as_mut()).await {
            Either::Left((order, _)) => {
                if let Order::Solve { board, ticket, .. } = &order {
                    link.report(&Report::Search(glance(&choice.goal(size), board, *ticket)?));
                }
                waiting.push_back(order);
            }
            Either::Right((heuristic, _)) => break heuristic?,
        }
    };
    let groups = heuristic
        .tables()
        .iter()
        .map(|it| it.pattern().tiles().into());
    link.report(&Report::Groups(groups.collect()));

    let mut searcher: Option<Searcher> = None;
    loop {
        let order = match (
            waiting.pop_front().or_else(|| link.waiting_command()),
            &mut searcher,
        ) {
            (Some(order), _) => order,
            (None, None) => link.command().await,
            (None, Some(searcher)) => match searcher.burst(link).await {
                true => continue,
                false => Order::Stop,
            },
        };
        match order {
            Order::LookUp(start, moves) => {
                let after = |board: &mut Board, tile| board.slide(tile).inspect(|it| *board = *it);
                let boards = [start]
                    .into_iter()
                    .chain(moves.into_iter().scan(start, after));
                let readings = boards.map_while(|board| reading(&heuristic, &board));
                link.report(&Report::Readings(readings.collect()));
            }
            Order::Solve {
                board,
                ticket,
                seconds,
            } => {
                let limit = Limit::Seconds(seconds);
                searcher = Some(Searcher::new(link, &heuristic, &board, ticket, limit)?);
            }
            Order::Stop => searcher = None,
        }
    }
}

/// A first solution, while the tables are still on their way.
fn glance(goal: &Board, board: &Board, row: usize) -> Result<Search, Error> {
    /// Some hundredths of a second, and enough for the first beams.
    const NODES: u64 = 700_000;
    let mut solver = Anytime::new(&Heuristic::manhattan(goal), board)?;
    solver.step(NODES);
    Ok(Search {
        row,
        bound: solver.lower_bound(),
        solution: solver.solution().map(Vec::from),
        ..Search::default()
    })
}

fn reading(heuristic: &Heuristic, board: &Board) -> Option<Reading> {
    let estimate = heuristic.estimate(board).ok()?;
    let shares = estimate.direct.iter().map(|it| (it.manhattan, it.value));
    Some(Reading {
        manhattan: estimate.manhattan,
        shares: shares.collect(),
        direct: estimate.total(&estimate.direct),
        mirrored: estimate.mirrored.as_ref().map(|it| estimate.total(it)),
    })
}
