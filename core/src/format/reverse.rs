//! Games played backwards: the boxes start on the goals, and the player pulls them home.

use alloc::{vec, vec::Vec};

use super::{MAX_MOVES, MovesError};
use crate::level::{Cell, Direction, Level, Move, Position};

/// What undoes one step of a reverse game.
enum Undo {
    Move(Move),
    /// The player jumped from this cell.
    Jump(Cell),
}

/// The solution that undoes a complete reverse game. In `letters` capitals are pulls, and moves in
/// brackets are a jump, which passes over anything.
pub(super) fn forwards(level: &Level, letters: &str) -> Result<Vec<Direction>, MovesError> {
    let (end, undos) = play(level, letters)?;
    let mut position = level.start().clone();
    if !end.boxes().eq(position.boxes()) {
        return Err(MovesError::Reverse);
    }
    // Whatever came before the first pull would come after the last push.
    let is_pull = |undo: &Undo| matches!(undo, Undo::Move(step) if step.is_push);
    let first_pull = undos.iter().position(is_pull).unwrap_or(undos.len());
    let arrival = (first_pull < undos.len()).then_some(Undo::Jump(end.player()));
    let mut directions = Vec::new();
    for undo in arrival.iter().chain(undos[first_pull..].iter().rev()) {
        let steps = match *undo {
            Undo::Move(step) => [step.direction].into(),
            Undo::Jump(cell) => walk(level, &position, cell).ok_or(MovesError::Reverse)?,
        };
        for &direction in &steps {
            level.play(&mut position, direction);
        }
        directions.extend(steps);
        if directions.len() > MAX_MOVES {
            return Err(MovesError::TooLarge);
        }
    }
    Ok(directions)
}

/// The position after `letters`, and how to undo each step.
fn play(level: &Level, letters: &str) -> Result<(Position, Vec<Undo>), MovesError> {
    let mut position = Position::new(level.start().player(), level.goals());
    let (mut undos, mut number, mut is_jumping) = (Vec::new(), 0, false);
    for letter in letters.chars() {
        let Some(direction) = Direction::from_letter(letter) else {
            is_jumping = letter == '[';
            if is_jumping && !matches!(undos.last(), Some(Undo::Jump(_))) {
                undos.push(Undo::Jump(position.player()));
            }
            continue;
        };
        number += 1;
        let (here, back) = (position.player(), direction.opposite());
        let undo = Move {
            direction: back,
            is_push: !is_jumping && letter.is_ascii_uppercase(),
        };
        if !is_jumping {
            let is_free = |cell| !level.is_wall(cell) && !position.has_box(cell);
            // The player may start under a box, and step out; but cannot pull from there.
            let can_pull = is_free(here) && position.has_box(here.step(back));
            if !is_free(here.step(direction)) || undo.is_push && !can_pull {
                return Err(MovesError::ReverseBlocked(number));
            }
            undos.push(Undo::Move(undo));
        }
        position.undo(undo);
    }
    Ok((position, undos))
}

/// A shortest way for the player to `target` that pushes nothing.
fn walk(level: &Level, position: &Position, target: Cell) -> Option<Vec<Direction>> {
    // Searching from the target gives each cell its step towards it.
    let is_free = |cell| !level.is_wall(cell) && !position.has_box(cell);
    let index = |cell: Cell| usize::from(cell.row) * level.width() + usize::from(cell.column);
    let mut steps = vec![None; level.width() * level.height()];
    let mut queue = Vec::from_iter(is_free(target).then_some(target));
    let (mut here, mut head) = (position.player(), 0);
    while here != target && steps[index(here)].is_none() {
        let cell = *queue.get(head)?;
        head += 1;
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if is_free(next) && next != target && steps[index(next)].is_none() {
                steps[index(next)] = Some(direction.opposite());
                queue.push(next);
            }
        }
    }
    let mut way = Vec::new();
    while let Some(direction) = steps[index(here)] {
        way.push(direction);
        here = here.step(direction);
    }
    Some(way)
}
