//! `sokoban check`.

mod proof;

use std::time::{Duration, Instant};
use std::{fmt, path::PathBuf};

use anyhow::{Result, ensure};
use sokoscope_core::answer::{Deadlock, Finding};
use sokoscope_core::format::Entry;

use crate::args::{self, Detectors, MoveString};
use crate::input::{self, Levels};
use crate::race::SLICE;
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

pub fn run(args: &Args) -> Result<Exit> {
    let mut exit = Exit::Success;
    let mut answer = |entry: &Entry, moves: Option<&str>, name: Option<&str>| {
        let mut finding = check(entry, moves.unwrap_or(""), args);
        finding.name = name.map(String::from);
        if let Some(error) = &finding.error {
            terminal::error(error);
            exit = Exit::BadInput;
        }
        if finding.deadlock.is_some() || moves.is_some() && !finding.solved {
            exit = exit.max(Exit::Unsolved);
        }
        if args.json {
            return terminal::print_json(&finding);
        }
        let name = name.map(|name| format!(", {}", terminal::safe(name)));
        let (level, name) = (input::heading(entry), name.unwrap_or_default());
        terminal::print(format_args!("{level}{name}: {}", Shown(&finding)))
    };
    if let Some(moves) = args.moves.read()? {
        let collection = input::collection(&args.file)?;
        let entry = input::only(input::select(&collection, args.level)?)?;
        answer(entry, Some(&moves), None)?;
    } else if args.saved {
        let collection = input::collection(&args.file)?;
        let entries = input::select(&collection, args.level)?.iter();
        let mut games = entries
            .flat_map(|entry| entry.games().map(move |game| (entry, game)))
            .peekable();
        ensure!(
            games.peek().is_some(),
            "the chosen levels have no saved solution"
        );
        for (entry, game) in games.take_while(|_| stop::may_go_on()) {
            answer(entry, Some(game.moves()), game.name())?;
        }
    } else {
        input::as_they_arrive(&args.file, args.level, |entries| {
            let mut wanted = entries.iter().take_while(|_| stop::may_go_on());
            Ok(wanted.try_for_each(|entry| answer(entry, None, None))?)
        })?;
    }
    Ok(exit)
}

fn check(entry: &Entry, moves: &str, args: &Args) -> Finding {
    let begun = Instant::now();
    let mut finding = Finding::new(entry, moves, args.detectors.deadlocks, patterns::table());
    if args.proof {
        let mut prover = finding.prover();
        if let Some(prover) = &mut prover {
            while prover.step(SLICE) && begun.elapsed() < args.time {}
        }
        finding.add_proof(prover);
    }
    finding
}

/// A finding in words.
struct Shown<'a>(&'a Finding);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(finding) = self;
        let (Some(moves), Some(pushes), Some((level, _))) =
            (finding.moves, finding.pushes, &finding.subject)
        else {
            return f.write_str("invalid");
        };
        let length = record::length(moves, pushes);
        match &finding.deadlock {
            Some(deadlock) => {
                write_deadlock(f, deadlock)?;
                match &finding.proof {
                    None => Ok(()),
                    Some(None) => f.write_str("\n  No proof was found. A longer --time may help."),
                    Some(Some(proof)) => write!(f, "\n\n{}", Proved { proof, level }),
                }
            }
            None if finding.solved => write!(f, "solved in {length}"),
            None if moves == 0 => f.write_str("no deadlock found"),
            None => write!(f, "not solved after {length}; no deadlock found"),
        }
    }
}

fn write_deadlock(f: &mut fmt::Formatter<'_>, deadlock: &Deadlock) -> fmt::Result {
    let Deadlock {
        kind, boxes, why, ..
    } = deadlock;
    match deadlock.at_move {
        0 => f.write_str("dead from the start")?,
        made => write!(f, "dead after move {made}")?,
    }
    write!(f, " ({kind})\n  {why}\n  Boxes, as [row, column] from 0:")?;
    (boxes.iter()).try_for_each(|cell| write!(f, " [{}, {}]", cell.row, cell.column))
}
