//! Names the parts of a board in sentences, by their coordinates.

use alloc::{format, string::String, string::ToString, vec::Vec};
use core::fmt;

use crate::geometry::{Board, Layout, Reach, Square, SquareMap};
use crate::level::Cell;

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

/// The boxes that keep the player from some floor, and no others. It displays as a sentence without
/// its full stop.
pub(super) struct Fence {
    boxes: Vec<Cell>,
    /// The floor, as the sentence names it.
    place: String,
    /// Whether each box has the player's floor on one side and the area on another.
    are_doors: bool,
    /// The boxes of which that is true.
    pub(super) doors: Vec<Cell>,
}

impl Fence {
    /// `area` is floor that `boxes` shut the player off from.
    pub(super) fn new(board: &Board, boxes: &[Square], area: &[Square], player: Square) -> Self {
        let (mut layout, mut reach) = (Layout::new(board), Reach::new(board));
        let is_box = board.marks(boxes);
        layout.load(board, board.squares().filter(|&square| is_box[square]));
        reach.flood(board, &layout, player);
        let is_cage = 2 * reach.squares().len() < area.len();
        let touches = |square, marks: &SquareMap<bool>| {
            board.neighbours(square).iter().any(|&next| marks[next])
        };
        let (is_region, is_area) = (board.marks(reach.squares()), board.marks(area));
        let mut front = layout.boxes().to_vec();
        front.retain(|&square| touches(square, &is_region));
        let mut doors = front.clone();
        doors.retain(|&square| touches(square, &is_area));

        let is_door = board.marks(&doors);
        let by_door = area.iter().filter(|&&square| touches(square, &is_door));
        let (place, named) = match by_door.min().or(area.iter().min()) {
            _ if is_cage => ("the rest of the board".into(), area),
            Some(square) if area.len() > SMALL_AREA => (
                format!("the area around {}", board.cell(*square)),
                core::slice::from_ref(square),
            ),
            _ => (list(&cells(board, area)), area),
        };
        // Of the boxes that the player can touch, those count that can be touched from behind too.
        layout.load(board, front.iter().copied());
        let mut is_behind = board.map(false);
        for &square in named {
            if !is_behind[square] && layout.is_free(square) {
                reach.flood(board, &layout, square);
                reach.squares().iter().for_each(|&at| is_behind[at] = true);
            }
        }
        front.retain(|&square| touches(square, &is_behind));
        Self {
            are_doors: front.iter().all(|&square| is_door[square]),
            boxes: cells(board, &front),
            doors: cells(board, &doors),
            place,
        }
    }
}

impl fmt::Display for Fence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { boxes, place, .. } = self;
        let verb = match self.are_doors {
            true => one_or_more(boxes, "blocks the door to", "block the doors to"),
            false => one_or_more(boxes, "shuts the player out of", "shut the player out of"),
        };
        write!(f, "The {} {verb} {place}", boxes_at(boxes))
    }
}
