//! The five rules that end a proof, each as its definition reads.

use alloc::{collections::BTreeMap, vec::Vec};

use super::floor::{BareFloor, CellSet};
use crate::deadlock::Detector;
use crate::level::Direction::{self, Down, Left, Right, Up};
use crate::level::{Cell, Level, Position};

const AXES: [[Direction; 2]; 2] = [[Left, Right], [Up, Down]];

pub(super) struct Rules<'a> {
    level: &'a Level,
    /// The squares to which a lone box can be pulled from a goal.
    live: CellSet,
    /// For each set of frozen boxes met so far, the floor that it leaves.
    floors: BTreeMap<Vec<Cell>, BareFloor<'a>>,
}

impl<'a> Rules<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let stances = |goal| Direction::ALL.map(|side| (goal, side));
        let starts = level.goals().flat_map(stances).collect();
        Self {
            level,
            live: BareFloor::new(level, &[]).visits(starts, true),
            floors: BTreeMap::new(),
        }
    }

    pub(super) fn holds(&mut self, rule: Detector, position: &Position) -> bool {
        let level = self.level;
        let is_loose = |&cell: &Cell| !level.is_goal(cell);
        let mut loose = position.boxes().filter(is_loose);
        let is_walled = |cell: Cell, axis: &[Direction; 2]| {
            axis.iter().any(|&way| level.is_wall(cell.step(way)))
        };
        match rule {
            Detector::Corner => loose.any(|cell| AXES.iter().all(|axis| is_walled(cell, axis))),
            Detector::DeadSquare => loose.any(|cell| self.is_dead_square(cell)),
            Detector::Freeze => self.frozen(position).iter().any(is_loose),
            Detector::Diagonal => position
                .boxes()
                .flat_map(|cell| Direction::ALL.map(|way| cell.step(way)))
                .any(|gap| {
                    [Left, Right]
                        .iter()
                        .any(|&way| self.is_closed(position, gap, way))
                }),
            Detector::Matching => self.is_crowded(position),
            _ => false,
        }
    }

    fn is_dead_square(&self, cell: Cell) -> bool {
        !self.level.is_goal(cell) && !self.live.contains(cell)
    }

    /// The boxes of which none can be the first to move, except onto a dead square.
    fn frozen(&self, position: &Position) -> Vec<Cell> {
        let mut frozen: Vec<Cell> = position.boxes().collect();
        loop {
            let is_fixed =
                |cell: Cell| self.level.is_wall(cell) || frozen.binary_search(&cell).is_ok();
            let is_held = |&cell: &Cell| {
                AXES.iter().all(|axis| {
                    let ends = axis.map(|way| cell.step(way));
                    ends.into_iter().any(is_fixed)
                        || ends.into_iter().all(|end| self.is_dead_square(end))
                })
            };
            let held: Vec<Cell> = frozen.iter().copied().filter(is_held).collect();
            if held == frozen {
                return held;
            }
            frozen = held;
        }
    }

    /// Whether `first` is the top of a diagonal of enclosed gaps that runs down and `across`, is
    /// capped at both ends, and has a box off goal.
    fn is_closed(&self, position: &Position, first: Cell, across: Direction) -> bool {
        let level = self.level;
        let is_solid = |cell: Cell| level.is_wall(cell) || position.has_box(cell);
        let around = |cell: Cell| Direction::ALL.map(|way| cell.step(way));
        let is_gap = |&cell: &Cell| {
            !is_solid(cell)
                && !level.is_goal(cell)
                && cell != position.player()
                && around(cell).into_iter().all(is_solid)
        };
        // The next square of the diagonal, unless two walls end it.
        let next = |cell: Cell, [a, b]: [Direction; 2]| {
            let is_ended = level.is_wall(cell.step(a)) && level.is_wall(cell.step(b));
            (!is_ended).then(|| cell.step(a).step(b))
        };
        let diagonal = core::iter::successors(Some(first), |&gap| next(gap, [across, Down]));
        let gaps: Vec<Cell> = diagonal.take_while(is_gap).collect();
        let Some(&last) = gaps.last() else {
            return false;
        };
        let caps = [
            next(first, [across.opposite(), Up]),
            next(last, [across, Down]),
        ];
        let caps = caps.into_iter().flatten();
        let mut lining = gaps.into_iter().flat_map(around).chain(caps.clone());
        caps.clone().all(is_solid)
            && lining.any(|cell| position.has_box(cell) && !level.is_goal(cell))
    }

    /// Whether the boxes that are not frozen can reach fewer goals than there are of them, each
    /// alone on the board with the frozen ones.
    fn is_crowded(&mut self, position: &Position) -> bool {
        let level = self.level;
        let frozen = self.frozen(position);
        let crowd: Vec<Cell> = position.boxes().filter(|at| !frozen.contains(at)).collect();
        let floor = self.floors.entry(frozen);
        let floor = floor.or_insert_with_key(|frozen| BareFloor::new(level, frozen));
        let mut starts = Vec::new();
        for &cell in &crowd {
            let sides = floor.sides_from(cell, position.player());
            starts.extend(sides.into_iter().map(|side| (cell, side)));
        }
        let visited = floor.visits(starts, false);
        let is_reached = |&goal: &Cell| visited.contains(goal) || crowd.contains(&goal);
        level.goals().filter(is_reached).count() < crowd.len()
    }
}
