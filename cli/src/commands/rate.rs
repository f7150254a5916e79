//! `sokoban rate`.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use sokoscope_answers::{Estimate, Job, Rate};
use sokoscope_core::format::Entry;
use sokoscope_core::solve::Options;

use crate::args::Limits;
use crate::batch::{Attempt, Turn};
use crate::clock::Clock;
use crate::input::{self, Levels};
use crate::output::Output;
use crate::{Exit, patterns, stop, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban rate levels.sok
  sokoban rate levels.sok -o sorted.sok    from the easiest to the hardest

The estimate counts how often a good solution changes boxes, comes back to one, and turns or
pushes one away. Levels are medium from 20 points, hard from 40 and expert from 70.")]
pub struct Args {
    /// Files of levels or pictures, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Which levels, counted from 1 [default: all]
    #[arg(long, value_name = "N|A-B")]
    level: Option<Levels>,
    #[command(flatten)]
    limits: Limits,
    /// Threads, on which small levels are rated side by side [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Write the levels to this file as SOK, the easiest first and those without an estimate last
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object a line, a level each
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    input::require_one(&args.files, args.output.as_deref())?;
    input::each(&args.files, args.json, |file| rate_file(file, args))
}

fn rate_file(file: &Path, args: &Args) -> Result<Exit> {
    let source = input::source(file, args.limits.terms())?;
    let entries = input::select(&source.collection, args.level)?;
    let has_every_level = entries.len() == source.collection.entries().len();
    let output = (args.output.as_deref())
        .map(|path| Output::for_levels(path, &source, has_every_level, None))
        .transpose()?;
    let is_quiet = output.as_ref().is_some_and(|it| it.file().is_none());
    ensure!(!(is_quiet && args.json), "with --json, -o must name a file");
    stop::catch_interrupts()?;

    if !args.json && !is_quiet {
        terminal::print(" Level  Points  Grade   Trips  Title")?;
    }
    let (mut points, mut exit) = (Vec::new(), Exit::Success);
    let batch = args.limits.batch(args.threads);
    batch.run(entries, source.spent(), rate, |_, estimate| {
        estimate.error.iter().for_each(terminal::error);
        exit = exit.max(match estimate.difficulty {
            Some(_) => Exit::Success,
            None if estimate.error.is_some() => Exit::BadInput,
            None => Exit::Unsolved,
        });
        points.push(estimate.difficulty);
        match (args.json, is_quiet) {
            (true, _) => terminal::print_json(&estimate)?,
            (_, true) => {}
            _ => terminal::print(terminal::safe(row(&estimate).trim_end()))?,
        }
        Ok(())
    })?;

    if let Some(output) = output {
        let chosen = entries[0].number()..entries[0].number() + entries.len();
        let mut collection = source.collection;
        collection.retain(|entry| chosen.contains(&entry.number()));
        collection.entries_mut().sort_by_key(|entry| {
            let points = points.get(entry.number() - chosen.start).copied().flatten();
            (points.is_none(), points)
        });
        output.write(&collection.to_sok())?;
    }
    Ok(exit)
}

fn rate(entry: &Entry, turn: &Turn) -> Attempt<Estimate> {
    let clock = Clock::start(turn.label, turn.time);
    let mut options = Options::default();
    (options.memory, options.patterns) = (turn.memory, patterns::table());
    let time = turn.time;
    let goes_on = || {
        clock.show(|| "rating".into());
        !stop::is_interrupted()
    };
    let job = Rate { options, time }.start(entry);
    let mut answer = job.run(|| clock.elapsed(), goes_on);
    answer.seconds += turn.spent.as_secs_f64();
    Attempt {
        is_final: answer.is_final,
        answer,
    }
}

fn row(estimate: &Estimate) -> String {
    let (level, title) = (estimate.level, estimate.title.as_deref().unwrap_or(""));
    match estimate.difficulty.zip(estimate.trips) {
        Some((difficulty, trips)) => {
            let (points, grade) = (difficulty.points(), difficulty.grade().name());
            format!("{level:>6}  {points:>6}  {grade:<6}  {trips:>5}  {title}")
        }
        None => format!("{level:>6}  {:<21}  {title}", estimate.status),
    }
}
