//! `sokoban tiles solve`.

use std::collections::{BTreeMap, HashMap, hash_map::Entry};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, path::PathBuf, sync::mpsc, thread};

use anyhow::{Context, Result, ensure};
use indicatif::{HumanCount, ProgressBar};
use serde::Serialize;
use sokoscope_core::tiles::{self, Board, Heuristic, Pattern, Size, Solver, Status};

use crate::tables::{self, TableOptions};
use crate::{Exit, args, input, terminal};

const MOST_BOARDS: usize = 100_000;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find a shortest solution to each board
    Solve(Args),
}

#[derive(clap::Args)]
#[command(after_help = "\
A board is a line of numbers in row order, 0 for the blank. Empty lines and # comments are skipped.

Examples:
  echo 8 0 6 5 4 7 2 3 1 | sokoban tiles solve -
  sokoban tiles solve boards.txt --tables 7-8 --cache tables --json
  sokoban tiles solve boards.txt --size 3x2 --goal '1 2 3 4 5 0' --tables 1,2,3/4,5")]
pub struct Args {
    /// A file of boards, or - for standard input
    file: PathBuf,
    /// The boards' size, of at most 32 cells [default: the square that fits]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The goal in row order, 0 for the blank [default: 0 1 2 ...]
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,
    /// manhattan, 5-5-5, 6-6-3, 7-8, or groups of tiles such as 1,2,3/4,5
    /// [default: 6-6-3, or groups as large on another size]
    #[arg(long, value_name = "GROUPS")]
    tables: Option<String>,
    #[command(flatten)]
    options: TableOptions,
    /// Keep the tables in this directory [default: build them for this run alone]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Seconds of search a board
    #[arg(long, value_name = "S", default_value = "60", value_parser = args::seconds)]
    time: Duration,
    /// Print one JSON object a line, a board each
    #[arg(long)]
    json: bool,
}

/// A board and what to search it with, or why its line is none.
type Instance = Result<(Board, Heuristic), String>;

#[derive(Default, Serialize)]
struct Record {
    instance: usize,
    status: &'static str,
    length: Option<usize>,
    moves: Option<Vec<u8>>,
    lower_bound: Option<usize>,
    expanded: u64,
    generated: u64,
    seconds: f64,
    error: Option<String>,
}

