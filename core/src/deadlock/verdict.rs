//! A proof of death, as people are shown it.

use alloc::{format, string::String, vec, vec::Vec};

use super::phrases::{Fence, boxes_at, cells, goals_at, list, one_or_more};
use super::witness::{Reason, Witness};
use super::{Detector, DetectorSet};
use crate::geometry::{Board, FAR, LoneBox, Motion, Square};
use crate::level::{Cell, Direction, Level, Position};

/// Why a position cannot be solved. Each list is in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Verdict {
    /// The first detector to prove it, or [`Detector::Search`].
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
    pub(super) fn new(
        level: &Level,
        board: &Board,
        kind: Detector,
        mut witness: Witness,
        player: Square,
    ) -> Self {
        if witness.reason == Reason::DeadSquare {
            let mut lone_box = LoneBox::new(board);
            lone_box.spread(board, Motion::Push, &witness.boxes);
            witness.area = board
                .squares()
                .filter(|&square| (1..FAR).contains(&lone_box.distance(square)))
                .collect();
        }
        let (boxes, area) = (cells(board, &witness.boxes), cells(board, &witness.area));
        let walls = match witness.reason {
            Reason::Crowded(_) => Vec::new(),
            Reason::SealedGoal => walls_beside(level, &area),
            _ => walls_beside(level, &[&boxes[..], &area].concat()),
        };
        Self {
            kind,
            why: sentence(&witness, board, player),
            goals: cells(board, &witness.goals),
            boxes,
            walls,
            area,
        }
    }

    /// The verdict of a complete search that has no more to say: all the boxes are guilty.
    pub(crate) fn by_search(position: &Position) -> Self {
        Self {
            kind: Detector::Search,
            boxes: position.boxes().collect(),
            walls: Vec::new(),
            area: Vec::new(),
            goals: Vec::new(),
            why: "The boxes cannot all be brought to goals: a search of everything that can follow found no way.".into(),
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
            why: format!(
                "Walls shut the player off from the box at {cell}, so it can never be pushed to a goal."
            ),
        })
    }
}

fn walls_beside(level: &Level, cells: &[Cell]) -> Vec<Cell> {
    let beside = cells
        .iter()
        .flat_map(|cell| Direction::ALL.map(|way| cell.step(way)));
    let is_drawn = |cell: Cell| {
        usize::from(cell.row) < level.height() && usize::from(cell.column) < level.width()
    };
    let mut walls: Vec<Cell> = beside
        .filter(|&cell| is_drawn(cell) && level.is_wall(cell))
        .collect();
    walls.sort_unstable();
    walls.dedup();
    walls
}

fn sentence(witness: &Witness, board: &Board, player: Square) -> String {
    let guilty = cells(board, &witness.boxes);
    let (boxes, area) = (boxes_at(&guilty), list(&cells(board, &witness.area)));
    let fence = || Fence::new(board, &witness.boxes, &witness.area, player);
    match (witness.reason, guilty.len()) {
        (Reason::Corner, _) => format!(
            "The {boxes} is in a corner that is not a goal, and a box in a corner can never be pushed again."
        ),
        (Reason::DeadSquare, _) => format!(
            "Wherever the {boxes} is pushed, it can never reach a goal, even with no other box in the way."
        ),
        (Reason::Freeze, 1) => format!(
            "The {boxes} is not on a goal, and every push is either blocked or leaves it where no goal can be reached."
        ),
        (Reason::Freeze, _) => format!(
            "The {boxes} hold each other in place, so none can be the first to move safely, and {}.",
            off_goal(witness, board)
        ),
        (Reason::Diagonal, _) if witness.area.len() == 1 => format!(
            "The gap at {area} is closed on every side. The {boxes} can only be pushed into it, and a box there is stuck for good."
        ),
        (Reason::Diagonal, _) => format!(
            "The gaps at {area} form a diagonal that is closed on every side. The {boxes} can only be pushed into a gap, and a box there is stuck for good."
        ),
        (Reason::Crowded(crowd), _) => crowded(witness, crowd, board),
        (Reason::Corral, _) => format!(
            "{}. Every way of pushing through leaves a box that can never reach a goal.",
            fence()
        ),
        (Reason::SealedGoal, _) => sealed(&cells(board, &witness.goals), &fence().doors),
        (Reason::LocalPattern, _) => format!(
            "The {boxes} form a known dead pattern: however they are pushed, they cannot all be freed, and there is no goal where they get stuck."
        ),
        (Reason::DeadSet, 1) => format!(
            "The player cannot get to a side of the {boxes} from which it could be pushed to a goal."
        ),
        (Reason::DeadSet, _) => format!(
            "The {boxes} get in each other's way: even with all the other boxes gone, they could not all be pushed onto goals."
        ),
    }
}

