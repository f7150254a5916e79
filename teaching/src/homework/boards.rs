//! The boards of the questions that practice sets lack, with the facts about them.
//!
//! Where two textbooks would give different answers, the board is passed over.

use alloc::{vec, vec::Vec};
use core::ops::RangeInclusive;

use sokoscope_core::level::{Cell, Direction, Level, Position};

use crate::posing::{Dice, PULLS, ROOM, pull, pulled, room};
use crate::puzzle::Puzzle;

/// The least width and height of a board that is searched by hand.
const SMALL_ROOM: (usize, usize) = (5, 5);
/// With fewer moves to go, a search has next to no duplicates.
const FEWEST_MOVES: usize = 3;
/// The walks in one room, after which another room is the better chance.
const WALKS: usize = 4;

/// Breadth-first search: the items one step from `start`, then two steps, and so on, itself first.
fn layers<T: Clone + PartialEq>(
    start: T,
    next: impl Fn(&T) -> Vec<T>,
) -> impl Iterator<Item = Vec<T>> {
    let mut seen = vec![start.clone()];
    core::iter::successors(Some(vec![start]), move |layer: &Vec<T>| {
        let known = seen.len();
        for item in layer.iter().flat_map(&next) {
            if !seen.contains(&item) {
                seen.push(item);
            }
        }
        (seen.len() > known).then(|| seen[known..].to_vec())
    })
}

/// A solvable level with no box on a goal.
fn scrambled(dice: &mut Dice, least: (usize, usize), boxes: usize) -> Option<Level> {
    let room = room(dice, least, boxes)?;
    let position = pulled(&Puzzle::new(&room)?, room.start().clone(), dice);
    position
        .boxes()
        .all(|cell| !room.is_goal(cell))
        .then_some(())?;
    let is_free = |cell: &Cell| !room.is_wall(*cell) && !position.has_box(*cell);
    let steps = |cell: &Cell| {
        Direction::ALL
            .map(|way| cell.step(way))
            .into_iter()
            .filter(is_free)
            .collect()
    };
    let walks = Vec::from_iter(layers(position.player(), steps).flatten());
    room.with_position(&Position::new(dice.pick(&walks)?, position.boxes()))
        .ok()
}

/// Too many to see at a glance, and few enough to find by hand.
const fn pushes_wanted(is_hard: bool) -> RangeInclusive<usize> {
    if is_hard { 7..=12 } else { 4..=8 }
}

/// A solvable level and its fewest pushes.
pub(super) fn solvable(dice: &mut Dice, is_hard: bool) -> Option<(Level, usize)> {
    let level = scrambled(dice, ROOM, 2 + usize::from(is_hard))?;
    let pushes = Puzzle::new(&level)?.fewest_pushes(level.start())?;
    pushes_wanted(is_hard)
        .contains(&pushes)
        .then_some((level, pushes))
}

/// A level with one safe push among three or more, some of which lose without a dead square.
///
/// Such positions are rare, and a whole class is marked at once. So unlike a practice set, this
/// tries every position of several walks in a room, which all share one search.
pub(super) fn with_safe_push(dice: &mut Dice, is_hard: bool) -> Option<Level> {
    let room = room(dice, ROOM, 2 + usize::from(is_hard))?;
    let mut puzzle = Puzzle::new(&room)?;
    for _ in 0..WALKS {
        let mut position = room.start().clone();
        for pulls in 1..=PULLS {
            let Some(next) = pull(&puzzle, &position, dice) else {
                break;
            };
            position = next;
            if pulls >= *pushes_wanted(is_hard).start()
                && has_one_safe_push(&mut puzzle, &position, is_hard)
            {
                return room.with_position(&position).ok();
            }
        }
    }
    None
}

fn has_one_safe_push(puzzle: &mut Puzzle, position: &Position, is_hard: bool) -> bool {
    let steps = puzzle.pushes(position);
    let is_long = |pushes| pushes >= *pushes_wanted(is_hard).start();
    if steps.len() < 3 || !puzzle.fewest_pushes(position).is_some_and(is_long) {
        return false;
    }
    let (mut safe, mut subtle) = (0, 0);
    for (push, after) in steps {
        if puzzle.distance(push.to()).is_some() {
            match puzzle.fewest_pushes(&after) {
                Some(_) => safe += 1,
                None => subtle += 1,
            }
        }
    }
    safe == 1 && subtle > usize::from(is_hard)
}

