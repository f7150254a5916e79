//! The `sokoban` command. It adds files, threads, clocks and a terminal to the core.

mod args;
mod batch;
mod clock;
mod commands;
mod diagram;
mod heap;
mod input;
mod mail;
mod output;
mod patterns;
mod picture;
mod play;
mod race;
mod record;
mod saving;
mod stop;
mod tables;
mod terminal;

use std::{env, ffi::OsString, path::PathBuf, process::ExitCode};

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};

use commands::{analyze, bench, check, compare, export, list, optimize, rule, solve};

/// Solves Sokoban levels, explains deadlocks and shortens solutions.
#[derive(Parser)]
#[command(
    name = "sokoban",
    version,
    arg_required_else_help = true,
    args_conflicts_with_subcommands = true,
    override_usage = "sokoban -s <MAP> [OPTIONS]\n       sokoban <COMMAND>",
    after_help = "\
Examples:
  sokoban -s test_maps/test_map2          the fewest moves, with statistics
  sokoban -s test_maps/test_map1 --play   and watch them played
  sokoban solve levels.sok --time 10      any solution to every level
  sokoban check levels.sok --level 3 --moves rrUU
  sokoban analyze levels.sok --level 3    the moves to go, and a hint
  sokoban help solve                      a command's options and examples

Exit status: 0 when every level got what was asked, 1 when some level is unsolvable,
unsolved or dead, 2 for bad input or usage, 130 after Ctrl-C."
)]
struct Cli {
    /// Find the fewest moves on one thread, and print them with statistics
    #[arg(short = 's', value_name = "MAP")]
    shortest: Option<PathBuf>,
    /// Then animate the solution in the terminal; the word play_solution does the same
    #[arg(long, conflicts_with = "json", help_heading = "Options of -s")]
    play: bool,
    /// The encoding of a text that does not declare its own [default: UTF-8]
    #[arg(long, global = true, value_name = "LABEL", value_parser = input::charset)]
    charset: Option<&'static encoding_rs::Encoding>,
    /// What a board's symbols stand for, such as 'X=wall B=box'; edge=wall adds an outer wall
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    legend: Option<sokoscope_core::format::Legend>,
    /// The pixels at the corners of a picture's board, clockwise from the top left
    #[arg(long, global = true, value_name = "X,Y X,Y X,Y X,Y", allow_hyphen_values = true, value_parser = picture::corners)]
    corners: Option<sokoscope_pictures::Quad>,
    #[command(flatten, next_help_heading = "Options of -s")]
    options: args::Solving,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Solve levels
    Solve(solve::Args),
    /// List the levels of a file
    List(list::Args),
    /// Replay moves, and say whether and why a position is dead
    Check(check::Args),
    /// Judge a position: the moves to go, the value of each step, and a hint
    Analyze(analyze::Args),
    /// Shorten a solution
    Optimize(optimize::Args),
    /// Make new levels, each with its shortest solution
    Generate(commands::generate::Args),
    /// Estimate how hard levels are for a person, and sort them by it
    Rate(commands::rate::Args),
    /// Write levels and their solutions as SOK
    Export(export::Args),
    /// Run two sets of detectors, or two searches, side by side
    Compare(compare::Args),
    /// Prove drawn deadlock rules sound, or refute them
    Rule(rule::Args),
    /// Measure solved counts, CPU time and peak memory
    Bench(bench::Args),
    /// Solve sliding-tile puzzles
    #[command(subcommand)]
    Tiles(commands::tiles::Command),
    /// Build and inspect sliding-tile pattern tables
    #[command(subcommand)]
    Pdb(commands::pdb::Command),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(sokoban completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// The exit status. The worst of all levels is the command's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    /// Every level got what was asked.
    Success = 0,
    /// Some level is unsolvable, unsolved or dead.
    Unsolved = 1,
    /// Bad input or usage.
    BadInput = 2,
}

impl Exit {
    /// Reports what has ended a command, or its work on a file.
    fn of_error(error: anyhow::Error) -> Self {
        terminal::error(format_args!("{error:#}"));
        Self::BadInput
    }
}

fn main() -> ExitCode {
    terminal::open();
    stop::finish(run(Cli::parse_from(arguments())).unwrap_or_else(Exit::of_error))
}

/// The command line, with `--play` for the word in `-s MAP play_solution`. As a positional
/// argument, that word would also catch every mistyped command.
fn arguments() -> Vec<OsString> {
    let mut words: Vec<OsString> = env::args_os().collect();
    if let Some(flag) = words.iter().position(|word| word == "-s")
        && let Some(word) = words
            .iter_mut()
            .skip(flag + 2)
            .find(|word| *word == "play_solution")
    {
        *word = "--play".into();
    }
    words
}

fn run(cli: Cli) -> Result<Exit> {
    input::name_charset(cli.charset);
    input::name_legend(cli.legend);
    picture::place_corners(cli.corners);
    let Some(command) = cli.command else {
        let Some(map) = cli.shortest else {
            bail!("give -s MAP or a command: see sokoban --help");
        };
        return solve::shortest(&map, cli.options, cli.play);
    };
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::List(args) => list::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Optimize(args) => optimize::run(&args),
        Command::Generate(args) => commands::generate::run(&args),
        Command::Rate(args) => commands::rate::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Rule(args) => rule::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Tiles(command) => commands::tiles::run(&command),
        Command::Pdb(command) => commands::pdb::run(&command),
        Command::Completions { shell } => {
            // Through a buffer, since the generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sokoban", &mut script);
            terminal::print(String::from_utf8(script)?.trim_end())?;
            Ok(Exit::Success)
        }
    }
}
