//! `sokoban list`.

use std::path::PathBuf;

use anyhow::Result;
use sokoscope_core::answer::{Details, Listing};

use crate::input::{self, Levels};
use crate::{Exit, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban list levels.slc
  sokoban list levels.sok --level 7 --json    with the board and its saved solutions")]
pub struct Args {
    /// An XSB, SOK or SLC file, or - for standard input
    file: PathBuf,
    /// Which levels, counted from 1 [default: all]
    #[arg(long, value_name = "N|A-B")]
    level: Option<Levels>,
    /// Print one JSON object a line, a level each
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let collection = input::collection(&args.file)?;
    let entries = input::select(&collection, args.level)?;
    if !args.json {
        terminal::print(" Level     Size  Boxes  Title")?;
    }
    let mut exit = Exit::Success;
    for entry in entries {
        let listing = Listing::new(entry);
        if args.json {
            terminal::print_json(&listing)?;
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
