//! `sokoban export`.

use std::path::PathBuf;

use anyhow::Result;
use sokoscope_core::format::{self, Collection};

use crate::args::MoveString;
use crate::input::{self, Levels};
use crate::{Exit, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban export levels.slc > levels.sok
  sokoban export levels.sok --level 3 --moves rrUU > solved.sok")]
pub struct Args {
    /// An XSB, SOK or SLC file, or - for standard input
    file: PathBuf,
    /// Which levels, counted from 1; moves need exactly one [default: all]
    #[arg(long, value_name = "N|A-B")]
    level: Option<Levels>,
    #[command(flatten)]
    moves: MoveString,
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut collection = input::collection(&args.file)?;
    let mut exit = Exit::Success;
    let entries = input::select(&collection, args.level)?;
    for error in entries.iter().filter_map(|entry| entry.level().err()) {
        terminal::error(error);
        exit = Exit::BadInput;
    }
    if args.level.is_some() {
        collection = Collection::new(collection.title(), entries.to_vec());
    }
    if let Some(moves) = args.moves.read()? {
        let level = input::only(collection.entries())?.level()?;
        collection.entries_mut()[0].add_solution(&format::replay(&level, &moves)?.moves);
    }
    terminal::print_file(&collection.to_sok())?;
    Ok(exit)
}
