//! A schedule: pushes in order that take each of some boxes from its start to a goal, with the
//! collisions that keep it from being a solution.

use alloc::vec::Vec;

use super::floor::Cost;
use crate::geometry::{Board, Push, Square};
use crate::level::Direction;

/// A box, by its place among the board's starts.
pub(super) type BoxId = u16;

/// With this many slots, a box gets none for further collisions.
const MOST_TIMES: usize = 8;

/// A push, with the walk to it.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) id: BoxId,
    pub(super) from: Square,
    pub(super) to: Square,
    /// Where the player stands to push, and where the walk sets out, if it has been planned.
    pub(super) stand: Square,
    pub(super) outset: Square,
    /// The boxes that the walk went through then, and its squares in the trail.
    pub(super) crossings: u16,
    pub(super) walk: [u32; 2],
}

impl Entry {
    pub(super) fn new(board: &Board, id: BoxId, Push { square, direction }: Push) -> Self {
        Self {
            id,
            from: square,
            to: board.next(square, direction),
            stand: board.next(square, direction.opposite()),
            outset: Square::WALL,
            crossings: 0,
            walk: [0; 2],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The player walks through a box.
    Walk,
    /// A box is pushed onto another.
    Push,
    /// In the end a goal has a box too many, or too few.
    Surplus,
    Vacancy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Collision {
    pub(super) kind: Kind,
    /// The number of pushes before it.
    pub(super) time: usize,
    pub(super) square: Square,
}

/// What a failed change restores.
#[derive(Default)]
pub(super) struct Schedule {
    pub(super) entries: Vec<Entry>,
    /// Which boxes take part.
    pub(super) is_routed: Vec<bool>,
    /// These two are as of the last [review](super::scene::Scene::review).
    pub(super) collisions: Vec<Collision>,
    pub(super) cost: Cost,
}

impl Schedule {
    /// Where each box is after `time` pushes.
    pub(super) fn squares(&self, board: &Board, time: usize) -> Vec<Square> {
        let mut squares = board.starts().to_vec();
        (self.entries[..time].iter()).for_each(|it| squares[usize::from(it.id)] = it.to);
        squares
    }

    /// As `clone_from`, which a derived `Clone` would not do in place.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.entries.clone_from(&other.entries);
        self.is_routed.clone_from(&other.is_routed);
        self.collisions.clone_from(&other.collisions);
        self.cost = other.cost;
    }

    /// The times at which a box moves or is in the way, and those around a `collision`, as they will
    /// be once some boxes are `ripped` up.
    pub(super) fn times_of(
        &self,
        board: &Board,
        id: BoxId,
        ripped: &[BoxId],
        collision: Collision,
    ) -> Vec<usize> {
        let (mut times, mut kept, mut square) = (Vec::new(), 0, board.starts()[usize::from(id)]);
        let mut collisions = self.collisions.iter().peekable();
        for (time, entry) in self.entries.iter().enumerate() {
            if time == collision.time {
                times.extend([kept, kept + 1]);
            }
            while let Some(other) = collisions.next_if(|it| it.time == time) {
                times.extend((other.square == square && times.len() < MOST_TIMES).then_some(kept));
            }
            if entry.id == id {
                times.extend((times.last() != Some(&kept)).then_some(kept));
                square = entry.to;
            }
            kept += usize::from(!ripped.contains(&entry.id));
        }
        times
    }

    pub(super) fn rip_up(&mut self, ids: &[BoxId]) {
        (ids.iter()).for_each(|&id| self.is_routed[usize::from(id)] = false);
        (self.entries).retain(|it| self.is_routed[usize::from(it.id)]);
    }

    /// Two boxes that share a square at `time` go each other's way from there.
    pub(super) fn exchange(&mut self, time: usize, [first, second]: [BoxId; 2]) {
        let theirs = |it: &&mut Entry| it.id == first || it.id == second;
        (self.entries[time..].iter_mut().filter(theirs)).for_each(|it| it.id ^= first ^ second);
    }

    pub(super) fn pushes(&self, board: &Board) -> impl Iterator<Item = Push> {
        self.entries.iter().filter_map(|it| {
            let mut ways = Direction::ALL.into_iter();
            Some(Push {
                square: it.from,
                direction: ways.find(|&way| board.next(it.from, way) == it.to)?,
            })
        })
    }
}
