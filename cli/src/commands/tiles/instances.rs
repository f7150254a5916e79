//! From a file to boards, each with its goal and what to search it with.

use std::{collections::HashMap, sync::Once};

use anyhow::{Context, Result};
use sokoscope_core::tiles::{self, Anytime, Board, Heuristic, Listed, Pattern, Status};

use super::Args;
use crate::{input, tables, terminal};

/// A board and what to search it with, or why its text is none.
pub type Instance = Result<(Board, Heuristic), String>;

/// A board and its goal, or why there are none.
type Puzzle = Result<(Board, Board), String>;

impl Args {
    /// Reads the boards, and fetches the tables of each goal that needs them.
    pub(super) fn instances(&self) -> Result<Vec<Instance>> {
        self.options.encoding()?;
        let puzzles = self.puzzles()?;
        self.suggest_goal(&puzzles);
        let choices = puzzles
            .iter()
            .flatten()
            .map(|(_, goal)| self.patterns(goal));
        refuse_if_all_fail(choices).context("--tables")?;

        let mut solvable = HashMap::<Board, Vec<Board>>::new();
        for &(board, goal) in puzzles.iter().flatten() {
            let boards = solvable.entry(goal).or_default();
            boards.extend(board.reaches(&goal).then_some(board));
        }
        let mut heuristics = HashMap::new();
        for (goal, boards) in solvable {
            let heuristic = match self.patterns(&goal) {
                _ if boards.is_empty() => Ok(Heuristic::manhattan(&goal)),
                Ok(_) if self.is_hurried(&boards) => {
                    Ok(self.heuristic(&goal, &tiles::small_partition(&goal), &boards)?)
                }
                Ok(patterns) => Ok(self.heuristic(&goal, &patterns, &boards)?),
                Err(error) => Err(error.to_string()),
            };
            heuristics.insert(goal, heuristic);
        }
        let instance = |(board, goal)| Ok((board, heuristics[&goal].clone()?));
        Ok(puzzles
            .into_iter()
            .map(|puzzle| puzzle.and_then(instance))
            .collect())
    }

    fn puzzles(&self) -> Result<Vec<Puzzle>> {
        let goal = self.goal.as_deref().unwrap_or("blank-first");
        // A goal that shows its own shape gives the boards theirs.
        let size = match Board::parse(goal, None) {
            Err(error @ tiles::Error::Repeated { .. }) => return Err(error).context("--goal"),
            goal => self.size.or(goal.ok().map(|goal| goal.size())),
        };
        let boards = tiles::read_boards(&input::text(&self.file)?, size);
        let boards = boards.with_context(|| input::name(&self.file))?;
        let sizes = boards
            .iter()
            .flat_map(|listed| &listed.board)
            .map(Board::size);
        refuse_if_all_fail(sizes.map(|size| tables::goal(goal, size))).context("--goal")?;
        let puzzle = |Listed { line, board }| {
            let board = board.map_err(|error| match error {
                tiles::Error::NotSquare { .. } | tiles::Error::Missing { .. } if size.is_none() => {
                    format!("line {line}: {error}; give other shapes as a grid, or with --size WxH")
                }
                _ => format!("line {line}: {error}"),
            })?;
            let goal = tables::goal(goal, board.size());
            Ok((
                board,
                goal.map_err(|error| format!("line {line}: --goal: {error}"))?,
            ))
        };
        Ok(boards.into_iter().map(puzzle).collect())
    }

    /// Warns before any wait if the boards look meant for another goal than the default.
    fn suggest_goal(&self, puzzles: &[Puzzle]) {
        let better = puzzles
            .iter()
            .flatten()
            .filter_map(|(board, goal)| board.better_goal(goal));
        let count = better.count();
        // In a long list, a few random boards are nearer to the other goal by chance.
        if self.goal.is_none() && 2 * count >= puzzles.len() {
            terminal::note(format_args!(
                "note: the goal is blank-first (0 1 2 ...), but {} the goal with the blank last: \
                 for that, add --goal blank-last",
                terminal::count(count, "board suits", "boards suit")
            ));
        }
    }

    fn patterns(&self, goal: &Board) -> Result<Vec<Pattern>, tiles::Error> {
        match &self.tables {
            Some(groups) => tiles::partition(groups, goal),
            None => Ok(tiles::default_partition(goal)),
        }
    }

    /// Whether the default tables would take longer to build than they could repay. Above 4x4 they
    /// take seconds, and help the proof far more than the beam.
    fn is_hurried(&self, boards: &[Board]) -> bool {
        const SECONDS: f64 = 10.0;
        let is_short = self.time.as_secs_f64() * (boards.len() as f64) < SECONDS;
        self.tables.is_none() && self.cache.is_none() && is_short && boards[0].size().cells() > 16
    }

    fn heuristic(&self, goal: &Board, patterns: &[Pattern], boards: &[Board]) -> Result<Heuristic> {
        let manhattan = || Heuristic::manhattan(goal);
        // A node costs about a tenth of a placement, so a failed try adds little to the wait.
        let nodes = || {
            patterns
                .iter()
                .map(|pattern| pattern.placements() as u64)
                .sum()
        };
        let may_spare = self.tables.is_none() && self.cache.is_none() && !patterns.is_empty();
        if let Some(manhattan) = may_spare.then(manhattan)
            && solves_all(&manhattan, boards, nodes())?
        {
            return Ok(manhattan);
        }
        // The largest first: it needs the most memory, and any refusal should come before any wait.
        let mut patterns: Vec<_> = patterns.iter().collect();
        patterns.sort_by_key(|pattern| pattern.placements());
        let tables = patterns.iter().rev().map(|pattern| {
            self.options
                .table(pattern, self.cache.as_deref(), &go_on_unsaved)
        });
        Ok(Heuristic::new(goal, tables.collect::<Result<Vec<_>>>()?)?)
    }
}

/// The cache only saves time, so a table that cannot be kept is used all the same.
fn go_on_unsaved(error: tiles::Error) -> Result<(), tiles::Error> {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        terminal::note(format_args!(
            "warning: a table cannot be kept in the cache, and will be built again next time: {error}"
        ));
    });
    Ok(())
}

/// Whether `heuristic` solves all `boards` within so many `nodes` in all.
fn solves_all(heuristic: &Heuristic, boards: &[Board], mut nodes: u64) -> Result<bool> {
    /// One board that takes many times its share shows that the list is not easy.
    const MOST_SHARES: u64 = 8;
    let most = nodes.saturating_mul(MOST_SHARES) / boards.len() as u64;
    for board in boards {
        let mut solver = Anytime::new(heuristic, board)?;
        if solver.step(nodes.min(most)) != Status::Solved {
            return Ok(false);
        }
        nodes = nodes.saturating_sub(solver.generated());
    }
    Ok(true)
}

/// An option that suits no board is a mistake in the option, not in each line.
fn refuse_if_all_fail<T>(
    mut results: impl Iterator<Item = Result<T, tiles::Error>>,
) -> Result<(), tiles::Error> {
    match results.next() {
        Some(Err(error)) if results.all(|result| result.is_err()) => Err(error),
        _ => Ok(()),
    }
}
