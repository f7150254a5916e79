//! `sokoban optimize`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use sokoscope_core::format::{Entry, parse_moves};
use sokoscope_core::optimize::{Optimizer, Prefer};

use crate::args::{self, Limits, MoveString};
use crate::input::{self, Levels};
use crate::record::Record;
use crate::{Exit, race};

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
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let moves = args.moves.read()?;
    let moves = moves.context("give the solution with --moves or --moves-file")?;
    let collection = input::collection(&args.file)?;
    let entry = input::only(input::select(&collection, args.level)?)?;
    let record = match start(args, entry, &moves) {
        Ok(optimizer) => {
            let label = format!("Level {}", entry.number());
            Record::new(entry, &race::shorten(optimizer, args.limits.time, &label))
        }
        Err(error) => Record::invalid(entry, error),
    };
    record.print(entry, args.json)?;
    Ok(record.status.exit())
}

fn start(args: &Args, entry: &Entry, moves: &str) -> Result<Optimizer> {
    let (level, memory) = (entry.level()?, args.limits.bytes());
    Ok(Optimizer::new(
        &level,
        parse_moves(moves)?,
        args.prefer,
        memory,
    )?)
}
