//! The exact moves to go from every solvable position of a small level, and the fewest moves of one.
//!
//! Both are breadth-first [waves](wave) over bitboards. A [`Tablebase`] is one wave that pulls from
//! the goals until it has met every placement of the boxes: what it reaches in `n` moves can be
//! solved in `n` and no fewer, and what it never reaches is dead. A [`Meeting`] adds a wave from the
//! start, and stops where the two touch.

mod floor;
mod meeting;
mod patterns;
mod placements;
mod size;
#[cfg(test)]
mod tests;
mod wave;

use alloc::{boxed::Box, vec, vec::Vec};

use crate::geometry::Motion;
use crate::kit::bitboard::WORD;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::level::{Cell, Direction, Level, Moves, Position};
use floor::{Floor, Frame, MOST_WORDS, Spot};
pub(crate) use meeting::{Ending, Meeting};
use patterns::subsets;
use wave::Wave;

/// The work of a look-up.
pub(crate) const LOOK_UP: u64 = 30;

/// What a tablebase knows of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// It is solved in this many moves, or pushes, and in no fewer.
    Distance(u32),
    Dead,
    /// The search has not got there yet.
    Unknown,
}

/// The moves to go from the positions of one level. It answers while it is being built: the
/// positions nearest to the end are known first.
pub struct Tablebase {
    level: Level,
    /// How many stand inside the walls.
    boxes: u32,
    wave: Box<dyn AnyWave>,
    cost: u64,
    is_full: bool,
}

impl Tablebase {
    /// `None` if its [`cost`](Self::cost) is above `most_work`, or it is unlikely to fit `budget`.
    pub(crate) fn new(level: &Level, most_work: u64, budget: &Budget) -> Option<Self> {
        Self::start(level, None, most_work, budget)
    }

    /// A table of the fewest pushes that put only `boxes` boxes on any of the goals.
    pub fn of_pushes(level: &Level, boxes: usize, memory: usize) -> Option<Self> {
        Self::start(level, Some(boxes as u32), u64::MAX, &Budget::new(memory))
    }

    fn start(level: &Level, some: Option<u32>, most_work: u64, budget: &Budget) -> Option<Self> {
        let frame = Frame::of(level);
        let make = match frame.words {
            1 => Self::on::<1>,
            2 => Self::on::<2>,
            3..=4 => Self::on::<4>,
            5..=16 => Self::on::<16>,
            _ => Self::on::<MOST_WORDS>,
        };
        make(level, frame, some, most_work, budget)
    }

    fn on<const N: usize>(
        level: &Level,
        frame: Frame,
        some: Option<u32>,
        most_work: u64,
        budget: &Budget,
    ) -> Option<Self> {
        let floor = Floor::<N>::new(level, frame);
        let boxes = some.unwrap_or(floor.goals.len());
        let (cost, bytes) = size::of_tablebase(&floor, boxes);
        (cost <= most_work && bytes <= budget.available() as u64).then_some(())?;
        let origins = subsets(floor.goals, boxes);
        let wave = Wave::new(&floor, Motion::Pull, &origins, floor.cells, budget).ok()?;
        Some(Self {
            level: level.clone(),
            boxes,
            wave: Box::new(if some.is_some() {
                wave.by_pushes()
            } else {
                wave
            }),
            cost,
            is_full: false,
        })
    }

    /// A rough guess at the work of building all of it.
    pub(crate) fn cost(&self) -> u64 {
        self.cost
    }

    /// Builds for about `work`, and tells how much it was. What is known stays so after an error.
    pub(crate) fn step(&mut self, work: u64) -> Result<u64, OutOfMemory> {
        let mut done = 0;
        while !self.is_full && !self.is_complete() && done <= work {
            match self.wave.advance() {
                Ok(piece) => done += piece,
                Err(OutOfMemory) => self.is_full = true,
            }
        }
        if self.is_full {
            Err(OutOfMemory)
        } else {
            Ok(done)
        }
    }

    /// Whether every position is known.
    pub(crate) fn is_complete(&self) -> bool {
        self.wave.is_over()
    }

    /// Whether the player of `position` is within the walls that this table is for.
    fn covers(&self, position: &Position) -> bool {
        self.level.is_inside(position.player()) && !position.has_box(position.player())
    }

    pub(crate) fn look_up(&self, position: &Position) -> Entry {
        if !self.covers(position) {
            return Entry::Unknown;
        }
        self.look_up_cells(position.player(), &mut position.boxes())
    }

