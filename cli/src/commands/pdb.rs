//! `sokoban pdb build` and `sokoban pdb info`.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::{DecimalBytes, HumanCount};
use serde::Serialize;
use sokoscope_core::tiles::encoding::AnyEncoding;
use sokoscope_core::tiles::{Error, Pattern, PatternTable, Size};

use crate::tables::{self, TableOptions};
use crate::{Exit, input, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Load a table from the cache, or build and save it; print its path
    Build(Build),
    /// Verify a table, and print its header and the histogram of its values
    Info(Info),
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban pdb build --size 4x4 --tiles 1,2,3,6,7 --cache tables
  sokoban pdb build --size 3x3 --tiles 1,2,3,4 --blank ignored --encoding mod3 --cache tables")]
pub struct Build {
    /// The board, of at most 32 cells
    #[arg(long, value_name = "WxH")]
    size: Size,
    /// The tiles of the pattern, in order
    #[arg(long, value_name = "1,2,3")]
    tiles: String,
    /// blank-first, blank-last, or the goal in row order with 0 for the blank
    #[arg(long, value_name = "BOARD", default_value = "blank-first")]
    goal: String,
    #[command(flatten)]
    options: TableOptions,
    /// The directory of table files, created if need be
    #[arg(long, value_name = "DIR")]
    cache: PathBuf,
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sokoban pdb info tables/pdb-3x3-ignored-mod3-1-t1.2.3.4-g421e0d199a6a3bb5.pdb"
)]
pub struct Info {
    /// A table file, or - for standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(command: &Command) -> Result<Exit> {
    match command {
        Command::Build(args) => build(args)?,
        Command::Info(args) => info(args)?,
    }
    Ok(Exit::Success)
}

fn build(args: &Build) -> Result<()> {
    let goal = tables::goal(&args.goal, args.size).context("--goal")?;
    let pattern = Pattern::parse(&args.tiles, &goal).context("--tiles")?;
    let start = Instant::now();
    let table = args.options.table(&pattern, Some(&args.cache), &Err)?;
    terminal::note(format_args!(
        "{} {} placements, {}, in {:.2} s",
        if table.from_file() { "Loaded" } else { "Built" },
        HumanCount(pattern.placements() as u64),
        DecimalBytes(table.bytes() as u64),
        start.elapsed().as_secs_f64(),
    ));
    let name = PatternTable::file_name(&pattern, table.rule(), table.encoding());
    Ok(terminal::print_file(&format!(
        "{}\n",
        args.cache.join(name).display()
    ))?)
}

#[derive(Serialize)]
struct Summary<'a> {
    version: u32,
    width: usize,
    height: usize,
    blank: &'static str,
    encoding: &'static str,
    compress: u32,
    tiles: &'a [u8],
    goal: &'a [u8],
    placements: u64,
    bytes: usize,
    /// How many placements have each value, from 0.
    histogram: Vec<u64>,
}

fn info(args: &Info) -> Result<()> {
    let table = load(&args.file)?;
    let (pattern, size) = (table.pattern(), table.pattern().goal().size());
    let summary = Summary {
        version: PatternTable::FILE_VERSION,
        width: size.width(),
        height: size.height(),
        blank: table.rule().name(),
        encoding: table.encoding().name(),
        compress: table.encoding().compress(),
        tiles: pattern.tiles(),
        goal: pattern.goal().tiles(),
        placements: pattern.placements() as u64,
        bytes: table.bytes(),
        histogram: tables::with_progress(pattern, 0, |options| table.histogram(options))?,
    };
    if args.json {
        terminal::print_json(&summary)?;
    } else {
        summary.print()?;
    }
    Ok(())
}

fn load(path: &Path) -> Result<PatternTable<AnyEncoding>> {
    let table = if path == Path::new("-") {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes)?;
        PatternTable::from_bytes_any(bytes)
    } else {
        PatternTable::load_any(path)
    };
    match table {
        // It names the file itself.
        Err(error @ Error::Io { .. }) => Err(error.into()),
        table => table.with_context(|| input::name(path)),
    }
}

impl Summary<'_> {
    fn print(&self) -> io::Result<()> {
        const WIDEST_BAR: u64 = 40;
        let counts = || {
            (0_u64..)
                .zip(self.histogram.iter().copied())
                .filter(|&(_, count)| count > 0)
        };
        let sum: u64 = counts().map(|(value, count)| value * count).sum();
        let fields = [
            ("Version", self.version.to_string()),
            ("Size", format!("{}x{}", self.width, self.height)),
            ("Tiles", tables::list(self.tiles, ",")),
            ("Goal", tables::list(self.goal, " ")),
            ("Blank", self.blank.into()),
            ("Encoding", self.encoding.into()),
            ("Compress", self.compress.to_string()),
            ("Placements", HumanCount(self.placements).to_string()),
            ("Bytes", HumanCount(self.bytes as u64).to_string()),
            ("Checksum", "verified".into()),
            (
                "Mean value",
                format!("{:.3}", sum as f64 / self.placements as f64),
            ),
        ];
        for (name, value) in fields {
            terminal::print(format_args!("{name:<12}{value}"))?;
        }
        terminal::print("\nValue   Placements")?;
        let most = counts().map(|(_, count)| count).max().unwrap_or(1);
        for (value, count) in counts() {
            let bar = "#".repeat((count * WIDEST_BAR).div_ceil(most) as usize);
            terminal::print(format_args!(
                "{value:>5}{:>13}  {bar}",
                HumanCount(count).to_string()
            ))?;
        }
        Ok(())
    }
}
