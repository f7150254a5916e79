//! Solving one board, and printing the result.

use std::io;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};
use serde::Serialize;
use sokoscope_core::tiles::{Anytime, Status};

use super::instances::Instance;
use crate::{Exit, stop, tables, terminal};

#[derive(Default, Serialize)]
pub struct Record {
    pub instance: usize,
    status: &'static str,
    goal: Option<String>,
    /// The other common goal, if the board suits that.
    better_goal: Option<String>,
    length: Option<usize>,
    moves: Option<Vec<u8>>,
    /// Whether the moves are proved to be the fewest.
    optimal: bool,
    lower_bound: Option<usize>,
    expanded: u64,
    generated: u64,
    seconds: f64,
    error: Option<String>,
}

impl Record {
    pub fn new(number: usize, instance: &Instance, limit: Duration, bar: &ProgressBar) -> Self {
        const NODES_A_STEP: u64 = 200_000;
        let start = Instant::now();
        let solver = instance.clone().and_then(|(board, heuristic)| {
            let solver = Anytime::new(&heuristic, &board).map_err(|error| error.to_string())?;
            Ok((solver, board, *heuristic.goal()))
        });
        let (mut solver, board, goal) = match solver {
            Ok(started) => started,
            Err(error) => {
                return Self {
                    instance: number,
                    status: "invalid",
                    error: Some(error),
                    ..Self::default()
                };
            }
        };
        // The first step always finds moves, however short the time.
        while solver.step(NODES_A_STEP) == Status::Running
            && start.elapsed() < limit
            && !stop::is_interrupted()
        {
            let length = solver.solution().map_or(0, <[u8]>::len);
            let (bound, nodes) = (solver.lower_bound(), HumanCount(solver.generated()));
            bar.set_message(format!(
                "board {number}: {length} moves, at least {bound}, {nodes} nodes"
            ));
        }
        Self {
            instance: number,
            status: match solver.status() {
                Status::Solved => "solved",
                Status::Unsolvable => "unsolvable",
                _ if stop::is_interrupted() => "stopped",
                _ => "time",
            },
            goal: Some(tables::goal_name(&goal)),
            better_goal: board.better_goal(&goal).as_ref().map(tables::goal_name),
            length: solver.solution().map(<[u8]>::len),
            moves: solver.solution().map(<[u8]>::to_vec),
            optimal: solver.status() == Status::Solved,
            lower_bound: (solver.status() != Status::Unsolvable).then(|| solver.lower_bound()),
            expanded: solver.expanded(),
            generated: solver.generated(),
            seconds: start.elapsed().as_secs_f64(),
            error: None,
        }
    }

    pub fn exit(&self) -> Exit {
        match (&self.error, self.optimal) {
            (Some(_), _) => Exit::BadInput,
            (_, true) => Exit::Success,
            _ => Exit::Unsolved,
        }
    }

    pub fn print(&self, json: bool) -> io::Result<()> {
        let number = self.instance;
        if let Some(error) = &self.error {
            terminal::error(format_args!("board {number}: {error}"));
        }
        if json {
            return terminal::print_json(self);
        }
        let effort = effort(self.generated, self.seconds);
        let goal = self.goal.as_deref().unwrap_or_default();
        let outcome = match (&self.error, &self.moves, self.lower_bound) {
            (Some(_), ..) => "invalid".into(),
            (_, Some(moves), _) if moves.is_empty() => {
                format!("0 moves: already solved for goal {goal}")
            }
            (_, Some(moves), Some(bound)) => {
                let length = terminal::count(moves.len(), "move", "moves");
                let proof = match self.status {
                    "solved" => "the fewest".into(),
                    "time" => format!("not proved the fewest in time; it needs at least {bound}"),
                    _ => format!("not proved the fewest when stopped; it needs at least {bound}"),
                };
                let moves = tables::list(moves, " ");
                format!("{length} to goal {goal}, {proof} ({effort})\n  {moves}")
            }
            _ => {
                let other = self.better_goal.as_ref();
                let remedy = other.map(|other| format!("; it is solvable with --goal {other}"));
                format!(
                    "unsolvable: its parity differs from goal {goal}{}",
                    remedy.unwrap_or_default()
                )
            }
        };
        terminal::print(format_args!("Board {number}: {outcome}"))
    }
}

fn effort(generated: u64, seconds: f64) -> String {
    format!("{} nodes, {seconds:.3} s", HumanCount(generated))
}

pub fn summary(records: &[Record]) -> String {
    let lengths = || records.iter().filter_map(|record| record.length);
    let generated = records.iter().map(|record| record.generated).sum();
    let proved = records.iter().filter(|record| record.optimal).count();
    let unproved = match lengths().count() - proved {
        0 => String::new(),
        count => format!(", {count} not proved the fewest"),
    };
    format!(
        "Solved {} of {} in {}{unproved} ({})",
        lengths().count(),
        records.len(),
        terminal::count(lengths().sum(), "move", "moves"),
        effort(generated, records.iter().map(|record| record.seconds).sum()),
    )
}