/// Says which of several boxes are not on goals.
fn off_goal(witness: &Witness, board: &Board) -> String {
    let mut loose = witness.boxes.clone();
    loose.retain(|&square| !board.is_goal(square));
    match (loose.len(), witness.boxes.len()) {
        (2, 2) => "neither is on a goal".into(),
        (1, _) => format!("the one at {} is not on a goal", board.cell(loose[0])),
        (off, all) if off == all => "none of them is on a goal".into(),
        _ => format!("those at {} are not on goals", list(&cells(board, &loose))),
    }
}

fn sealed(goals: &[Cell], doors: &[Cell]) -> String {
    let behind = match doors {
        [] => String::new(),
        _ => format!(
            ", behind the {} at {}",
            one_or_more(doors, "door", "doors"),
            list(doors)
        ),
    };
    format!(
        "The player is shut off from the empty {}{behind}. Every way of pushing through either ruins a box or leaves a goal there empty.",
        goals_at(goals)
    )
}

/// The sentence for `crowd` boxes with one goal too few, which frozen boxes on goals may hem in.
fn crowded(witness: &Witness, crowd: usize, board: &Board) -> String {
    let (crowd, frozen) = witness.boxes.split_at(crowd);
    let (frozen, boxes) = (cells(board, frozen), boxes_at(&cells(board, crowd)));
    let goals = goals_at(&cells(board, &witness.goals));
    let cause = match frozen[..] {
        [cell] => format!("A box is stuck on its goal at {cell} and blocks the way like a wall"),
        _ => format!(
            "{} boxes are stuck on their goals at {} and block the way like walls",
            frozen.len(),
            list(&frozen)
        ),
    };
    match (crowd.len(), frozen.len()) {
        (1, 0) => format!(
            "The player cannot get to a side of the {boxes} from which it could be pushed to a goal."
        ),
        (1, _) => format!("{cause}, so the {boxes} can no longer reach any goal."),
        (_, 0) => {
            format!("The {boxes} can reach only the {goals} between them, and each needs its own.")
        }
        _ => format!(
            "{cause}, so the {boxes} can reach only the {goals} between them, and each needs its own."
        ),
    }
}

#[cfg(test)]
mod tests {
    use crate::deadlock::Judge;
    use crate::testing::level;

    #[test]
    fn sentences_name_the_boxes_and_the_doors() {
        let cases = [
            (
                "freeze",
                "#######|# $*. #|#  @  #|#######",
                "The boxes at C2 and D2 hold each other in place, so none can be the first to move safely, and the one at C2 is not on a goal.",
            ),
            (
                "matching",
                "########|# $ $ .#|#@  .  #|########",
                "The boxes at C2 and E2 can reach only the goal at G2 between them",
            ),
            (
                "matching",
                "########|#  ## .#|#  **  #|# $ ####|#@  #|#####",
                "at D3 and E3 and block the way like walls, so the box at C4 can",
            ),
            (
                "corral",
                "#######|# .@. #|##$#$##|#     #|#######",
                "The boxes at C3 and E3 block the doors to the area around C4.",
            ),
        ];
        for (kind, rows, words) in cases {
            let level = level(rows);
            let verdict = Judge::new(&level, kind.parse().unwrap(), None).verdict(level.start());
            let why = verdict.unwrap().why;
            assert!(why.contains(words), "{why}");
        }
    }
}