/// The pushes that take a box from `from` to a cell that `is_end`, if the player could jump.
fn jumping_pushes(level: &Level, from: Cell, is_end: impl Fn(Cell) -> bool) -> Option<usize> {
    let pushes = |cell: &Cell| {
        let is_open = |way: &Direction| {
            !level.is_wall(cell.step(*way)) && !level.is_wall(cell.step(way.opposite()))
        };
        let ways = Direction::ALL.into_iter().filter(is_open);
        ways.map(|way| cell.step(way)).collect()
    };
    layers(from, pushes).position(|layer| layer.into_iter().any(&is_end))
}

/// A level and its dead squares, which are the same whether or not the player can jump.
pub(super) fn with_dead_squares(dice: &mut Dice, is_hard: bool) -> Option<(Level, Vec<Cell>)> {
    let level = scrambled(dice, ROOM, 1 + usize::from(is_hard))?;
    let (mut puzzle, mut dead) = (Puzzle::new(&level)?, Vec::new());
    for cell in level.cells().filter(|&cell| level.is_inside(cell)) {
        let is_dead = puzzle.distance(cell).is_none();
        (is_dead == jumping_pushes(&level, cell, |to| level.is_goal(to)).is_none()).then_some(())?;
        dead.extend(is_dead.then_some(cell));
    }
    Some((level, dead))
}

/// A box, its goal, and the pushes between them.
pub(super) type Pairing = (Cell, Cell, usize);

/// The cheapest way to give each of `boxes` one of `goals`. Of equals, the first in reading order.
fn cheapest(
    boxes: &[Cell],
    goals: &[Cell],
    pushes: &dyn Fn(Cell, Cell) -> Option<usize>,
) -> Option<Vec<Pairing>> {
    let Some((&first, others)) = boxes.split_first() else {
        return Some(Vec::new());
    };
    let ways = goals.iter().filter_map(|&goal| {
        let pairing = (first, goal, pushes(first, goal)?);
        let rest = Vec::from_iter(goals.iter().copied().filter(|&other| other != goal));
        Some([vec![pairing], cheapest(others, &rest, pushes)?].concat())
    });
    ways.min_by_key(|way| total(way))
}

pub(super) fn total(pairings: &[Pairing]) -> usize {
    pairings.iter().map(|pairing| pairing.2).sum()
}

/// A level and its cheapest matching, which costs the same whether or not the player can jump.
pub(super) fn with_matching(dice: &mut Dice, is_hard: bool) -> Option<(Level, Vec<Pairing>)> {
    let (level, _) = solvable(dice, is_hard)?;
    let (puzzle, start) = (Puzzle::new(&level)?, level.start());
    let (boxes, goals) = (Vec::from_iter(start.boxes()), Vec::from_iter(level.goals()));
    let jumping = cheapest(&boxes, &goals, &|from, to| {
        jumping_pushes(&level, from, |at| at == to)
    })?;
    let walking = cheapest(&boxes, &goals, &|from, to| {
        let pushes =
            |position: &Position| puzzle.pushes(position).into_iter().map(|it| it.1).collect();
        layers(Position::new(start.player(), [from]), pushes)
            .position(|layer| layer.iter().any(|position| position.has_box(to)))
    })?;
    (total(&jumping) == total(&walking)).then_some((level, walking))
}

/// A level of one box and its fewest moves. The positions within that many moves fit on a page.
pub(super) fn searchable(dice: &mut Dice, is_hard: bool) -> Option<(Level, usize)> {
    let level = scrambled(dice, SMALL_ROOM, 1)?;
    let wanted = if is_hard { 17..=28 } else { 9..=16 };
    let steps = |position: &Position| {
        let step = |way| {
            let mut next = position.clone();
            level.play(&mut next, way).map(|_| next)
        };
        Direction::ALL.into_iter().filter_map(step).collect()
    };
    let mut positions = 0;
    let moves = layers(level.start().clone(), steps).position(|layer| {
        positions += layer.len();
        positions > *wanted.end() || layer.iter().any(|position| level.is_solved(position))
    })?;
    (wanted.contains(&positions) && moves >= FEWEST_MOVES).then_some((level, moves))
}
