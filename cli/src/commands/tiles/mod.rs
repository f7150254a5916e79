//! `sokoban tiles solve`.

mod instances;
mod record;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{collections::BTreeMap, path::PathBuf, sync::mpsc, thread, time::Duration};

use anyhow::Result;
use sokoscope_core::tiles::Size;

use crate::tables::TableOptions;
use crate::{Exit, args, stop, terminal};
use record::{Record, summary};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find a shortest solution to each board, or the best that time allows
    Solve(Args),
}

#[derive(clap::Args)]
#[command(after_help = "\
A board is a line of numbers in row order, or a grid with or without a size line above it.
The blank is 0, _ or *. Empty lines and # comments are skipped.

Examples:
  echo 8 0 6 5 4 7 2 3 1 | sokoban tiles solve -
  sokoban tiles solve boards.txt --tables 7-8 --cache tables --json
  sokoban tiles solve puzzle04.txt --goal blank-last
  sokoban tiles solve large.txt --time 1
  sokoban tiles solve boards.txt --size 3x2 --goal '1 2 3 4 5 0' --tables 1,2,3/4,5")]
pub struct Args {
    /// A file of boards, or - for standard input
    file: PathBuf,
    /// The boards' size, of at most 100 cells [default: the grid's, or the square that fits]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// blank-first, blank-last, or the goal in row order with 0 for the blank
    /// [default: blank-first]
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,
    /// manhattan, 5-5-5, 6-6-3, 7-8, or groups of tiles such as 1,2,3/4,5
    /// [default: 6-6-3, or groups as large on another size; none if every board is easy,
    /// or has over 32 cells]
    #[arg(long, value_name = "GROUPS")]
    tables: Option<String>,
    #[command(flatten)]
    options: TableOptions,
    /// Keep the tables in this directory [default: build them for this run alone]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Seconds of search a board, after which the best moves found are given
    #[arg(long, value_name = "S", default_value = "60", value_parser = args::seconds)]
    time: Duration,
    /// Print one JSON object a line, a board each
    #[arg(long)]
    json: bool,
}

pub fn run(Command::Solve(args): &Command) -> Result<Exit> {
    let instances = args.instances()?;
    stop::catch_interrupts()?;
    // More searches than cores would only lengthen each one's time.
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = match args.options.threads {
        0 => cores,
        threads => threads.min(cores),
    };
    let bar = terminal::progress("Solving", instances.len() as u64);
    let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
    let mut records = Vec::new();
    thread::scope(|scope| -> Result<()> {
        for _ in 0..threads.min(instances.len()) {
            let (sender, next, instances, bar) = (sender.clone(), &next, &instances, &bar);
            thread::Builder::new().spawn_scoped(scope, move || {
                loop {
                    let index = next.fetch_add(1, Relaxed);
                    let Some(instance) = instances.get(index).filter(|_| stop::may_go_on()) else {
                        break;
                    };
                    if sender
                        .send(Record::new(index + 1, instance, args.time, bar))
                        .is_err()
                    {
                        break;
                    }
                }
            })?;
        }
        drop(sender);
        // Boards end in any order, and are printed in the file's.
        let mut waiting = BTreeMap::new();
        for record in receiver {
            bar.inc(1);
            waiting.insert(record.instance, record);
            while let Some(record) = waiting.remove(&(records.len() + 1)) {
                bar.suspend(|| record.print(args.json))?;
                records.push(record);
            }
        }
        Ok(())
    })?;
    drop(bar);
    if records.len() > 1 && !args.json {
        terminal::print(summary(&records))?;
    }
    Ok(records
        .iter()
        .map(Record::exit)
        .fold(Exit::Success, Exit::max))
}
