//! `sokoban optimize`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use sokoscope_core::format::{self, Entry};
use sokoscope_core::optimize::{Optimizer, Prefer};

use crate::args::{self, Limits, MoveString};
use crate::input::{self, Levels};
use crate::output::Output;
use crate::record::Record;
use crate::{Exit, race, stop};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban optimize test_maps/test_map1 --moves rlrrRRRR
  sokoban optimize levels.sok --level 3 --moves-file long.txt --prefer moves --time 10")]
pub struct Args {
    /// An XSB, SOK or SLC file, or - for standard input
    file: PathBuf,
    /// Which level, counted from 1 [default: the only one]
    #[arg(long, value_name = "N")]
    level: Option<Levels>,
    #[command(flatten)]
    moves: MoveString,
    /// What to shorten first
    #[arg(long, default_value = "pushes", value_parser = args::preference())]
    prefer: Prefer,
    #[command(flatten)]
    limits: Limits,
    /// Write the file's levels as SOK, with the result added
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let moves = args.moves.read()?;
    let moves = moves.context("give the solution with --moves or --moves-file")?;
    let source = input::source(&args.file)?;
    let entry = input::only(input::select(&source.collection, args.level)?)?;
    let output = |path| Output::for_levels(path, &source, true, args.moves.file());
    let output = args.output.as_deref().map(output).transpose()?;
    stop::catch_interrupts()?;
    let record = match start(args, entry, &moves) {
        Ok(optimizer) => {
            let label = format!("Level {}", entry.number());
            Record::new(entry, &race::shorten(optimizer, args.limits.time, &label))
        }
        Err(error) => Record::invalid(entry, error),
    };
    record.print(entry, args.json)?;
    if let Some(output) = output.filter(|_| record.solution.is_some()) {
        let mut collection = source.collection;
        record.save(&mut collection)?;
        output.write(&collection.to_sok())?;
    }
    Ok(record.status.exit())
}

fn start(args: &Args, entry: &Entry, moves: &str) -> Result<Optimizer> {
    let (level, memory) = (entry.level()?, args.limits.bytes());
    let replay = format::replay(&level, moves)?;
    Ok(Optimizer::new(
        &level,
        replay.moves.directions(),
        args.prefer,
        memory,
    )?)
}
