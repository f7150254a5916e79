//! The turns and reflections that leave a level the same, or nearly so.

use alloc::vec::Vec;

use super::{Board, MacroMove, Square, SquareMap};
use crate::level::{Cell, Direction};

/// A symmetry may miss one in this many of the squares, of the starts and of the goals, since
/// designers often break a pattern in one place.
const FLAW_PARTS: usize = 5;
/// In rows and columns, in the order of [`Direction::ALL`].
const STEPS: [[i32; 2]; 4] = [[0, -1], [0, 1], [-1, 0], [1, 0]];

/// Where a turn or reflection takes each square. It may have flaws, so it proves nothing.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    /// The wall, for a square without a counterpart.
    images: SquareMap<Square>,
    directions: [Direction; 4],
}

impl Symmetry {
    /// Those of the floor, the starts and the goals together, other than the identity.
    pub(crate) fn all(board: &Board) -> Vec<Self> {
        let floor: Vec<Square> = board.squares().collect();
        let (centre, sets) = (
            doubled_centre(board),
            [&floor, board.starts(), board.goals()],
        );
        (1..8)
            .map(|orientation| Self::around(board, centre, orientation))
            .filter(|symmetry| sets.iter().all(|set| symmetry.keeps(board, set)))
            .collect()
    }

    fn around(board: &Board, centre: [i32; 2], orientation: u8) -> Self {
        let image = |square: Square| {
            let own = coordinates(board.cell(square));
            let offset = orient(orientation, [0, 1].map(|axis| 2 * own[axis] - centre[axis]));
            let [row, column] = [0, 1].map(|axis| {
                let doubled = offset[axis] + centre[axis];
                u8::try_from(doubled / 2).ok().filter(|_| doubled % 2 == 0)
            });
            let (row, column) = row.zip(column).filter(|_| !square.is_wall())?;
            Some(board.square(Cell { row, column }))
        };
        let direction = |step| STEPS.iter().position(|&to| to == orient(orientation, step));
        Self {
            images: board.map_with(|square| image(square).unwrap_or(Square::WALL)),
            directions: STEPS.map(|step| Direction::from_index(direction(step).unwrap_or(0))),
        }
    }

    fn keeps(&self, board: &Board, squares: &[Square]) -> bool {
        let marks = board.marks(squares);
        let flaws = squares.iter().filter(|&&at| !marks[self.images[at]]);
        flaws.count() * FLAW_PARTS <= squares.len()
    }

    pub(crate) fn square(&self, square: Square) -> Square {
        self.images[square]
    }

    pub(crate) fn macro_move(&self, step: MacroMove) -> MacroMove {
        MacroMove {
            from: self.images[step.from],
            to: self.images[step.to],
            side: self.directions[step.side.index()],
        }
    }

    /// How often it must be applied to give the identity: 4 for a quarter turn, and otherwise 2.
    pub(crate) fn order(&self) -> usize {
        let twice = self.directions[self.directions[0].index()];
        if twice.index() == 0 { 2 } else { 4 }
    }
}

/// The bits of `orientation` flip the rows, flip the columns, and then swap the two.
fn orient(orientation: u8, [row, column]: [i32; 2]) -> [i32; 2] {
    let row = if orientation & 1 == 0 { row } else { -row };
    let column = if orientation & 2 == 0 {
        column
    } else {
        -column
    };
    if orientation & 4 == 0 {
        [row, column]
    } else {
        [column, row]
    }
}

fn coordinates(cell: Cell) -> [i32; 2] {
    [cell.row.into(), cell.column.into()]
}

/// Twice the mean row and column of the floor, rounded, since an axis may run between squares.
fn doubled_centre(board: &Board) -> [i32; 2] {
    let count = board.squares().count() as i32;
    [0, 1].map(|axis| {
        let places = board.squares().map(|at| coordinates(board.cell(at))[axis]);
        (4 * places.sum::<i32>() + count) / (2 * count)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::level;

    const PINWHEEL: &str = "#######|#  .  #|# $ $ #|#. @ .#|# $ $ #|#  .  #|#######";

    fn orders(rows: &str) -> Vec<usize> {
        let symmetries = Symmetry::all(&Board::as_drawn(&level(rows)));
        symmetries.iter().map(Symmetry::order).collect()
    }

    #[test]
    fn finds_the_turns_and_reflections_of_a_level() {
        assert_eq!(orders(PINWHEEL), [2, 2, 2, 2, 4, 4, 2]);
        assert_eq!(orders("########|#.$  $.#|##  @ ##|########"), [2]);
        assert_eq!(orders("########|#.$ $ .#|##  @ ##|########"), [0; 0]);
        let with_a_nook = "########|#.$  $.#|#   @  #|#      #|## #####|########";
        assert_eq!(orders(with_a_nook), [2]);
    }

    #[test]
    fn the_player_ends_on_the_image_of_the_same_square() {
        let board = Board::as_drawn(&level(PINWHEEL));
        let (from, to) = (board.player(), board.starts()[0]);
        for symmetry in Symmetry::all(&board) {
            for side in Direction::ALL {
                let step = MacroMove { from, to, side };
                let image = symmetry.macro_move(step);
                assert_eq!(image.player(&board), symmetry.square(step.player(&board)));
            }
        }
    }
}
