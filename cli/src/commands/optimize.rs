//! `sokoban optimize`.

use std::{
    convert::identity,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use sokoscope_core::format::{self, Entry};
use sokoscope_core::level::Moves;
use sokoscope_core::optimize::Prefer;
use sokoscope_core::solve::Shortening;

use crate::args::{self, Limits, Subject};
use crate::clock::Clock;
use crate::input::{self, label};
use crate::picture::Refusal;
use crate::record::{self, Record, Style};
use crate::saving::Saving;
use crate::{Exit, race, stop, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban optimize test_maps/test_map1 --moves rlrrRRRR
  sokoban optimize levels.sok --level 3 --moves-file long.txt --prefer moves --time 10
  sokoban optimize levels.sok --saved --prefer trips --time 2 -o shorter.sok")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Shorten the best solution that the file has saved for each level
    #[arg(long, conflicts_with = "MoveString")]
    saved: bool,
    /// What to shorten first
    #[arg(long, default_value = "pushes", value_parser = args::preference())]
    prefer: Prefer,
    #[command(flatten)]
    limits: Limits,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Write the file's levels as SOK, with the results added to the solutions that they have
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// List the trips of each solution, as --prefer trips does too
    #[arg(long)]
    trips: bool,
    /// Print one JSON object a line, a level each
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let moves = args.subject.moves.read()?;
    ensure!(
        moves.is_some() || args.saved,
        "give the solution with --moves or --moves-file, or take the file's with --saved"
    );
    input::require_one(&args.subject.files, args.output.as_deref())?;
    input::each(&args.subject.files, args.json, |file| {
        shorten_file(file, moves.as_deref(), args)
            .or_else(|error| Refusal::report(error, args.json, identity))
    })
}

fn shorten_file(file: &Path, moves: Option<&str>, args: &Args) -> Result<Exit> {
    let source = input::source(file, args.limits.terms())?;
    let entries = input::select(&source.collection, args.subject.level)?;
    if !args.saved {
        input::only(entries)?;
    }
    let saving = |path| Saving::new(path, &source, args.subject.moves.file());
    let mut saving = args.output.as_deref().map(saving).transpose()?;
    let time = args.limits.time.saturating_sub(source.spent());
    let exit = shorten_each(args, entries, time, moves, saving.as_mut());
    (saving.filter(|saving| !saving.is_empty())).map_or(Ok(()), Saving::write)?;
    exit
}

fn shorten_each(
    args: &Args,
    entries: &[Entry],
    time: Duration,
    moves: Option<&str>,
    mut saving: Option<&mut Saving>,
) -> Result<Exit> {
    stop::catch_interrupts()?;
    let (mut exit, mut tried, mut skipped) = (Exit::Success, 0, 0);
    for entry in entries.iter().take_while(|_| stop::may_go_on()) {
        let start = match moves {
            Some(moves) => Some(given(entry, moves)),
            None => best_saved(entry, args.prefer).transpose(),
        };
        let Some(start) = start else {
            skipped += 1;
            continue;
        };
        let label = label(entry, entries);
        let record = start.and_then(|start| shorten(args, entry, start, time, &label));
        let mut record =
            record.unwrap_or_else(|error| record::invalid(entry, format!("{error:#}")));
        saving.iter_mut().try_for_each(|it| it.add(&record))?;
        record::print(
            &mut record,
            entry,
            Style::new(args.json, args.trips, args.prefer),
        )?;
        exit = exit.max(record.status.into());
        tried += 1;
    }
    ensure!(
        tried > 0 || stop::is_interrupted(),
        "the chosen levels have no saved solution"
    );
    if skipped > 0 {
        let levels = terminal::count(skipped, "level has", "levels have");
        terminal::note(format_args!("note: {levels} no saved solution to shorten"));
    }
    Ok(exit)
}

fn given(entry: &Entry, moves: &str) -> Result<Moves> {
    Ok(format::replay(&entry.level()?, moves)?.moves)
}

/// Unfinished games are passed over. Illegal ones are an error unless a solution stands beside them.
fn best_saved(entry: &Entry, prefer: Prefer) -> Result<Option<Moves>> {
    let level = entry.level()?;
    let (mut solutions, mut fault) = (Vec::new(), None);
    for saved in entry.solutions() {
        match format::replay(&level, saved) {
            Ok(replay) => solutions.extend(replay.solved.then_some(replay.moves)),
            Err(error) => fault = fault.or(Some(error)),
        }
    }
    match (
        solutions.into_iter().min_by_key(|it| prefer.cost(it)),
        fault,
    ) {
        (None, Some(fault)) => Err(fault).context(format!("level {}", entry.number())),
        (best, _) => Ok(best),
    }
}

fn shorten(
    args: &Args,
    entry: &Entry,
    start: Moves,
    time: Duration,
    label: &str,
) -> Result<Record> {
    let (prefer, clock) = (args.prefer, Clock::start(Some(label), time));
    let shortening = Shortening {
        start,
        prefer,
        time,
        work: None,
    };
    let (threads, memory) = (args::threads(args.threads), args.limits.bytes());
    let outcome = race::shorten(&entry.level()?, &shortening, threads, memory, clock)?;
    if outcome.solution.as_ref() == Some(&shortening.start) {
        let finding = match outcome.optimal == Some(prefer.goal()) {
            true => "no solution is shorter",
            false => "found no shorter solution",
        };
        terminal::note(format_args!(
            "note: {}: {finding}, so this is the one given",
            input::heading(entry)
        ));
    }
    Ok(Record::new(entry, &outcome))
}
