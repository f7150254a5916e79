//! A search as the page sees it.

use serde::{Deserialize, Serialize};
use sokoscope_core::tiles::{Anytime, Board, Error, Heuristic, Status};

use super::{Report, Tiles};
use crate::Link;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Search {
    /// Which of a comparison's searches it is, from 0; or the ticket of its order.
    pub row: usize,
    /// The size of the tables.
    pub bytes: usize,
    /// In a contest, the tables' mean estimate of a fixed sample of random boards, in tenths.
    pub typical: usize,
    pub expanded: u64,
    pub generated: u64,
    pub microseconds: u64,
    /// The bound of each of the proof's iterations, and the nodes that it generated.
    pub rounds: Vec<(usize, u64)>,
    /// No solution is shorter.
    pub bound: usize,
    /// That of the latest beam.
    pub width: usize,
    /// The best so far.
    pub solution: Option<Vec<u8>>,
    /// Whether it has come to a proof or to its limit.
    pub is_over: bool,
}

impl Search {
    pub fn is_proved(&self) -> bool {
        self.solution.as_ref().map(Vec::len) == Some(self.bound)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Limit {
    Nodes(u32),
    /// It does not hold while a proof is in reach.
    Seconds(u32),
}

pub(super) struct Searcher {
    solver: Anytime,
    pub(super) search: Search,
    limit: Limit,
    start: f64,
}

impl Searcher {
    pub(super) fn new(
        link: &Link<Tiles>,
        heuristic: &Heuristic,
        board: &Board,
        row: usize,
        limit: Limit,
    ) -> Result<Self, Error> {
        let bytes = heuristic.tables().iter().map(|table| table.bytes()).sum();
        Ok(Self {
            start: link.seconds(),
            solver: Anytime::new(heuristic, board)?,
            search: Search {
                row,
                bytes,
                ..Search::default()
            },
            limit,
        })
    }

    /// Searches until a report is due, and makes it. Returns whether work is left.
    pub(super) async fn burst(&mut self, link: &Link<Tiles>) -> bool {
        let has_work = link.burst(f64::INFINITY, |work| self.advance(work)).await;
        let (solver, search, seconds) =
            (&self.solver, &mut self.search, link.seconds() - self.start);
        let is_late = matches!(self.limit, Limit::Seconds(limit) if seconds >= limit.into());
        search.is_over = !has_work || is_late && !solver.is_proof_in_reach();
        (search.expanded, search.generated) = (solver.expanded(), solver.generated());
        (search.bound, search.width) = (solver.lower_bound(), solver.width());
        search.microseconds = (seconds * 1e6) as u64;
        search.solution = solver.solution().map(Vec::from);
        link.report(&Report::Search(search.clone()));
        !search.is_over
    }

    /// Takes the smallest steps there are, to credit each to its round. Returns whether work is left.
    fn advance(&mut self, work: u64) -> bool {
        let (solver, rounds) = (&mut self.solver, &mut self.search.rounds);
        let cap = match self.limit {
            Limit::Nodes(cap) => cap.into(),
            Limit::Seconds(_) => u64::MAX,
        };
        let stop = cap.min(solver.generated() + work);
        while solver.status() == Status::Running && solver.generated() < stop {
            let before = solver.proof().generated();
            solver.step(1);
            let nodes = solver.proof().generated() - before;
            match rounds.last_mut() {
                Some((bound, total)) if *bound == solver.lower_bound() => *total += nodes,
                _ => rounds.push((solver.lower_bound(), nodes)),
            }
        }
        solver.status() == Status::Running && solver.generated() < cap
    }
}
