//! Small boards made by chance, for practice sets and homework.
//!
//! Links to those are shared, so a seed must give the same boards in every release. They therefore
//! depend on exact facts alone, never on what the detectors can prove or on the order of a search.

use alloc::{string::String, vec::Vec};

use sokoscope_core::level::{Level, Position};
use sokoscope_core::watch::mix;

use crate::Task;
use crate::puzzle::{Puzzle, moved};

/// The least width and height of an exercise's board. Each may be one more.
pub(crate) const ROOM: (usize, usize) = (7, 6);

/// Enough to take most boxes well away from their goals.
pub(crate) const PULLS: usize = 30;

pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0 = mix(self.0);
        (self.0 % limit as u64) as usize
    }

    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len().max(1))).cloned()
    }
}

/// A board to judge, or with one guilty set or one safe push. A hard one has more boxes and fewer
/// obvious pushes.
pub(crate) fn exercise(dice: &mut Dice, task: Task, is_hard: bool) -> Level {
    let wants_dead = dice.below(2) == 0;
    let boxes = 2 + usize::from(is_hard) + usize::from(task == Task::Guilty);
    loop {
        let exercise = room(dice, ROOM, boxes).and_then(|room| {
            let position = pose(&room, dice, task, wants_dead, is_hard)?;
            room.with_position(&position).ok()
        });
        if let Some(level) = exercise {
            return level;
        }
    }
}

/// A solved level with random walls, whose floor is in one piece and fills its frame.
pub(crate) fn room(dice: &mut Dice, least: (usize, usize), boxes: usize) -> Option<Level> {
    let (width, height) = (least.0 + dice.below(2), least.1 + dice.below(2));
    let mut inner: Vec<usize> = (width..width * (height - 1))
        .filter(|at| (1..width - 1).contains(&(at % width)))
        .collect();
    let mut symbols = alloc::vec!['#'; width * height];
    let floor = inner.len() * (70 + dice.below(15)) / 100;
    for placed in 0..floor {
        let at = inner.swap_remove(dice.below(inner.len()));
        symbols[at] = if placed < boxes {
            '*'
        } else if placed == boxes {
            '@'
        } else {
            ' '
        };
    }
    let level = Level::from_rows(symbols.chunks(width).map(String::from_iter)).ok()?;
    let is_whole = level
        .cells()
        .all(|cell| level.is_wall(cell) || level.is_inside(cell));
    is_whole.then_some(level)
}

/// `position` after a random pull, if there is one.
pub(crate) fn pull(puzzle: &Puzzle, position: &Position, dice: &mut Dice) -> Option<Position> {
    let (from, way) = dice.pick(&puzzle.pulls(position))?;
    Some(moved(
        position,
        from,
        from.step(way),
        from.step(way).step(way),
    ))
}

/// `position` after some random pulls, which keep it alive.
pub(crate) fn pulled(puzzle: &Puzzle, mut position: Position, dice: &mut Dice) -> Position {
    for _ in 0..PULLS {
        position = pull(puzzle, &position, dice).unwrap_or(position);
    }
    position
}

/// Pulls the boxes about, and then makes a position that suits `task` if that is possible.
fn pose(
    room: &Level,
    dice: &mut Dice,
    task: Task,
    wants_dead: bool,
    is_hard: bool,
) -> Option<Position> {
    let mut puzzle = Puzzle::new(room)?;
    let alive = pulled(&puzzle, room.start().clone(), dice);
    if puzzle.fewest_pushes(&alive)? < if is_hard { 7 } else { 4 } {
        return None;
    }
    let steps = puzzle.pushes(&alive);
    let mut dead: Vec<Position> = steps.iter().map(|(_, after)| after.clone()).collect();
    dead.retain(|after| puzzle.fewest_pushes(after).is_none());
    let safe = steps.len() - dead.len();
    // A push onto a dead square is too easy to see.
    dead.retain(|after| after.boxes().all(|cell| puzzle.distance(cell).is_some()));
    let trap = dice.pick(&dead)?;
    match task {
        Task::SafePush => {
            (safe == 1 && steps.len() >= 3 && dead.len() > usize::from(is_hard)).then_some(alive)
        }
        Task::Guilty => {
            let (sets, all) = (puzzle.guilty_sets(&trap), trap.boxes().len());
            matches!(&sets[..], [guilty] if (2..all).contains(&guilty.len())).then_some(trap)
        }
        _ => Some(if wants_dead { trap } else { alive }),
    }
}
