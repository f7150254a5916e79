//! Levels that differ from another in a few cells.

use alloc::{string::String, vec::Vec};

use crate::level::{Cell, Level, Position, Tile};

/// `level` with some other tiles, started from `start`, if that is a level.
pub(super) fn redrawn(level: &Level, tiles: &[(Cell, Tile)], start: &Position) -> Option<Level> {
    let width = level.width();
    let offset = |cell: Cell| usize::from(cell.row) * width + usize::from(cell.column);
    let symbol = |tile| match tile {
        Tile::Wall => b'#',
        Tile::Floor => b' ',
        Tile::Goal => b'.',
    };
    let mut squares: Vec<u8> = level.cells().map(|it| symbol(level.tile(it))).collect();
    for &(cell, tile) in tiles {
        squares[offset(cell)] = symbol(tile);
    }
    let boxes = start.boxes().map(|cell| (cell, b"$*"));
    for (cell, &[on_floor, on_goal]) in boxes.chain([(start.player(), b"@+")]) {
        squares[offset(cell)] = match squares[offset(cell)] {
            b' ' => on_floor,
            b'.' => on_goal,
            _ => return None,
        };
    }
    let text = String::from_utf8(squares).ok()?;
    Level::from_rows((0..level.height()).map(|row| &text[row * width..][..width])).ok()
}

/// `level` with walls on `cells`, and without any box that stood there.
pub(super) fn walled(level: &Level, cells: &[Cell]) -> Option<Level> {
    let walls: Vec<_> = cells.iter().map(|&cell| (cell, Tile::Wall)).collect();
    let boxes = level.start().boxes().filter(|cell| !cells.contains(cell));
    redrawn(level, &walls, &Position::new(level.start().player(), boxes))
}
