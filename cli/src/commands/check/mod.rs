//! `sokoban check`.

mod account;

use std::time::{Duration, Instant};
use std::{fmt, num::NonZeroUsize, path::Path};

use anyhow::{Result, ensure};
use sokoscope_answers::{Check, Deadlock, Finding, Job};
use sokoscope_core::format::Entry;

use crate::args::{Detectors, Limits, Subject};
use crate::batch::{Attempt, Turn};
use crate::picture::Refusal;
use crate::{Exit, input, patterns, record, stop, terminal};
use account::Told;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban check levels.sok                           is any level dead from the start?
  sokoban check levels.sok --level 3 --moves rrUU    do these moves solve it, or ruin it?
  sokoban check levels.sok --saved                   replay the solutions in the file
  sokoban check levels.sok --level 3 --proof         why exactly is it dead?

Without --proof only the detectors run. Either way, \"no deadlock found\" does not mean solvable.")]
#[command(mut_arg("time", |time| time.default_value("10").help("Seconds a level for --proof")))]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Check each solution that the file has saved
    #[arg(long, conflicts_with = "MoveString")]
    saved: bool,
    #[command(flatten)]
    detectors: Detectors,
    /// Search for the reason why the position is dead, and print its cases
    #[arg(long)]
    proof: bool,
    #[command(flatten)]
    limits: Limits,
    /// Threads, on which levels are checked side by side [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print one JSON object a line, a level each
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let moves = args.subject.moves.read()?;
    input::each(&args.subject.files, args.json, |file| {
        check_file(file, moves.as_deref(), args).or_else(|error| {
            Refusal::report(error, args.json, |record| Finding {
                level: record.level,
                error: record.error,
                ..Finding::default()
            })
        })
    })
}

fn check_file(file: &Path, moves: Option<&str>, args: &Args) -> Result<Exit> {
    let level = &args.subject.level;
    let (batch, terms) = (args.limits.batch(args.threads), args.limits.terms());
    let mut exit = Exit::Success;
    let mut report = |entry: &Entry, finding: Finding, has_moves: bool| {
        if let Some(error) = &finding.error {
            terminal::error(error);
            exit = Exit::BadInput;
        }
        if finding.deadlock.is_some() || has_moves && !finding.solved {
            exit = exit.max(Exit::Unsolved);
        }
        if args.json {
            return terminal::print_json(&finding);
        }
        let name = finding
            .name
            .as_ref()
            .map(|name| format!(", {}", terminal::safe(name)));
        let (level, name) = (input::heading(entry), name.unwrap_or_default());
        terminal::print(format_args!("{level}{name}: {}", Shown(&finding)))
    };
    if let Some(moves) = moves {
        let source = input::source(file, terms)?;
        let entry = input::only(input::select(&source.collection, *level)?)?;
        let attempt = check(entry, moves, args, &batch.alone("", source.spent()));
        report(entry, attempt.answer, true)?;
    } else if args.saved {
        let source = input::source(file, terms)?;
        let entries = input::select(&source.collection, *level)?.iter();
        let mut games = entries
            .flat_map(|entry| entry.games().map(move |game| (entry, game)))
            .peekable();
        ensure!(
            games.peek().is_some(),
            "the chosen levels have no saved solution"
        );
        for (entry, game) in games.take_while(|_| stop::may_go_on()) {
            let turn = batch.alone("", Duration::ZERO);
            let mut finding = check(entry, game.moves(), args, &turn).answer;
            finding.name = game.name().map(String::from);
            report(entry, finding, true)?;
        }
    } else {
        input::as_they_arrive(file, *level, terms, |entries, spent| {
            let work = |entry: &Entry, turn: &Turn| check(entry, "", args, turn);
            batch.run(entries, spent, work, |entry, finding| {
                Ok(report(entry, finding, false)?)
            })
        })?;
    }
    Ok(exit)
}

fn check(entry: &Entry, moves: &str, args: &Args, turn: &Turn) -> Attempt<Finding> {
    let begun = Instant::now();
    let request = Check {
        detectors: args.detectors.deadlocks,
        patterns: patterns::table(),
        proof: args.proof.then_some(turn.time),
        memory: turn.memory,
    };
    let answer = request.start(entry, moves).run(|| begun.elapsed(), || true);
    let is_final =
        !matches!(answer.proof, Some(None)) || answer.is_alive || begun.elapsed() < turn.time;
    Attempt { answer, is_final }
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
                match &finding.account {
                    None | Some(None) => Ok(()),
                    Some(Some(telling)) => {
                        let proof = finding.proof.as_ref().and_then(Option::as_ref);
                        write!(
                            f,
                            "\n{}",
                            Told {
                                telling,
                                proof,
                                level
                            }
                        )
                    }
                }
            }
            None if finding.solved => write!(f, "solved in {length}"),
            None if finding.is_alive && finding.proof.is_some() => match moves {
                0 => f.write_str("solvable"),
                _ => write!(f, "not solved after {length}, but still solvable"),
            },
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
