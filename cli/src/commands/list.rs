//! `sokoban list`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use sokoscope_answers::{Details, Listing};
use sokoscope_core::level::Cell;

use crate::input::{self, Levels};
use crate::picture::Terms;
use crate::{Exit, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban list levels.slc
  sokoban list levels.sok --level 7 --json    with the board and its saved solutions")]
pub struct Args {
    /// Files of levels or pictures, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Which levels, counted from 1 [default: all]
    #[arg(long, value_name = "N|A-B")]
    level: Option<Levels>,
    /// Print one JSON object a line, a level each
    #[arg(long)]
    json: bool,
}

/// A line of `--json`.
#[derive(Serialize)]
struct Listed<'a> {
    #[serde(flatten)]
    listing: &'a Listing<'a>,
    /// Of a picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    doubtful: Option<&'a [Cell]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    corners: Option<[[i32; 2]; 4]>,
}

pub fn run(args: &Args) -> Result<Exit> {
    input::each(&args.files, args.json, |file| list_file(file, args))
}

fn list_file(file: &Path, args: &Args) -> Result<Exit> {
    let source = input::source(file, Terms::SHOWING)?;
    let doubtful = source.picture.as_ref().map(|board| &*board.doubtful);
    let entries = input::select(&source.collection, args.level)?;
    if !args.json {
        terminal::print(" Level     Size  Boxes  Title")?;
    }
    let mut exit = Exit::Success;
    for entry in entries {
        let listing = Listing::new(entry);
        if args.json {
            terminal::print_json(&Listed {
                listing: &listing,
                doubtful,
                corners: source.picture.as_ref().map(|board| board.corners),
            })?;
        } else {
            terminal::print(terminal::safe(row(&listing).trim_end()))?;
        }
        if let Details::Invalid { error } = &listing.details {
            terminal::error(error);
            exit = Exit::BadInput;
        }
    }
    Ok(exit)
}

fn row(listing: &Listing<'_>) -> String {
    let (level, title) = (listing.level, listing.title.unwrap_or(""));
    match listing.details {
        Details::Valid {
            author,
            width,
            height,
            boxes,
            ..
        } => {
            let size = format!("{width}x{height}");
            let by = author
                .map(|name| format!("  by {name}"))
                .unwrap_or_default();
            format!("{level:>6}  {size:>7}  {boxes:>5}  {title}{by}")
        }
        Details::Invalid { .. } => format!("{level:>6}  invalid         {title}"),
    }
}
