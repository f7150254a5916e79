//! The small changes that raise a level's difficulty most. Each is tried, and rated as any level is.

use alloc::{boxed::Box, vec::Vec};

use super::redraw::redrawn;
use crate::difficulty::{Difficulty, Rater};
use crate::kit::{budget::Budget, sort};
use crate::level::{Cell, Direction, Level, Position, Tile};
use crate::solve::Options;
use crate::tablebase::Tablebase;
use crate::work::MS;

/// The work on the tablebase, and on the changes of single cells.
const TABLE: u64 = 700 * MS;
const CHANGES: u64 = 3000 * MS;
/// The starts that are read from the tablebase, and the best of those, which are rated.
const SAMPLED_STARTS: usize = 3000;
const RATED_STARTS: usize = 4;
/// The work of reading one.
const SAMPLE: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Change {
    /// Other places for the boxes and the player.
    Start,
    AddWall(Cell),
    RemoveWall(Cell),
    /// From one cell to another.
    MoveBox(Cell, Cell),
    MoveGoal(Cell, Cell),
    MovePlayer(Cell),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offer {
    pub change: Change,
    /// After the change, cell for cell in the same place. It is solvable.
    pub level: Level,
    pub difficulty: Difficulty,
}

pub struct Harder {
    level: Level,
    difficulty: Difficulty,
    options: Options,
    /// While the hardest start is looked for: the table, and the starts yet to be read from it.
    table: Option<(Tablebase, Option<Vec<Position>>)>,
    /// The best of those read, the hardest last.
    starts: Vec<(Difficulty, Position)>,
    untried: Vec<Change>,
    trial: Option<(Change, Level, Box<Rater>)>,
    offers: Vec<Offer>,
    work: u64,
}

impl Harder {
    /// `difficulty` is the level's own.
    pub fn new(level: &Level, difficulty: Difficulty, options: &Options) -> Self {
        // The table need not be finished, so it is begun however long that would take.
        let table = Tablebase::new(level, u64::MAX, &Budget::new(options.memory));
        Self {
            level: level.clone(),
            difficulty,
            options: options.clone(),
            table: table.map(|table| (table, None)),
            starts: Vec::new(),
            untried: changes(level),
            trial: None,
            offers: Vec::new(),
            work: 0,
        }
    }

    /// The best so far of each kind of change, the hardest first. Each is harder than the level.
    pub fn offers(&self) -> &[Offer] {
        &self.offers
    }

    /// Does about `work` units of work, and tells whether there is more.
    pub fn step(&mut self, work: u64) -> bool {
        let end = self.work.saturating_add(work);
        while self.work <= end {
            if self.table.is_some() {
                self.look_for_starts();
            } else if self.trial.is_some() {
                self.rate();
            } else if let Some((_, start)) = self.starts.pop() {
                self.begin(Change::Start, redrawn(&self.level, &[], &start));
            } else if let Some(change) = self.untried.pop().filter(|_| self.work < TABLE + CHANGES)
            {
                self.begin(change, changed(&self.level, change));
            } else {
                return false;
            }
        }
        true
    }

    fn look_for_starts(&mut self) {
        let Some((table, unread)) = &mut self.table else {
            return;
        };
        let Some(unread) = unread else {
            let done = table.step(MS);
            self.work += done.unwrap_or(0);
            if done.is_err() || table.is_complete() || self.work > TABLE {
                *unread = Some(table.starts(SAMPLED_STARTS, u32::MAX));
            }
            return;
        };
        let Some(start) = unread.pop() else {
            return self.table = None;
        };
        self.work += SAMPLE;
        if let Some(solution) = table.replayed_solution(&start) {
            self.starts.push((Difficulty::of(&solution), start));
            sort::few(&mut self.starts, |(difficulty, _)| *difficulty);
            (self.starts).drain(..self.starts.len().saturating_sub(RATED_STARTS));
        }
    }

    fn begin(&mut self, change: Change, level: Option<Level>) {
        self.work += SAMPLE;
        self.trial = level.map(|level| {
            let rater = Box::new(Rater::new(&level, &self.options));
            (change, level, rater)
        });
    }

    fn rate(&mut self) {
        let is_over = |(.., rater): &mut (_, _, Box<Rater>)| {
            !rater.advance(&mut self.work) || rater.is_past_proving()
        };
        let Some((change, level, rater)) = self.trial.take_if(is_over) else {
            return;
        };
        let Some(difficulty) = rater.rating().map(|rating| rating.difficulty) else {
            return;
        };
        let kind = core::mem::discriminant::<Change>;
        let is_rival = |offer: &Offer| kind(&offer.change) == kind(&change);
        let rival = self.offers.iter().find(|offer| is_rival(offer));
        if difficulty > rival.map_or(self.difficulty, |rival| rival.difficulty) {
            self.offers.retain(|offer| !is_rival(offer));
            self.offers.push(Offer {
                change,
                level,
                difficulty,
            });
            sort::few(&mut self.offers, |it| core::cmp::Reverse(it.difficulty));
        }
    }
}

/// Every change of one cell, and every move of a box or a goal to a cell that touches its own. Those
/// of a cell come together, so that each kind is tried even if the work runs out.
fn changes(level: &Level) -> Vec<Change> {
    let (start, mut changes) = (level.start(), Vec::new());
    for cell in level.cells() {
        let beside = Direction::ALL.map(|way| cell.step(way));
        if level.is_wall(cell) && beside.iter().any(|&it| level.is_inside(it)) {
            let is_closed = |&it: &Cell| level.is_wall(it) || level.is_inside(it);
            changes.extend(
                beside
                    .iter()
                    .all(is_closed)
                    .then_some(Change::RemoveWall(cell)),
            );
        } else if level.is_inside(cell) {
            let [left, right, ..] = beside;
            let corners =
                [left, right].map(|it| [Direction::Up, Direction::Down].map(|way| it.step(way)));
            let near = beside.iter().chain(corners.as_flattened());
            for &to in near.filter(|&&it| level.is_inside(it)) {
                changes.extend(start.has_box(cell).then_some(Change::MoveBox(cell, to)));
                changes.extend(level.is_goal(cell).then_some(Change::MoveGoal(cell, to)));
            }
            changes.extend([Change::AddWall(cell), Change::MovePlayer(cell)]);
        }
    }
    changes
}

/// `None` if the change makes no level, as when two boxes would share a cell.
fn changed(level: &Level, change: Change) -> Option<Level> {
    let start = level.start();
    match change {
        Change::Start => None,
        Change::AddWall(cell) => redrawn(level, &[(cell, Tile::Wall)], start),
        Change::RemoveWall(cell) => redrawn(level, &[(cell, Tile::Floor)], start),
        Change::MoveGoal(from, to) => {
            redrawn(level, &[(from, Tile::Floor), (to, Tile::Goal)], start)
        }
        Change::MoveBox(from, to) => {
            let boxes = start.boxes().map(|it| if it == from { to } else { it });
            redrawn(level, &[], &Position::new(start.player(), boxes))
        }
        Change::MovePlayer(to) => redrawn(level, &[], &Position::new(to, start.boxes())),
    }
}
