//! Names the parts of a board in sentences, by their coordinates.

use alloc::{format, string::String, string::ToString, vec::Vec};
use core::fmt;

use crate::geometry::{Board, Layout, Reach, Square};
use crate::level::{Cell, Direction};

/// The most cells that a sentence names in a row. The board shows the others.
const MOST_NAMES: usize = 8;
/// The most squares of an area that are named one by one.
const SMALL_AREA: usize = 3;

/// "C4", "C4 and D4" or "C4, D4 and E5".
pub(super) fn list(cells: &[Cell]) -> String {
    let mut names: Vec<String> = cells.iter().take(MOST_NAMES).map(Cell::to_string).collect();
    if cells.len() > MOST_NAMES {
        names[MOST_NAMES - 1] = format!("{} more", cells.len() - MOST_NAMES + 1);
    }
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// "box at C4" or "boxes at C4 and D4".
pub(super) fn boxes_at(cells: &[Cell]) -> String {
    format!("{} at {}", one_or_more(cells, "box", "boxes"), list(cells))
}

/// "goal at C4" or "goals at C4 and D4".
pub(super) fn goals_at(cells: &[Cell]) -> String {
    format!("{} at {}", one_or_more(cells, "goal", "goals"), list(cells))
}

pub(super) fn one_or_more(cells: &[Cell], one: &'static str, more: &'static str) -> &'static str {
    if cells.len() == 1 { one } else { more }
}

/// The cells of `squares`, in reading order.
pub(super) fn cells(board: &Board, squares: &[Square]) -> Vec<Cell> {
    let mut cells: Vec<Cell> = squares.iter().map(|&square| board.cell(square)).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Boxes that keep the player from some floor. It displays as a sentence without its full stop.
pub(super) struct Fence {
    boxes: Vec<Cell>,
    area: Vec<Cell>,
    /// The boxes that have the player's floor on one side and the area on another.
    pub(super) doors: Vec<Cell>,
    /// Whether the player has less floor than the area is.
    is_cage: bool,
}

impl Fence {
    pub(super) fn new(board: &Board, boxes: &[Square], area: &[Square], player: Square) -> Self {
        let (mut layout, mut reach) = (Layout::new(board), Reach::new(board));
        let is_box = board.marks(boxes);
        layout.load(board, board.squares().filter(|&square| is_box[square]));
        reach.flood(board, &layout, player);
        let is_area = board.marks(area);
        let mut doors = boxes.to_vec();
        doors.retain(|&square| {
            let around = board.neighbours(square);
            around.iter().any(|&next| reach.contains(next))
                && around.iter().any(|&next| is_area[next])
        });
        Self {
            boxes: cells(board, boxes),
            area: cells(board, area),
            doors: cells(board, &doors),
            is_cage: 2 * reach.squares().len() < area.len(),
        }
    }
}

impl fmt::Display for Fence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            boxes, area, doors, ..
        } = self;
        let is_near_door = |cell: &&Cell| {
            Direction::ALL
                .iter()
                .any(|&way| doors.contains(&cell.step(way)))
        };
        let place = match area.iter().find(is_near_door).or(area.first()) {
            _ if self.is_cage => "the rest of the board".into(),
            Some(cell) if area.len() > SMALL_AREA => format!("the area around {cell}"),
            _ => list(area),
        };
        write!(f, "The {} ", boxes_at(boxes))?;
        if doors == boxes {
            let verb = one_or_more(boxes, "blocks the door", "block the doors");
            return write!(f, "{verb} to {place}");
        }
        let verb = one_or_more(boxes, "shuts", "shut");
        write!(f, "{verb} the player out of {place}")?;
        match doors.len() {
            0 => Ok(()),
            1 => write!(f, ", and the only door is at {}", list(doors)),
            _ => write!(f, ", and the doors are at {}", list(doors)),
        }
    }
}
