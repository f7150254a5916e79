//! A wide board turned a quarter clockwise, for a screen that is held upright.
//!
//! Only the drawing turns. Its owner gives and hears cells and directions as the level has them.

use sokoscope_core::level::{Cell, Direction};

use super::{BoardProps, Mark, Stroke};
use crate::browser::shows;

/// A narrower board has large enough squares as it is.
const LEAST_COLUMNS: usize = 14;

/// Whether a board of this size is worth turning: it is a quarter wider than high.
pub const fn is_wide(width: usize, height: usize) -> bool {
    width >= LEAST_COLUMNS && 4 * width >= 5 * height
}

const fn clockwise(direction: Direction) -> Direction {
    match direction {
        Direction::Left => Direction::Up,
        Direction::Up => Direction::Right,
        Direction::Right => Direction::Down,
        Direction::Down => Direction::Left,
    }
}

/// The direction in the level that `direction` on a turned board stands for.
fn back(direction: Direction) -> Direction {
    clockwise(direction).opposite()
}

/// The direction in the level that `direction` on the screen stands for.
pub fn in_level(direction: Direction) -> Direction {
    match shows(".board.turned") {
        true => back(direction),
        false => direction,
    }
}

/// The level's cell that is drawn at `cell`, if it has `height` rows.
pub fn cell_back(cell: Cell, height: usize) -> Cell {
    Cell::new(height as u8 - 1 - cell.column, cell.row)
}

fn cell_turned(cell: Cell, height: usize) -> Cell {
    Cell::new(cell.column, (height as u8 - 1).wrapping_sub(cell.row))
}

fn xsb_turned(xsb: &str, width: usize) -> String {
    let row = |column| {
        let symbols = xsb.rsplit('\n').map(|row| row.chars().nth(column));
        symbols.map(|symbol| symbol.unwrap_or(' ')).collect()
    };
    (0..width).map(row).collect::<Vec<String>>().join("\n")
}

/// `props` for the turned drawing of a board of this size.
pub fn turned(props: &BoardProps, width: usize, height: usize) -> BoardProps {
    let (there, here) = (
        move |cell| cell_turned(cell, height),
        move |cell| cell_back(cell, height),
    );
    let mut props = props.clone();
    props.xsb = xsb_turned(&props.xsb, width).into();
    for mark in &mut props.marks {
        for cell in mark.cells_mut() {
            *cell = there(*cell);
        }
        if let Mark::Arrow(_, direction, ..) | Mark::Cost(_, direction, _) = mark {
            *direction = clockwise(*direction);
        }
    }
    props.on_move = props.on_move.map(|it| it.reform(back));
    props.on_pick = props.on_pick.map(|it| it.reform(here));
    props.on_drag = (props.on_drag).map(|it| it.reform(move |(from, to)| (here(from), here(to))));
    props.on_paint = props.on_paint.map(|it| {
        it.reform(move |stroke: Stroke| Stroke {
            cell: here(stroke.cell),
            ..stroke
        })
    });
    props
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cells_and_directions_turn_together() {
        assert_eq!(xsb_turned("#@$\n.", 3), ".#\n @\n $");
        let cell = Cell::new(1, 2);
        assert_eq!(cell_turned(Cell::new(0, 1), 2), Cell::new(1, 1));
        for way in Direction::ALL {
            let drawn = cell_turned(cell, 4).step(clockwise(way));
            assert_eq!(cell_back(drawn, 4), cell.step(way));
            assert_eq!(back(clockwise(way)), way);
        }
    }
}
