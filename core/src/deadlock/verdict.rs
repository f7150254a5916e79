//! A proof of death, as people are shown it.

use alloc::{format, string::String, vec, vec::Vec};

use super::witness::{Reason, Witness};
use super::{Detector, DetectorSet};
use crate::geometry::{Board, FAR, Motion, Square, Trips};
use crate::level::{Cell, Direction, Level};

/// Why a position cannot be solved. Each list is in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Verdict {
    /// The first detector to prove it.
    pub kind: Detector,
    /// The guilty boxes: the position stays dead if all the others are taken away.
    pub boxes: Vec<Cell>,
    /// The walls that hold them.
    pub walls: Vec<Cell>,
    /// The floor involved: what the player is shut out of, or what the boxes are confined to.
    pub area: Vec<Cell>,
    /// The goals involved: too few for the boxes, or never to be filled.
    pub goals: Vec<Cell>,
    /// A sentence for a beginner.
    pub why: String,
}

impl Verdict {
    pub(super) fn new(level: &Level, board: &Board, kind: Detector, mut witness: Witness) -> Self {
        if witness.reason == Reason::DeadSquare {
            let mut trips = Trips::new(board);
            trips.spread(board, Motion::Push, &witness.boxes);
            witness.area = board
                .squares()
                .filter(|&square| (1..FAR).contains(&trips.distance(square)))
                .collect();
        }
        let cells = |squares: &[Square]| sorted(squares.iter().map(|&square| board.cell(square)));
        let (boxes, area) = (cells(&witness.boxes), cells(&witness.area));
        let walls = match witness.reason {
            Reason::Crowded(_) => Vec::new(),
            Reason::SealedGoal => walls_beside(level, &area),
            _ => walls_beside(level, &[&boxes[..], &area].concat()),
        };
        Self {
            kind,
            why: sentence(&witness, board),
            goals: cells(&witness.goals),
            boxes,
            walls,
            area,
        }
    }

    /// The verdict on a box that the player could not reach even on an empty board.
    pub(super) fn walled_off(level: &Level, cell: Cell, enabled: DetectorSet) -> Option<Self> {
        let [left, right, up, down] = Direction::ALL.map(|way| level.is_wall(cell.step(way)));
        let proves = |kind: &Detector| match kind {
            Detector::Corner => (left || right) && (up || down),
            Detector::DeadSquare | Detector::Matching => true,
            _ => false,
        };
        Some(Self {
            kind: enabled
                .iter()
                .find(proves)
                .filter(|_| !level.is_goal(cell))?,
            boxes: vec![cell],
            walls: walls_beside(level, &[cell]),
            area: Vec::new(),
            goals: Vec::new(),
            why: "Walls shut the player off from this box, so it can never be pushed to a goal."
                .into(),
        })
    }
}

fn sorted(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

fn walls_beside(level: &Level, cells: &[Cell]) -> Vec<Cell> {
    let beside = cells
        .iter()
        .flat_map(|cell| Direction::ALL.map(|way| cell.step(way)));
    let is_drawn = |cell: Cell| {
        usize::from(cell.row) < level.height() && usize::from(cell.column) < level.width()
    };
    sorted(beside.filter(|&cell| is_drawn(cell) && level.is_wall(cell)))
}

fn sentence(witness: &Witness, board: &Board) -> String {
    let count = witness.boxes.len();
    let loose = witness
        .boxes
        .iter()
        .filter(|&&square| !board.is_goal(square))
        .count();
    let off_goal = match loose {
        _ if loose == count && count == 2 => "neither is on a goal".into(),
        _ if loose == count => "none of them is on a goal".into(),
        1 => "one of them is not on a goal".into(),
        _ => format!("{loose} of them are not on goals"),
    };
    match (witness.reason, count) {
        (Reason::Corner, _) => "This box is in a corner that is not a goal, and a box in a corner can never be pushed again.".into(),
        (Reason::DeadSquare, _) => "Wherever this box is pushed from here, it can never reach a goal, even with no other box in the way.".into(),
        (Reason::Freeze, 1) => "This box is not on a goal, and every push is either blocked or leaves it where no goal can be reached.".into(),
        (Reason::Freeze, _) => format!("These {count} boxes hold each other in place, so none can be the first to move safely, and {off_goal}."),
        (Reason::Diagonal, _) if witness.area.len() == 1 => "This gap is closed on every side: a box beside it can only be pushed into the gap, where it is stuck for good.".into(),
        (Reason::Diagonal, _) => "The gaps along this diagonal are closed on every side: a box beside them can only be pushed into a gap, where it is stuck for good.".into(),
        (Reason::Crowded(crowd), _) => crowded(crowd, count.saturating_sub(crowd)),
        (Reason::Corral, 1) => "This box shuts the player out of the area behind it, and no way of pushing it from outside leads to a goal.".into(),
        (Reason::Corral, _) => format!("These {count} boxes shut the player out of an area, and every way of pushing in leaves a box that can never reach a goal."),
        (Reason::SealedGoal, _) => "The player is shut out of an area with an empty goal, and every way of pushing in either ruins a box or leaves a goal there empty.".into(),
        (Reason::LocalPattern, _) => format!("These {count} boxes form a known dead pattern: however they are pushed, they cannot all be freed, and there is no goal where they get stuck."),
        (Reason::DeadSet, 1) => "The player cannot get to the side of this box from which it could be pushed to a goal.".into(),
        (Reason::DeadSet, _) => format!("These {count} boxes get in each other's way: even with all the other boxes gone, they could not all be pushed onto goals."),
    }
}

/// The sentence for `crowd` boxes with one goal too few, behind `frozen` boxes on goals.
fn crowded(crowd: usize, frozen: usize) -> String {
    let cause = match frozen {
        0 => String::new(),
        1 => "A box is stuck on its goal and blocks the way like a wall, so ".into(),
        _ => format!("{frozen} boxes are stuck on their goals and block the way like walls, so "),
    };
    match (crowd, frozen) {
        (1, 0) => {
            "The player cannot get to a side of this box from which it could be pushed to a goal."
                .into()
        }
        (1, _) => format!("{cause}another box can no longer reach any goal."),
        (2, 0) => {
            "These 2 boxes can reach only 1 goal between them, and each needs its own.".into()
        }
        (2, _) => format!("{cause}2 other boxes can reach only 1 goal between them."),
        (_, 0) => format!(
            "These {crowd} boxes can reach only {} goals between them, and each needs its own.",
            crowd - 1
        ),
        _ => format!(
            "{cause}{crowd} other boxes can reach only {} goals between them.",
            crowd - 1
        ),
    }
}