pub fn run(Command::Solve(args): &Command) -> Result<Exit> {
    let instances = args.instances()?;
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
                    let Some(instance) = instances.get(index) else {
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

impl Args {
    /// Reads the boards, and fetches the tables of each size that has a solvable one.
    fn instances(&self) -> Result<Vec<Instance>> {
        self.options.encoding()?;
        let goal = self
            .goal
            .as_deref()
            .map(|goal| Board::parse(goal, self.size));
        let goal = goal.transpose().context("--goal")?;
        let boards = self.boards(goal.map(|goal| goal.size()).or(self.size))?;
        let goal_of = |board: &Board| goal.unwrap_or(Board::ordered(board.size()));

        // Tables that suit no board are a mistake in the options, not in each line.
        let mut choices = boards
            .iter()
            .flatten()
            .map(|board| self.patterns(&goal_of(board)));
        if let Some(Err(error)) = choices.next()
            && choices.all(|patterns| patterns.is_err())
        {
            return Err(error).context("--tables");
        }

        let mut heuristics = HashMap::new();
        let mut instance = |board: Board| -> Result<Instance> {
            let goal = goal_of(&board);
            let key @ (_, needs_tables) = (goal, board.reaches(&goal));
            let heuristic = match heuristics.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(match self.patterns(&goal) {
                    _ if !needs_tables => Heuristic::manhattan(&goal),
                    Ok(patterns) => self.heuristic(&goal, &patterns)?,
                    Err(error) => return Ok(Err(error.to_string())),
                }),
            };
            Ok(Ok((board, heuristic.clone())))
        };
        let instances = boards.into_iter().map(|board| match board {
            Ok(board) => instance(board),
            Err(error) => Ok(Err(error)),
        });
        instances.collect()
    }

    fn boards(&self, size: Option<Size>) -> Result<Vec<Result<Board, String>>> {
        let text = input::text(&self.file)?.replace("\r\n", "\n");
        let lines: Vec<(&str, usize)> = (text.split(['\n', '\r']).zip(1..))
            .map(|(line, number)| (line.split('#').next().unwrap_or(line).trim(), number))
            .filter(|(line, _)| !line.is_empty())
            .take(MOST_BOARDS + 1)
            .collect();
        let name = input::name(&self.file);
        ensure!(!lines.is_empty(), "{name}: there is no board");
        ensure!(
            lines.len() <= MOST_BOARDS,
            "{name}: a file may hold at most {MOST_BOARDS} boards"
        );
        // A single board may be typed as a grid.
        if lines.len() <= Size::MAX_CELLS {
            let rows: Vec<&str> = lines.iter().map(|&(line, _)| line).collect();
            if let Ok(board) = Board::parse(&rows.join(" "), size) {
                return Ok(vec![Ok(board)]);
            }
        }
        let board = |(line, number)| {
            Board::parse(line, size).map_err(|error| match error {
                tiles::Error::NotSquare { .. } | tiles::Error::Missing { .. } if size.is_none() => {
                    format!("line {number}: {error}; give other shapes with --size WxH")
                }
                _ => format!("line {number}: {error}"),
            })
        };
        Ok(lines.into_iter().map(board).collect())
    }

    fn patterns(&self, goal: &Board) -> Result<Vec<Pattern>, tiles::Error> {
        match &self.tables {
            Some(groups) => tiles::partition(groups, goal),
            None => Ok(tiles::default_partition(goal)),
        }
    }

    fn heuristic(&self, goal: &Board, patterns: &[Pattern]) -> Result<Heuristic> {
        // The largest first: it needs the most memory, and any refusal should come before any wait.
        let mut patterns: Vec<_> = patterns.iter().collect();
        patterns.sort_by_key(|pattern| pattern.placements());
        let tables = patterns
            .iter()
            .rev()
            .map(|pattern| self.options.table(pattern, self.cache.as_deref()));
        Ok(Heuristic::new(goal, tables.collect::<Result<Vec<_>>>()?)?)
    }
}

impl Record {
    fn new(number: usize, instance: &Instance, limit: Duration, bar: &ProgressBar) -> Self {
        const NODES_A_STEP: u64 = 200_000;
        let start = Instant::now();
        let solver = instance.clone().and_then(|(board, heuristic)| {
            Solver::new(&heuristic, &board).map_err(|error| error.to_string())
        });
        let mut solver = match solver {
            Ok(solver) => solver,
            Err(error) => {
                return Self {
                    instance: number,
                    status: "invalid",
                    error: Some(error),
                    ..Self::default()
                };
            }
        };
        while solver.step(NODES_A_STEP) == Status::Running && start.elapsed() < limit {
            let (bound, nodes) = (solver.lower_bound(), HumanCount(solver.generated()));
            bar.set_message(format!(
                "board {number}: at least {bound} moves, {nodes} nodes"
            ));
        }
        Self {
            instance: number,
            status: match solver.status() {
                Status::Solved => "solved",
                Status::Unsolvable => "unsolvable",
                _ => "time",
            },
            length: solver.solution().map(<[u8]>::len),
            moves: solver.solution().map(<[u8]>::to_vec),
            lower_bound: (solver.status() != Status::Unsolvable).then(|| solver.lower_bound()),
            expanded: solver.expanded(),
            generated: solver.generated(),
            seconds: start.elapsed().as_secs_f64(),
            error: None,
        }
    }

    fn exit(&self) -> Exit {
        match (&self.error, &self.moves) {
            (Some(_), _) => Exit::BadInput,
            (_, Some(_)) => Exit::Success,
            _ => Exit::Unsolved,
        }
    }

    fn print(&self, json: bool) -> io::Result<()> {
        let number = self.instance;
        if let Some(error) = &self.error {
            terminal::error(format_args!("board {number}: {error}"));
        }
        if json {
            return terminal::print_json(self);
        }
        let effort = effort(self.generated, self.seconds);
        let outcome = match (&self.error, &self.moves, self.lower_bound) {
            (Some(_), ..) => "invalid".into(),
            (_, Some(moves), _) if moves.is_empty() => "0 moves: already solved".into(),
            (_, Some(moves), _) => {
                let length = terminal::count(moves.len(), "move", "moves");
                format!("{length} ({effort})\n  {}", tables::list(moves, " "))
            }
            (.., Some(bound)) => format!("out of time; it needs at least {bound} moves ({effort})"),
            _ => "unsolvable: its parity differs from the goal's".into(),
        };
        terminal::print(format_args!("Board {number}: {outcome}"))
    }
}

fn effort(generated: u64, seconds: f64) -> String {
    format!("{} nodes, {seconds:.3} s", HumanCount(generated))
}

fn summary(records: &[Record]) -> String {
    let lengths = || records.iter().filter_map(|record| record.length);
    let generated = records.iter().map(|record| record.generated).sum();
    format!(
        "Solved {} of {} in {} ({})",
        lengths().count(),
        records.len(),
        terminal::count(lengths().sum(), "move", "moves"),
        effort(generated, records.iter().map(|record| record.seconds).sum()),
    )
}
