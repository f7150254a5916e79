//! Finding the solution by which a level is rated.

use alloc::{boxed::Box, vec::Vec};

use super::{Difficulty, Outcome, Trial};
use crate::kit::mix::mix;
use crate::level::{Cell, Direction, Level, Moves};
use crate::optimize::{Optimizer, Prefer};
use crate::solve::{Goal, Options, Solver, Status};
use crate::work::MS;

/// The work for the fewest moves. It is enough for all of Microban that bitboards can hold.
const PROVING: u64 = 600 * MS;
/// The work for taking needless trips out of a first solution, of which a search makes many.
const TIDYING: u64 = 300 * MS;
/// The work between two looks at these limits, and at the caller's.
const PIECE: u64 = MS / 4;

/// A level's difficulty, with its grounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Rating {
    /// The estimate.
    pub difficulty: Difficulty,
    /// The solution that it is [of](Difficulty::of), replayed.
    pub solution: Moves,
    /// Whether that is proved to have the fewest moves. If not, it has few trips.
    pub is_shortest: bool,
}

/// Rates one level. However that is turned or mirrored, it gets the same points.
pub struct Rater {
    level: Level,
    upright: Upright,
    stage: Stage,
    rating: Option<Rating>,
    status: Status,
}

enum Stage {
    Proving(Box<Trial>, Options),
    Solving(Box<Solver>, Options),
    /// With the work so far.
    Tidying(Box<Optimizer>, u64),
    Done,
}

impl Rater {
    /// Of `options` it takes the memory and the patterns.
    pub fn new(level: &Level, options: &Options) -> Self {
        let upright = Upright::of(level);
        let trial = Trial::new(upright.level.clone(), PROVING, options.memory);
        let options = Options {
            goal: Goal::Any,
            memory: options.memory,
            patterns: options.patterns.clone(),
            ..Options::default()
        };
        Self {
            level: level.clone(),
            upright,
            stage: Stage::Proving(Box::new(trial), options),
            rating: None,
            status: Status::Running,
        }
    }

    /// Does about `work` units of work, as [`Solver::step`] does, and tells whether there is more.
    /// On a level that is too hard to solve, there always is.
    pub fn step(&mut self, work: u64) -> bool {
        let mut done = 0;
        while done <= work && self.advance(&mut done) {}
        self.status == Status::Running
    }

    /// The rating, once there is a solution. It may change until the last step.
    pub fn rating(&self) -> Option<&Rating> {
        self.rating.as_ref()
    }

    /// `Solved` once the rating is final, or why there is none.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it has given up on the fewest moves.
    pub(crate) fn is_past_proving(&self) -> bool {
        !matches!(self.stage, Stage::Proving(..))
    }

    /// Does a piece of work, adds it to `work`, and tells whether there is more.
    pub(crate) fn advance(&mut self, work: &mut u64) -> bool {
        match &mut self.stage {
            Stage::Proving(trial, options) => match trial.advance(work) {
                Some(Outcome::Solved(moves)) => {
                    self.note(&moves, true);
                    self.end(Status::Solved);
                }
                Some(Outcome::Refuted) => self.end(Status::Unsolvable),
                Some(Outcome::Unknown) => {
                    let solver = Solver::new(&self.upright.level, options);
                    self.stage = Stage::Solving(Box::new(solver), options.clone());
                }
                None => {}
            },
            Stage::Solving(solver, options) => {
                *work += PIECE;
                let (status, memory) = (solver.step(PIECE), options.memory);
                if let Some(moves) = solver.solution().cloned() {
                    self.note(&moves, false);
                    let level = &self.upright.level;
                    match Optimizer::new(level, moves.directions(), Prefer::Trips, memory) {
                        Ok(optimizer) => self.stage = Stage::Tidying(Box::new(optimizer), 0),
                        Err(_) => self.end(Status::Solved),
                    }
                } else if status != Status::Running {
                    self.end(status);
                }
            }
            Stage::Tidying(optimizer, done) => {
                (*work, *done) = (*work + PIECE, *done + PIECE);
                if !optimizer.step(PIECE) || *done >= TIDYING {
                    let moves = optimizer.solution().clone();
                    self.note(&moves, false);
                    self.end(Status::Solved);
                }
            }
            Stage::Done => {}
        }
        self.status == Status::Running
    }

