//! `sokoban solve` and `sokoban -s`.

use std::path::{Path, PathBuf};
use std::{io, num::NonZeroUsize};

use anyhow::Result;
use sokoscope_core::{format::Entry, solve::Goal};

use crate::args::Solving;
use crate::race::Task;
use crate::record::{Ending, Record};
use crate::{Exit, input, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban solve levels.sok                          any solution to every level
  sokoban solve levels.sok --level 3 --goal pushes  the fewest pushes, proved
  sokoban solve levels.sok --optimize 10 --json     short solutions, for a script
  cat level.xsb | sokoban solve -")]
pub struct Args {
    /// An XSB, SOK or SLC file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: Solving,
}

pub fn run(Args { file, options }: &Args) -> Result<Exit> {
    let task = options.task()?;
    let collection = input::collection(file)?;
    let entries = input::select(&collection, options.level)?;
    let (mut exit, mut solved) = (Exit::Success, 0);
    for entry in entries {
        let record = solve(&task, entry, entries);
        record.print(entry, options.json)?;
        exit = exit.max(record.status.exit());
        solved += usize::from(record.status == Ending::Solved);
    }
    if entries.len() > 1 && !options.json {
        terminal::print(format_args!("Solved {solved} of {} levels.", entries.len()))?;
    }
    Ok(exit)
}

/// `sokoban -s`.
pub fn shortest(map: &Path, mut options: Solving) -> Result<Exit> {
    options.goal.get_or_insert(Goal::Moves);
    options.threads.get_or_insert(NonZeroUsize::MIN);
    let task = options.task()?;
    let collection = input::collection(map)?;
    let entries = input::select(&collection, options.level)?;
    let mut exit = Exit::Success;
    for entry in entries {
        let record = solve(&task, entry, entries);
        exit = exit.max(record.status.exit());
        if options.json {
            terminal::print_json(&record)?;
        } else if record.status != Ending::Invalid {
            if entries.len() > 1 {
                terminal::print(format_args!("\n{}", input::heading(entry)))?;
            }
            print_report(&record)?;
        }
        if matches!(record.status, Ending::Time | Ending::Memory) {
            terminal::note(format_args!(
                "{}: {record}. To find any solution, run: sokoban solve {} --level {}",
                input::heading(entry),
                map.display(),
                entry.number()
            ));
        }
    }
    Ok(exit)
}

/// Runs `task` on `entry`, which is one of `batch`.
pub fn solve(task: &Task, entry: &Entry, batch: &[Entry]) -> Record {
    let last = batch.last().unwrap_or(entry).number();
    let label = format!("Level {}/{last}", entry.number());
    match entry.level() {
        Ok(level) => Record::new(entry, &task.run(&level, &label)),
        Err(error) => Record::invalid(entry, error),
    }
}

fn print_report(record: &Record) -> io::Result<()> {
    let (result, length) = match (record.status, &record.solution) {
        (Ending::Solved, Some(moves)) => (format!("SOLUTION:\n{moves}"), moves.len()),
        (status, _) => (format!("NO SOLUTION: {status}"), 0),
    };
    terminal::print(format_args!(
        "\n{result}\n\nSTATS:\n\
         \tExpanded nodes: {}\n\
         \tGenerated nodes: {}\n\
         \tDuplicated nodes: {}\n\
         \tSolution Length: {length}\n\
         \tExpanded/seconds: {}\n\
         \tTime (seconds): {:.6}",
        record.expanded,
        record.generated,
        record.duplicated,
        (record.expanded as f64 / record.seconds) as u64,
        record.seconds
    ))
}
