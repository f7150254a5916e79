//! Sokoban in a window of 4 by 4 cells, surrounded by open floor. A box that leaves is gone.

use crate::level::Direction;

/// The rows, and the columns, of the window.
pub(super) const SIDE: u32 = 4;

/// A set of the window's cells: bit `4 * row + column`.
pub(super) type Cells = u16;

/// How many sets of cells there are.
pub(super) const SETS: usize = 1 << Cells::BITS;

/// A set of places for the player: [`Cells`], and [`OUTSIDE`].
pub(super) type Places = u32;

/// The floor around the window.
pub(super) const OUTSIDE: Places = 1 << 16;

/// The cells along each side, in the order of [`Direction::ALL`].
const EDGES: [Cells; 4] = [0x1111, 0x8888, 0x000F, 0xF000];
const BORDER: Cells = 0xF99F;

/// Moves every cell one step. Those that leave the window are lost.
#[inline(always)]
pub(super) const fn shift(cells: Cells, direction: Direction) -> Cells {
    match direction {
        Direction::Left => (cells & !EDGES[0]) >> 1,
        Direction::Right => (cells & !EDGES[1]) << 1,
        Direction::Up => cells >> SIDE,
        Direction::Down => cells << SIDE,
    }
}

/// The cells from which a step in `direction` leaves the window.
#[inline(always)]
pub(super) const fn edge(direction: Direction) -> Cells {
    EDGES[direction.index()]
}

/// Each cell of the set, as a set of its own.
#[inline(always)]
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    core::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// Where the player can walk over `free` cells from `start`, which is a cell, or none for outside.
#[inline]
pub(super) fn flood(start: Cells, free: Cells) -> Places {
    let (mut region, mut is_outside) = (start, start == 0);
    loop {
        is_outside |= region & BORDER != 0;
        let seeds = if is_outside {
            region | BORDER & free
        } else {
            region
        };
        let sideways = (seeds & !EDGES[0]) >> 1 | (seeds & !EDGES[1]) << 1;
        let grown = (seeds | sideways | seeds >> SIDE | seeds << SIDE) & free;
        if grown == region {
            return Places::from(region) | if is_outside { OUTSIDE } else { 0 };
        }
        region = grown;
    }
}

/// The set under each of the window's eight rotations and reflections, itself first.
pub(super) fn images(cells: Cells) -> [Cells; 8] {
    // Each exchanges the bits of `mask` with those `distance` above them.
    let swap = |cells: Cells, mask: Cells, distance: u32| {
        let differing = (cells ^ cells >> distance) & mask;
        cells ^ differing ^ differing << distance
    };
    let mirror = |cells| swap(swap(cells, 0x5555, 1), 0x3333, 2);
    let transpose = |cells| swap(swap(cells, 0x0A0A, 3), 0x00CC, 6);
    let mut images = [cells; 8];
    for index in 1..8 {
        let last = images[index - 1];
        images[index] = if index % 2 == 0 {
            transpose(last)
        } else {
            mirror(last)
        };
    }
    images
}
