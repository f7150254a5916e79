//! `sokoban list`.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use sokoscope_core::format::Entry;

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

#[derive(Serialize)]
struct Listing<'a> {
    level: usize,
    title: Option<&'a str>,
    #[serde(flatten)]
    details: Details<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Valid {
        author: Option<&'a str>,
        width: usize,
        height: usize,
        boxes: usize,
        xsb: String,
        solutions: Vec<&'a str>,
    },
    Invalid {
        error: String,
    },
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
            terminal::print(terminal::safe(listing.row().trim_end()))?;
        }
        if let Details::Invalid { error } = &listing.details {
            terminal::error(error);
            exit = Exit::BadInput;
        }
    }
    Ok(exit)
}

impl<'a> Listing<'a> {
    fn new(entry: &'a Entry) -> Self {
        let details = match entry.level() {
            Ok(level) => Details::Valid {
                author: entry.author(),
                width: level.width(),
                height: level.height(),
                boxes: level.start().boxes().len(),
                xsb: level.xsb(level.start()),
                solutions: entry.solutions().collect(),
            },
            Err(error) => Details::Invalid {
                error: error.to_string(),
            },
        };
        Self {
            level: entry.number(),
            title: entry.title(),
            details,
        }
    }

    fn row(&self) -> String {
        let (level, title) = (self.level, self.title.unwrap_or(""));
        match self.details {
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
}