    /// Takes a solution of the upright level.
    fn note(&mut self, moves: &Moves, is_shortest: bool) {
        let turned = moves.directions().map(|way| self.upright.ways[way.index()]);
        let replay = self.level.replay(turned).ok().filter(|it| it.solved);
        self.rating = replay.map(|replay| Rating {
            difficulty: Difficulty::of(&replay.moves),
            solution: replay.moves,
            is_shortest,
        });
    }

    fn end(&mut self, status: Status) {
        (self.stage, self.status) = (Stage::Done, status);
    }
}

/// One of a level's eight orientations, and the same one whichever it is given in. Equally short
/// solutions can differ in their points, and which a search finds depends on the orientation.
struct Upright {
    level: Level,
    /// What each of its directions is on the level as given.
    ways: [Direction; 4],
}

impl Upright {
    fn of(level: &Level) -> Self {
        let (start, player) = (level.start(), level.start().player());
        let inside = level.cells().filter(|&cell| level.is_inside(cell));
        let offset = |own: u8, origin: u8| i32::from(own) - i32::from(origin);
        let contents = |cell| u64::from(level.is_goal(cell)) + 2 * u64::from(start.has_box(cell));
        let floor: Vec<_> = inside
            .map(|cell: Cell| {
                let place = (
                    offset(cell.row, player.row),
                    offset(cell.column, player.column),
                );
                (place, contents(cell))
            })
            .collect();
        let name = |&(turns, is_mirrored): &(u8, bool)| {
            let named = floor.iter().map(|&(place, contents)| {
                let (row, column) = (0..turns).fold(place, |(row, column), _| (column, -row));
                let column = if is_mirrored { -column } else { column };
                mix(u64::from(row as u16) << 32 | u64::from(column as u16) << 16 | contents)
            });
            named.fold(0, u64::wrapping_add)
        };
        let orientations = (0..8).map(|number| (number / 2, number % 2 == 1));
        let (turns, is_mirrored) = orientations.min_by_key(name).unwrap_or_default();

        use Direction::{Down, Left, Right, Up};
        let (mut level, mut ways) = (level.clone(), Direction::ALL);
        for _ in 0..turns {
            (level, ways) = (
                level.rotated(),
                [Down, Up, Left, Right].map(|it| ways[it.index()]),
            );
        }
        if is_mirrored {
            level = level.mirrored();
            ways.swap(Left.index(), Right.index());
        }
        Self { level, ways }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Oracle, level, levels};

    fn rate(level: &Level) -> Option<Rating> {
        let mut rater = Rater::new(level, &Options::default());
        while rater.step(MS) {}
        rater.rating
    }

    #[test]
    fn a_small_level_is_rated_by_a_shortest_solution_however_it_is_turned() {
        for level in levels(150) {
            let summary = |level: &Level| rate(level).map(|it| (it.solution.len(), it.difficulty));
            let (rated, best) = (summary(&level), Oracle::new(&level).best(Goal::Moves));
            assert_eq!(rated.map(|it| it.0), best.map(|it| it.0));
            assert_eq!(summary(&level.rotated()), rated);
            assert_eq!(summary(&level.mirrored()), rated);
        }
    }

    #[test]
    fn a_level_too_wide_for_bitboards_is_rated_by_a_solution_of_few_trips() {
        let (wall, hall) = ("#".repeat(32), alloc::format!("#{:30}#|", ""));
        let rows = alloc::format!("{wall}|{}#@$  . $  .{:20}#|{wall}", hall.repeat(9), "");
        let rating = rate(&level(&rows)).unwrap();
        assert_eq!((rating.difficulty.points(), rating.is_shortest), (2, false));
    }
}
