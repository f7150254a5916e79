//! `sokoban check`.

mod proof;

use std::time::{Duration, Instant};
use std::{fmt, path::PathBuf};

use anyhow::Result;
use serde::Serialize;
use sokoscope_core::deadlock::Judge;
use sokoscope_core::format::{self, Entry, SavedGame};
use sokoscope_core::level::Cell;

use crate::args::{self, Detectors, MoveString};
use crate::input::{self, Levels};
use crate::{Exit, patterns, record, stop, terminal};
use proof::Proved;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban check levels.sok                           is any level dead from the start?
  sokoban check levels.sok --level 3 --moves rrUU    do these moves solve it, or ruin it?
  sokoban check levels.sok --saved                   replay the solutions in the file
  sokoban check levels.sok --level 3 --proof         why exactly is it dead?

Without --proof only the detectors run. Either way, \"no deadlock found\" does not mean solvable.")]
pub struct Args {
    /// An XSB, SOK or SLC file, or - for standard input
    file: PathBuf,
    /// Which levels, counted from 1; moves need exactly one [default: all]
    #[arg(long, value_name = "N|A-B")]
    level: Option<Levels>,
    #[command(flatten)]
    moves: MoveString,
    /// Check each solution that the file has saved
    #[arg(long, conflicts_with = "MoveString")]
    saved: bool,
    #[command(flatten)]
    detectors: Detectors,
    /// Search for a proof that the position is dead, and print its steps
    #[arg(long)]
    proof: bool,
    /// Seconds a level for --proof
    #[arg(long, value_name = "S", default_value = "10", value_parser = args::seconds, requires = "proof")]
    time: Duration,
    /// Print one JSON object a line, a level each
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Finding {
    level: usize,
    /// Of a saved game.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    legal: bool,
    solved: bool,
    solution: Option<String>,
    moves: Option<usize>,
    pushes: Option<usize>,
    error: Option<String>,
    deadlock: Option<Deadlock>,
    /// Absent unless it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<Option<Proved>>,
}

#[derive(Serialize)]
struct Deadlock {
    kind: &'static str,
    at_move: usize,
    boxes: Vec<Cell>,
    why: String,
}

pub fn run(args: &Args) -> Result<Exit> {
    let collection = input::collection(&args.file)?;
    let entries = input::select(&collection, args.level)?;
    let moves = args.moves.read()?;
    let plays: Vec<(&Entry, Option<SavedGame<'_>>)> = match &moves {
        Some(_) => vec![(input::only(entries)?, None)],
        None if args.saved => entries
            .iter()
            .flat_map(|entry| entry.games().map(move |game| (entry, Some(game))))
            .collect(),
        None => entries.iter().map(|entry| (entry, None)).collect(),
    };
    anyhow::ensure!(
        !plays.is_empty(),
        "the chosen levels have no saved solution"
    );

    let mut exit = Exit::Success;
    for (entry, game) in plays.into_iter().take_while(|_| stop::may_go_on()) {
        let moves = game.map(|game| game.moves()).or(moves.as_deref());
        let finding = check(entry, moves.unwrap_or(""), args);
        let mut finding = finding.unwrap_or_else(|error| {
            terminal::error(&error);
            exit = Exit::BadInput;
            Finding {
                level: entry.number(),
                error: Some(error),
                proof: args.proof.then_some(None),
                ..Finding::default()
            }
        });
        finding.name = game.and_then(|game| game.name()).map(String::from);
        if finding.deadlock.is_some() || moves.is_some() && !finding.solved {
            exit = exit.max(Exit::Unsolved);
        }
        if args.json {
            terminal::print_json(&finding)?;
        } else {
            let name = finding
                .name
                .as_ref()
                .map(|name| format!(", {}", terminal::safe(name)));
            let (level, name) = (input::heading(entry), name.unwrap_or_default());
            terminal::print(format_args!("{level}{name}: {finding}"))?;
        }
    }
    Ok(exit)
}

fn check(entry: &Entry, moves: &str, args: &Args) -> Result<Finding, String> {
    let begun = Instant::now();
    let level = entry.level().map_err(|error| error.to_string())?;
    let replay = format::replay(&level, moves)
        .map_err(|error| format!("level {}: {error}", entry.number()))?;
    // No position on the way to a solution is dead.
    let mut deadlock = (!replay.solved)
        .then(|| Judge::new(&level, args.detectors.deadlocks, patterns::table()))
        .and_then(|mut judge| judge.first_deadlock(&replay.moves))
        .map(|(at_move, verdict)| Deadlock {
            kind: verdict.kind.name(),
            at_move,
            boxes: verdict.boxes,
            why: verdict.why,
        });
    let proof = args.proof.then(|| {
        let at_move = deadlock
            .as_ref()
            .map_or(replay.moves.len(), |found| found.at_move);
        let mut position = level.start().clone();
        replay.moves.as_slice()[..at_move]
            .iter()
            .for_each(|&step| position.apply(step));
        let proved = Proved::find(&level, &position, args.time.saturating_sub(begun.elapsed()))?;
        let first = &proved.proof.steps[0];
        deadlock.get_or_insert_with(|| Deadlock {
            kind: "search",
            at_move,
            boxes: first.boxes.clone(),
            why: first.why.clone(),
        });
        Some(proved)
    });
    Ok(Finding {
        level: entry.number(),
        name: None,
        legal: true,
        solved: replay.solved,
        solution: Some(replay.moves.to_string()),
        moves: Some(replay.moves.len()),
        pushes: Some(replay.moves.pushes()),
        error: None,
        deadlock,
        proof,
    })
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(moves), Some(pushes)) = (self.moves, self.pushes) else {
            return f.write_str("invalid");
        };
        let length = record::length(moves, pushes);
        match &self.deadlock {
            Some(deadlock) => match &self.proof {
                None => deadlock.fmt(f),
                Some(None) => write!(
                    f,
                    "{deadlock}\n  No proof was found. A longer --time may help."
                ),
                Some(Some(proved)) => write!(f, "{deadlock}\n\n{proved}"),
            },
            None if self.solved => write!(f, "solved in {length}"),
            None if moves == 0 => f.write_str("no deadlock found"),
            None => write!(f, "not solved after {length}; no deadlock found"),
        }
    }
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.at_move {
            0 => f.write_str("dead from the start")?,
            made => write!(f, "dead after move {made}")?,
        }
        write!(
            f,
            " ({})\n  {}\n  Boxes, as [row, column] from 0:",
            self.kind, self.why
        )?;
        self.boxes
            .iter()
            .try_for_each(|cell| write!(f, " [{}, {}]", cell.row, cell.column))
    }
}
