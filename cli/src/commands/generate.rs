//! `sokoban generate`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{num::NonZeroUsize, sync::mpsc, thread, time::Duration};

use anyhow::{Result, ensure};
use sokoscope_answers::{Creation, Generate, Job};
use sokoscope_core::difficulty::Grade;
use sokoscope_core::format::{Collection, Entry, MAX_LEVELS};
use sokoscope_core::generate::Recipe;

use crate::output::Output;
use crate::{Exit, args, stop, terminal};

/// How many levels a thread may be ahead of the output, so that a slow one holds no other up.
const LEAD: usize = 64;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban generate --difficulty hard --count 20 -o hard.sok
  sokoban generate --size 8x8 --boxes 3 --count 1000 --seed train --json

Each level comes with a solution that is proved to have the fewest moves.")]
pub struct Args {
    /// The most columns and rows, outer walls included
    #[arg(long, value_name = "WxH", default_value = Generate::DEFAULT_SIZE, value_parser = Generate::size)]
    size: (usize, usize),
    /// Boxes a level, up to 8
    #[arg(long, value_name = "N", default_value_t = Generate::DEFAULT_BOXES)]
    boxes: usize,
    /// The grade of the estimate: see sokoban help rate [default: as near to medium as can be]
    #[arg(long, value_parser = args::named(Grade::ALL, Grade::name))]
    difficulty: Option<Grade>,
    /// How many levels
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// Any text. With the same options it gives the same levels [default: a new one]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Write the levels to this file as SOK, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object a line, a level each
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let ((width, height), count) = (args.size, args.count.get());
    let fresh = || format!("{:08x}", RandomState::new().hash_one(()) as u32);
    let request = Generate {
        recipe: Recipe::new(
            width,
            height,
            args.boxes,
            args.difficulty.unwrap_or_default(),
        )?,
        seed: args.seed.clone().unwrap_or_else(fresh),
    };
    let path = (args.output.as_deref()).or((!args.json).then_some(Path::new("-")));
    let output = path.map(|path| Output::new(path, [])).transpose()?;
    if let Some(output) = &output {
        ensure!(
            count <= MAX_LEVELS,
            "the limit is 100,000 levels a file: for more, use --json alone"
        );
        ensure!(
            !args.json || output.file().is_some(),
            "with --json, -o must name a file"
        );
    }
    stop::catch_interrupts()?;

    let bar = terminal::progress("Generating", count as u64);
    let (mut entries, mut misses) = (Vec::new(), 0);
    make(&request, count, args::threads(args.threads), |creation| {
        misses += usize::from(args.difficulty.is_some_and(|it| it != creation.grade));
        if args.json {
            bar.suspend(|| terminal::print_json(&creation))?;
        }
        entries.extend(output.is_some().then(|| entry(&creation)));
        bar.inc(1);
        Ok(())
    })?;
    drop(bar);

    if let Some(output) = output.filter(|_| !entries.is_empty()) {
        let title = format!("Generated from the seed {}", request.seed);
        output.write(&Collection::new(Some(&title), entries).to_sok())?;
    }
    let Some(grade) = args.difficulty.filter(|_| misses > 0) else {
        return Ok(Exit::Success);
    };
    terminal::note(format_args!(
        "{} not {}, but the nearest found: try another size or number of boxes",
        terminal::count(misses, "level is", "levels are"),
        grade.name()
    ));
    Ok(Exit::Unsolved)
}

/// Gives the levels to `report` in their order. Each thread makes every `threads`th one.
fn make(
    request: &Generate,
    count: usize,
    threads: usize,
    report: impl FnMut(Creation) -> Result<()>,
) -> Result<()> {
    let threads = threads.min(count);
    thread::scope(|scope| {
        let start = |first: usize| {
            let (sender, receiver) = mpsc::sync_channel(LEAD);
            let work = move || {
                (first..=count).step_by(threads).try_for_each(|level| {
                    let creation = request.start(level).run(Duration::default, stop::may_go_on);
                    sender.send(creation?).ok()
                })
            };
            thread::Builder::new().spawn_scoped(scope, work)?;
            Ok(receiver)
        };
        let receivers = (1..=threads).map(start).collect::<Result<Vec<_>>>()?;
        let in_turn = receivers.iter().cycle().take(count);
        let mut creations = in_turn.map_while(|it| it.recv().ok().filter(|_| stop::may_go_on()));
        creations.try_for_each(report)
    })
}

fn entry(creation: &Creation) -> Entry {
    let (grade, points) = (creation.grade.name(), creation.difficulty.points());
    let title = format!("Level {} ({grade}, {points})", creation.level);
    let mut entry = Entry::new(&creation.made.level, Some(&title), None);
    entry.add_game("", &creation.made.rating.solution, None);
    entry
}
