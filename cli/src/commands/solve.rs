//! `sokoban solve` and `sokoban -s`.

use std::path::{Path, PathBuf};
use std::{convert::identity, io, num::NonZeroUsize, time::Duration};

use anyhow::Result;
use sokoscope_core::format::{self, Entry};
use sokoscope_core::solve::Goal;

use super::bench;
use crate::args::Solving;
use crate::picture::Refusal;
use crate::race::Task;
use crate::record::{self, Ending, Record, Style, Summary};
use crate::saving::Saving;
use crate::{Exit, input, play, stop, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban solve levels.sok                          any solution to every level
  sokoban solve levels.sok --level 3 --goal pushes  the fewest pushes, proved
  sokoban solve levels.sok --optimize 10 --json     shorter solutions, for a script
  sokoban solve levels.sok --optimize 1 --prefer trips
                                                    solutions that are easy to follow
  sokoban solve levels.sok -o solved.sok            the levels with their solutions
  cat level.xsb | sokoban solve -

A program can keep `sokoban solve - --json` open: it writes a level and a blank line, and reads
a line.")]
pub struct Args {
    /// Files of levels or pictures, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Solving,
    /// List the trips of each solution, as --prefer trips does too
    #[arg(long)]
    trips: bool,
    /// Write the file's levels as SOK, with the solutions added
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Serve as the process in which bench solves a level
    #[arg(long, hide = true)]
    for_bench: bool,
    /// As in bench
    #[arg(long, hide = true, requires = "for_bench")]
    cpu_time: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let task = args.options.task()?;
    if args.for_bench {
        return bench::serve(&Task {
            counts_cpu: args.cpu_time,
            ..task
        });
    }
    input::require_one(&args.files, args.output.as_deref())?;
    let json = args.options.json;
    input::each(&args.files, json, |file| {
        solve_file(file, args, &task).or_else(|error| Refusal::report(error, json, identity))
    })
}

fn solve_file(file: &Path, args: &Args, task: &Task) -> Result<Exit> {
    let (options, terms) = (&args.options, args.options.limits.terms());
    let style = Style::new(options.json, args.trips, options.prefer);
    let (mut exit, mut solved, mut count) = (Exit::Success, 0, 0);
    let mut answer = |entries: &[Entry], spent, mut saving: Option<&mut Saving>| {
        stop::catch_interrupts()?;
        count += entries.len();
        let report = |entry: &Entry, mut record: Record| {
            saving.iter_mut().try_for_each(|it| it.add(&record))?;
            exit = exit.max(record.status.into());
            solved += usize::from(record.status == Ending::Solved);
            record.error.iter().for_each(terminal::error);
            record::print(&mut record, entry, style)
        };
        (task.batch()).run(
            entries,
            spent,
            |entry, turn| task.attempt(entry, turn),
            report,
        )
    };
    if let Some(path) = &args.output {
        let source = input::source(file, terms)?;
        let entries = input::select(&source.collection, options.level)?;
        let mut saving = Saving::new(path, &source, None)?;
        let answered = answer(entries, source.spent(), Some(&mut saving));
        let summed_up = answered.and_then(|()| sum_up(solved, count, options.json));
        saving.write().and(summed_up)?;
    } else {
        input::as_they_arrive(file, options.level, terms, |entries, spent| {
            answer(entries, spent, None)
        })?;
        sum_up(solved, count, options.json)?;
    }
    Ok(exit)
}

fn sum_up(solved: usize, count: usize, json: bool) -> Result<()> {
    if count > 1 && !json {
        terminal::print(format_args!("Solved {solved} of {count} levels."))?;
    }
    Ok(())
}

/// `sokoban -s`.
pub fn shortest(map: &Path, mut options: Solving, plays: bool) -> Result<Exit> {
    if options.search.serves(Goal::Moves) {
        options.goal.get_or_insert(Goal::Moves);
    }
    options.threads.get_or_insert(NonZeroUsize::MIN);
    let task = options.task()?;
    let source = match input::source(map, options.limits.terms()) {
        Ok(source) => source,
        Err(error) => return Refusal::report(error, options.json, identity),
    };
    let entries = input::select(&source.collection, options.level)?;
    stop::catch_interrupts()?;
    let mut exit = Exit::Success;
    for entry in entries.iter().take_while(|_| stop::may_go_on()) {
        let record = solve(&task, entry, entries, source.spent());
        exit = exit.max(record.status.into());
        if options.json {
            terminal::print_json(&record)?;
        } else if record.status != Ending::Invalid {
            if entries.len() > 1 {
                terminal::print(format_args!("\n{}", input::heading(entry)))?;
            }
            print_report(&record)?;
        }
        let summary = Summary(&record);
        match (record.status, &record.solution) {
            (Ending::Solved, Some(solution)) if plays => {
                let level = entry.level()?;
                play::animate(&level, &format::replay(&level, solution)?.moves)?;
            }
            (Ending::Stopped, Some(_)) => terminal::note(format_args!(
                "{}: {summary}. The solution is not proved shortest.",
                input::heading(entry)
            )),
            _ => {}
        }
        if matches!(record.status, Ending::Time | Ending::Memory) {
            terminal::note(format_args!(
                "{}: {summary}. To find any solution, run: sokoban solve {} --level {}",
                input::heading(entry),
                map.display(),
                entry.number()
            ));
        }
    }
    Ok(exit)
}

/// Runs `task` on `entry`, which is one of `batch` and has had the time `spent`.
pub fn solve(task: &Task, entry: &Entry, batch: &[Entry], spent: Duration) -> Record {
    let label = input::label(entry, batch);
    let record = (task.attempt(entry, &task.batch().alone(&label, spent))).answer;
    record.error.iter().for_each(terminal::error);
    record
}

fn print_report(record: &Record) -> io::Result<()> {
    let (result, length) = match (record.status, &record.solution) {
        (Ending::Solved | Ending::Stopped, Some(moves)) => {
            (format!("SOLUTION:\n{moves}"), moves.len())
        }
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
