//! `sokoban export`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use sokoscope_core::format::{self, Collection};

use crate::args::Subject;
use crate::output::Output;
use crate::picture::Terms;
use crate::{Exit, input, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban export levels.slc -o levels.sok
  sokoban export first.xsb second.png -o both.sok
  sokoban export levels.sok --level 3 --moves rrUU -o solved.sok")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The file to write, whole or not at all
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<Exit> {
    let Subject {
        files,
        level,
        moves,
    } = &args.subject;
    let [file] = &files[..] else {
        return join(args);
    };
    let source = input::source(file, Terms::SHOWING)?;
    let entries = input::select(&source.collection, *level)?;
    let has_every_level = entries.len() == source.collection.entries().len();
    let output = Output::for_levels(&args.output, &source, has_every_level, moves.file())?;
    let mut exit = Exit::Success;
    for error in entries.iter().filter_map(|entry| entry.level().err()) {
        terminal::error(error);
        exit = Exit::BadInput;
    }
    let chosen = entries[0].number()..entries[0].number() + entries.len();
    let mut collection = source.collection;
    collection.retain(|entry| chosen.contains(&entry.number()));
    if let Some(moves) = moves.read()? {
        let level = input::only(collection.entries())?.level()?;
        collection.entries_mut()[0].add_solution(&format::replay(&level, &moves)?.moves);
    }
    output.write(&collection.to_sok())?;
    Ok(exit)
}

/// Writes the levels of several files as one collection.
fn join(args: &Args) -> Result<Exit> {
    let Subject {
        files,
        level,
        moves,
    } = &args.subject;
    ensure!(
        moves.read()?.is_none(),
        "the moves need one level, and so one file"
    );
    let output = Output::new(&args.output, files.iter().map(PathBuf::as_path))?;
    let (mut exit, mut all) = (Exit::Success, Collection::default());
    for file in files {
        terminal::speak_of(input::name(file));
        let mut collection = input::source(file, Terms::SHOWING)?.collection;
        let entries = input::select(&collection, *level)?;
        for error in entries.iter().filter_map(|entry| entry.level().err()) {
            terminal::error(error);
            exit = Exit::BadInput;
        }
        let chosen = entries[0].number()..entries[0].number() + entries.len();
        collection.retain(|entry| chosen.contains(&entry.number()));
        all.append(collection)?;
    }
    output.write(&all.to_sok())?;
    Ok(exit)
}
