//! `sokoban compare`.

use std::{io, path::PathBuf};

use anyhow::Result;
use serde::Serialize;
use sokoscope_core::deadlock::DetectorSet;
use sokoscope_core::solve::{Goal, Method};

use super::solve::solve;
use crate::args::{self, Limits};
use crate::input::{self, Levels};
use crate::record::{Ending, Record};
use crate::{Exit, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban compare test_maps/test_map2                what does the freeze detector save?
  sokoban compare test_maps/test_map3 --after all    and all the detectors?
  sokoban compare test_maps/test_map2 --after all --after-search auto")]
pub struct Args {
    /// XSB, SOK or SLC files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The detectors of the first run
    #[arg(long, value_name = "LIST", default_value = "corner")]
    before: DetectorSet,
    /// The detectors of the second run
    #[arg(long, value_name = "LIST", default_value = "corner,freeze")]
    after: DetectorSet,
    /// The search of the first run
    #[arg(long, value_name = "S", default_value = "classic", value_parser = args::method())]
    before_search: Method,
    /// The search of the second run
    #[arg(long, value_name = "S", default_value = "classic", value_parser = args::method())]
    after_search: Method,
    /// The goal of both runs [default: moves if either is classic, else any]
    #[arg(long, value_parser = args::goal())]
    goal: Option<Goal>,
    /// Which levels of each file, counted from 1 [default: all]
    #[arg(long, value_name = "N|A-B")]
    level: Option<Levels>,
    #[command(flatten)]
    limits: Limits,
    /// Print one JSON object a line, a level each
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Comparison<'a> {
    file: &'a str,
    level: usize,
    title: Option<&'a str>,
    before: &'a Record,
    after: &'a Record,
    /// Only if both runs finished: counts that a limit cut short do not compare.
    improvement: Option<Improvement>,
}

/// Savings in per cent.
#[derive(Serialize)]
struct Improvement {
    expanded: f64,
    generated: f64,
    duplicated: f64,
    seconds: f64,
}

pub fn run(args: &Args) -> Result<Exit> {
    let has_classic = [args.before_search, args.after_search].contains(&Method::Classic);
    let goal = args
        .goal
        .unwrap_or(if has_classic { Goal::Moves } else { Goal::Any });
    let before_task = args.limits.task(goal, args.before_search, args.before)?;
    let after_task = args.limits.task(goal, args.after_search, args.after)?;
    let mut exit = Exit::Success;
    if !args.json {
        terminal::print(format_args!(
            "Before: {} search, detectors {}\nAfter:  {} search, detectors {}",
            args.before_search.name(),
            args.before,
            args.after_search.name(),
            args.after
        ))?;
    }
    for (path, entries) in input::select_each(&args.files, args.level, &mut exit) {
        let file = input::name(path);
        for entry in &entries {
            let before = solve(&before_task, entry, &entries);
            let after =
                (before.status != Ending::Invalid).then(|| solve(&after_task, entry, &entries));
            let after = after.as_ref().unwrap_or(&before);
            exit = exit.max(before.status.exit()).max(after.status.exit());
            let comparison = Comparison {
                file: &file,
                level: entry.number(),
                title: entry.title(),
                before: &before,
                after,
                improvement: Improvement::new(&before, after),
            };
            if args.json {
                terminal::print_json(&comparison)?;
            } else if before.status != Ending::Invalid {
                let (file, level) = (terminal::safe(&file), input::heading(entry));
                terminal::print(format_args!("\nTest: {file}, {level}\n"))?;
                comparison.print_table()?;
            }
        }
    }
    Ok(exit)
}

impl Improvement {
    fn new(before: &Record, after: &Record) -> Option<Self> {
        let is_finished = |run: &Record| matches!(run.status, Ending::Solved | Ending::Unsolvable);
        let saving = |measure: fn(&Record) -> f64| match measure(before) {
            0.0 => 0.0,
            whole => 100.0 * (whole - measure(after)) / whole,
        };
        (is_finished(before) && is_finished(after)).then(|| Self {
            expanded: saving(|run| run.expanded as f64),
            generated: saving(|run| run.generated as f64),
            duplicated: saving(|run| run.duplicated as f64),
            seconds: saving(|run| run.seconds),
        })
    }
}

impl Comparison<'_> {
    fn print_table(&self) -> io::Result<()> {
        let line = |name: &str, before: &str, after: &str, saving: &str| {
            terminal::print(format!("{name:<17}{before:>13}{after:>13}{saving:>15}").trim_end())
        };
        let row = |name, cell: fn(&Record) -> String, saving: fn(&Improvement) -> Option<f64>| {
            let saving = self.improvement.as_ref().and_then(saving);
            let saving = saving
                .map(|saving| format!("{saving:.2}"))
                .unwrap_or_default();
            line(name, &cell(self.before), &cell(self.after), &saving)
        };
        line("Statistic", "Before", "After", "% improvement")?;
        row(
            "Expanded nodes",
            |run| run.expanded.to_string(),
            |saved| Some(saved.expanded),
        )?;
        row(
            "Generated nodes",
            |run| run.generated.to_string(),
            |saved| Some(saved.generated),
        )?;
        row(
            "Duplicated nodes",
            |run| run.duplicated.to_string(),
            |saved| Some(saved.duplicated),
        )?;
        row(
            "Solution length",
            |run| run.moves.map_or("-".into(), |n| n.to_string()),
            |_| None,
        )?;
        row(
            "Time (s)",
            |run| format!("{:.6}", run.seconds),
            |saved| Some(saved.seconds),
        )?;
        [("Before", self.before), ("After", self.after)]
            .into_iter()
            .filter(|(_, run)| run.status != Ending::Solved)
            .try_for_each(|(side, run)| terminal::print(format_args!("{side}: {}", run.status)))
    }
}