    /// `player` is inside the walls, on no box.
    pub(crate) fn look_up_cells(
        &self,
        player: Cell,
        boxes: &mut dyn Iterator<Item = Cell>,
    ) -> Entry {
        self.wave.look_up(self, player, boxes)
    }

    /// Builds until `position` is known, and gives its distance unless it is dead. `None` if the
    /// memory is spent first.
    pub fn find_out(&mut self, position: &Position) -> Option<Option<u32>> {
        self.covers(position).then_some(())?;
        loop {
            match self.look_up(position) {
                Entry::Distance(distance) => return Some(Some(distance)),
                Entry::Dead => return Some(None),
                Entry::Unknown => self.step(10 * LOOK_UP).ok()?,
            };
        }
    }

    /// A shortest solution, if the distance of `position` is known.
    pub fn solution(&self, position: &Position) -> Option<Vec<Direction>> {
        self.covers(position).then_some(())?;
        self.wave.solution(self, position)
    }

    /// The same, with the pushes marked.
    pub(crate) fn replayed_solution(&self, position: &Position) -> Option<Moves> {
        let replay = (self.level).replay_from(position.clone(), self.solution(position)?);
        Some(replay.ok()?.moves)
    }

    /// Up to `count` of the solvable positions known, each with at most `most_packed` boxes on goals
    /// and the player at the first push. They range from the farthest to the nearest, and lie
    /// closest together at the far end.
    pub(crate) fn starts(&self, count: usize, most_packed: u32) -> Vec<Position> {
        self.wave.starts(&self.level, count, most_packed)
    }
}

/// A backward [`Wave`] of any width. The player of a position must be inside the walls.
trait AnyWave: Send {
    fn advance(&mut self) -> Result<u64, OutOfMemory>;
    fn is_over(&self) -> bool;
    fn look_up(
        &self,
        table: &Tablebase,
        player: Cell,
        boxes: &mut dyn Iterator<Item = Cell>,
    ) -> Entry;
    fn solution(&self, table: &Tablebase, position: &Position) -> Option<Vec<Direction>>;
    fn starts(&self, level: &Level, count: usize, most_packed: u32) -> Vec<Position>;
}

impl<const N: usize> AnyWave for Wave<N> {
    fn advance(&mut self) -> Result<u64, OutOfMemory> {
        self.advance()
    }

    fn is_over(&self) -> bool {
        self.is_over()
    }

    fn look_up(
        &self,
        table: &Tablebase,
        player: Cell,
        boxes: &mut dyn Iterator<Item = Cell>,
    ) -> Entry {
        let is_live = |spot: &Spot<N>| spot.boxes.is_within(self.floor.live);
        let Some(spot) = self
            .floor
            .spot(&table.level, player, boxes, table.boxes)
            .filter(is_live)
        else {
            return Entry::Dead;
        };
        match self.distance(&spot) {
            Some(moves) => Entry::Distance(moves),
            None if self.is_over() => Entry::Dead,
            None => Entry::Unknown,
        }
    }

    fn solution(&self, table: &Tablebase, position: &Position) -> Option<Vec<Direction>> {
        let (player, mut boxes) = (position.player(), position.boxes());
        self.way_back(
            self.floor
                .spot(&table.level, player, &mut boxes, table.boxes)?,
        )
    }

    fn starts(&self, level: &Level, count: usize, most_packed: u32) -> Vec<Position> {
        let floor = &self.floor;
        let fits = |&id: &u32| (self.placements[id].boxes & floor.goals).len() <= most_packed;
        let ids: Vec<u32> = (1..self.placements.len()).rev().filter(fits).collect();
        let mut cells = vec![Cell::default(); N * WORD];
        for cell in level.cells().filter(|&cell| level.is_inside(cell)) {
            cells[floor.frame.bit(cell)] = cell;
        }
        let outside = || level.start().boxes().filter(|&it| !level.is_inside(it));
        let (count, spare) = (count.min(ids.len()), ids.len().saturating_sub(count));
        let start = |number: usize| {
            let skipped = spare as u64 * (number as u64).pow(3) / (count as u64).pow(3);
            let spot = self.newest_entrance(&self.placements[ids[number + skipped as usize]]);
            let boxes = spot.boxes.bits().map(|bit| cells[bit]);
            Position::new(cells[spot.player], boxes.chain(outside()))
        };
        (0..count).map(start).collect()
    }
}
