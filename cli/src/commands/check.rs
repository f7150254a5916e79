//! `sokoban check`.

use std::{fmt, path::PathBuf};

use anyhow::Result;
use serde::Serialize;
use sokoscope_core::deadlock::{DetectorSet, Judge};
use sokoscope_core::format::{self, Entry, SavedGame};

use crate::args::{Detectors, MoveString};
use crate::input::{self, Levels};
use crate::{Exit, patterns, record, stop, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban check levels.sok                           is any level dead from the start?
  sokoban check levels.sok --level 3 --moves rrUU    do these moves solve it, or ruin it?
  sokoban check levels.sok --saved                   replay the solutions in the file

Only the detectors run, so \"no deadlock found\" does not mean solvable.")]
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
}

#[derive(Serialize)]
struct Deadlock {
    kind: &'static str,
    at_move: usize,
    /// Row and column, from 0.
    boxes: Vec<[u8; 2]>,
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
        let finding = check(entry, moves.unwrap_or(""), args.detectors.deadlocks);
        let mut finding = finding.unwrap_or_else(|error| {
            terminal::error(&error);
            exit = Exit::BadInput;
            Finding {
                level: entry.number(),
                error: Some(error),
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

fn check(entry: &Entry, moves: &str, detectors: DetectorSet) -> Result<Finding, String> {
    let level = entry.level().map_err(|error| error.to_string())?;
    let replay = format::replay(&level, moves)
        .map_err(|error| format!("level {}: {error}", entry.number()))?;
    // No position on the way to a solution is dead.
    let deadlock = (!replay.solved)
        .then(|| Judge::new(&level, detectors, patterns::table()))
        .and_then(|mut judge| judge.first_deadlock(&replay.moves))
        .map(|(at_move, verdict)| Deadlock {
            kind: verdict.kind.name(),
            at_move,
            boxes: verdict
                .boxes
                .iter()
                .map(|cell| [cell.row, cell.column])
                .collect(),
            why: verdict.why,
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
    })
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(moves), Some(pushes)) = (self.moves, self.pushes) else {
            return f.write_str("invalid");
        };
        let length = record::length(moves, pushes);
        match &self.deadlock {
            Some(deadlock) => deadlock.fmt(f),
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
            .try_for_each(|cell| write!(f, " {cell:?}"))
    }
}
