//! `sokoban analyze`.

mod words;

use std::{num::NonZeroUsize, path::Path, time::Duration};

use anyhow::Result;
use sokoscope_answers::{Analyze, Assessment, Job, Solve};
use sokoscope_core::analyze::Verdict;
use sokoscope_core::format::{self, Entry};
use sokoscope_core::solve::Options;

use crate::args::{self, Limits, Subject};
use crate::batch::{Attempt, Turn};
use crate::clock::Clock;
use crate::diagram::Diagram;
use crate::heap::Trimmer;
use crate::picture::Refusal;
use crate::{Exit, input, patterns, stop, terminal};
use words::Worded;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban analyze levels.sok --level 3               the moves to go, each step's value, a hint
  sokoban analyze levels.sok --level 3 --moves rrUU  the same for a game, and where it lost moves
  sokoban analyze positions.xsb --time 1 --json      labels, for a script

On a large level, give each answer's solution to the next call as --plan. Then following the hints
wins there too.")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The solution of an earlier answer, whole or what is left of it, for the hint to keep to
    #[arg(long, value_name = "LURD")]
    plan: Option<String>,
    /// Seconds a level [default: 60 for the verdict, and about 1 for exact values]
    #[arg(long, value_name = "S", value_parser = args::seconds)]
    time: Option<Duration>,
    /// Memory for the searches, all threads together
    #[arg(long, value_name = "MB", default_value = "1024")]
    memory: NonZeroUsize,
    /// Threads, on which small levels are analysed side by side [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print one JSON object a line, a level each
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let moves = args.subject.moves.read()?;
    input::each(&args.subject.files, args.json, |file| {
        analyze_file(file, moves.as_deref(), args).or_else(|error| {
            Refusal::report(error, args.json, |record| Assessment {
                level: record.level,
                seconds: record.seconds,
                error: record.error,
                ..Assessment::default()
            })
        })
    })
}

fn analyze_file(file: &Path, moves: Option<&str>, args: &Args) -> Result<Exit> {
    let level = &args.subject.level;
    let limits = Limits {
        time: args.time.unwrap_or(Solve::DEFAULT_TIME),
        memory: args.memory,
    };
    let (batch, mut exit) = (limits.batch(args.threads), Exit::Success);
    let mut answer = |entries: &[Entry], spent| {
        stop::catch_interrupts()?;
        let work = |entry: &Entry, turn: &Turn| analyze(entry, moves, args, turn);
        batch.run(entries, spent, work, |entry, assessment| {
            assessment.error.iter().for_each(terminal::error);
            exit = exit.max(match assessment.analysis.verdict {
                _ if assessment.error.is_some() => Exit::BadInput,
                Verdict::Solvable => Exit::Success,
                _ => Exit::Unsolved,
            });
            match args.json {
                true => Ok(terminal::print_json(&assessment)?),
                false => print(entry, moves, &assessment),
            }
        })
    };
    if moves.is_some() {
        let source = input::source(file, limits.terms())?;
        let entries = input::select(&source.collection, *level)?;
        input::only(entries)?;
        answer(entries, source.spent())?;
    } else {
        input::as_they_arrive(file, *level, limits.terms(), answer)?;
    }
    Ok(exit)
}

fn analyze(entry: &Entry, moves: Option<&str>, args: &Args, turn: &Turn) -> Attempt<Assessment> {
    let clock = Clock::start(turn.label, turn.time);
    let mut options = Options::default();
    (options.memory, options.patterns) = (turn.memory, patterns::table());
    let request = Analyze {
        options,
        time: turn.time,
        patience: args.time,
        moves: moves.map(String::from),
        plan: args.plan.clone(),
    };
    let heap = Trimmer::start();
    let goes_on = || {
        heap.trim_if_due();
        clock.show(|| "analysing".into());
        !clock.is_over()
    };
    let mut answer = request.start(entry).run(|| clock.elapsed(), goes_on);
    answer.seconds += turn.spent.as_secs_f64();
    // An analysis that ends with a value unproved may have lacked memory.
    let analysis = &answer.analysis;
    let is_exact = analysis.verdict == Verdict::Dead || analysis.fewest_moves.is_some();
    let is_final = answer.error.is_some() || is_exact && !answer.is_cut_short;
    Attempt { answer, is_final }
}

fn print(entry: &Entry, moves: Option<&str>, assessment: &Assessment) -> Result<()> {
    let heading = input::heading(entry);
    if assessment.error.is_some() {
        return Ok(terminal::print(format_args!("{heading}: invalid\n"))?);
    }
    let level = entry.level()?;
    let game = format::replay(&level, moves.unwrap_or(""))?;
    let worded = Worded {
        analysis: &assessment.analysis,
        diagram: Diagram(&level, &game.end),
        game: &game.moves,
    };
    Ok(terminal::print(format_args!("{heading}: {worded}"))?)
}
