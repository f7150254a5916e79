//! Where the player can walk, and where a lone box can be pushed.

use alloc::{collections::BTreeMap, collections::VecDeque, vec, vec::Vec};

use crate::level::{Cell, Direction, Level, Position};

/// A set of a level's cells.
pub(super) struct CellSet {
    width: usize,
    marks: Vec<bool>,
}

impl CellSet {
    pub(super) fn new(level: &Level, cells: impl IntoIterator<Item = Cell>) -> Self {
        let width = level.width();
        let marks = vec![false; width * level.height()];
        let mut set = Self { width, marks };
        cells.into_iter().for_each(|cell| _ = set.insert(cell));
        set
    }

    fn offset(&self, cell: Cell) -> Option<usize> {
        let column = usize::from(cell.column);
        let offset = usize::from(cell.row) * self.width + column;
        (column < self.width && offset < self.marks.len()).then_some(offset)
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.offset(cell).is_some_and(|at| self.marks[at])
    }

    /// Whether `cell` is new.
    fn insert(&mut self, cell: Cell) -> bool {
        let offset = self.offset(cell);
        offset.is_some_and(|at| !core::mem::replace(&mut self.marks[at], true))
    }
}

/// The cells that the player can walk to from `start`, nearest first.
fn walk(
    level: &Level,
    start: Cell,
    is_blocked: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = Cell> {
    let mut seen = CellSet::new(level, [start]);
    let mut queue = VecDeque::from([start]);
    core::iter::from_fn(move || {
        let cell = queue.pop_front()?;
        let around = Direction::ALL.map(|way| cell.step(way)).into_iter();
        let is_new = |&next: &Cell| !level.is_wall(next) && seen.insert(next) && !is_blocked(next);
        queue.extend(around.filter(is_new));
        Some(cell)
    })
}

pub(super) fn region(level: &Level, position: &Position) -> CellSet {
    let floor = walk(level, position.player(), |cell| position.has_box(cell));
    CellSet::new(level, floor)
}

/// A box, and the side of it on which the player stands.
pub(super) type Stance = (Cell, Direction);

/// One box on the floor that some fixed boxes leave.
pub(super) struct BareFloor<'a> {
    level: &'a Level,
    fixed: CellSet,
    /// The sides that the player can walk round to, as far as they have been needed.
    sides: BTreeMap<Stance, Vec<Direction>>,
}

impl<'a> BareFloor<'a> {
    pub(super) fn new(level: &'a Level, fixed: &[Cell]) -> Self {
        Self {
            level,
            fixed: CellSet::new(level, fixed.iter().copied()),
            sides: BTreeMap::new(),
        }
    }

    fn is_floor(&self, cell: Cell) -> bool {
        self.level.is_inside(cell) && !self.fixed.contains(cell)
    }

    /// The sides of a box on `cell` that a player on `player` can walk to.
    pub(super) fn sides_from(&self, cell: Cell, player: Cell) -> Vec<Direction> {
        let side = |at| Direction::ALL.into_iter().find(|&way| cell.step(way) == at);
        let open = Direction::ALL.map(|way| self.is_floor(cell.step(way)));
        let floor = walk(self.level, player, |at| {
            at == cell || self.fixed.contains(at)
        });
        let most = open.into_iter().filter(|&open| open).count();
        floor.filter_map(side).take(most).collect()
    }

    /// The cells that a box visits from `starts`, by pushes or else by pulls.
    pub(super) fn visits(&mut self, starts: Vec<Stance>, by_pulls: bool) -> CellSet {
        let mut visited = CellSet::new(self.level, []);
        let mut seen = Direction::ALL.map(|_| CellSet::new(self.level, []));
        let mut pending = starts;
        while let Some(stance @ (cell, side)) = pending.pop() {
            let is_possible = self.is_floor(cell) && self.is_floor(cell.step(side));
            if !is_possible || seen[side as usize].contains(cell) {
                continue;
            }
            visited.insert(cell);
            if !self.sides.contains_key(&stance) {
                let sides = self.sides_from(cell, cell.step(side));
                self.sides.insert(stance, sides);
            }
            for &side in &self.sides[&stance] {
                seen[side as usize].insert(cell);
                let way = if by_pulls { side } else { side.opposite() };
                pending.push((cell.step(way), side));
            }
        }
        visited
    }
}
