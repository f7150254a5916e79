//! The small board on which a rule is tried, as sets of cells that fit one number.

use alloc::vec::Vec;

use crate::level::Direction;

/// A set of cells of the yard, a bit each, row by row. The window lies in the middle.
pub(super) type Cells = u128;

/// The floor round the window: a ring for the boxes that leave it, and one to walk round those.
pub(super) const MARGIN: i32 = 2;
const LAST: i32 = super::SIDE as i32 + 2 * MARGIN - 1;
/// Each row ends in a spare bit, so that a step sideways cannot land in the next row.
const STRIDE: i32 = LAST + 2;
pub(super) const YARD: Cells = rectangle([0, 0, LAST, LAST]);

/// The first row and column of a rectangle, and the last.
type Bounds = [i32; 4];

pub(super) const fn cell(row: i32, column: i32) -> Cells {
    1 << (row * STRIDE + column)
}

/// As much of a rectangle as lies in the yard.
pub(super) const fn rectangle([top, left, bottom, right]: Bounds) -> Cells {
    if top > bottom || top > LAST {
        return 0;
    }
    let end = if right < LAST { right } else { LAST } + 1;
    (cell(top, end) - cell(top, left)) | rectangle([top + 1, left, bottom, right])
}

pub(super) fn bounds(cells: Cells) -> Bounds {
    let places = each(cells).map(|one| one.trailing_zeros() as i32);
    places.fold([LAST, LAST, 0, 0], |[top, left, bottom, right], place| {
        let (row, column) = (place / STRIDE, place % STRIDE);
        [
            top.min(row),
            left.min(column),
            bottom.max(row),
            right.max(column),
        ]
    })
}

pub(super) const fn step(cells: Cells, direction: Direction) -> Cells {
    match direction {
        Direction::Left => cells >> 1,
        Direction::Right => cells << 1,
        Direction::Up => cells >> STRIDE,
        Direction::Down => cells << STRIDE,
    }
}

/// `cells` and their neighbours in `free`.
const fn spread(cells: Cells, free: Cells) -> Cells {
    cells | (cells >> 1 | cells << 1 | cells >> STRIDE | cells << STRIDE) & free
}

/// Where a player on `cells` can walk.
pub(super) const fn reach(mut cells: Cells, free: Cells) -> Cells {
    while spread(cells, free) != cells {
        cells = spread(cells, free);
    }
    cells
}

pub(super) const fn first(cells: Cells) -> Cells {
    cells & cells.wrapping_neg()
}

/// The cells of a set, one at a time.
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = Cells> + Clone {
    core::iter::from_fn(move || {
        let one = first(cells);
        cells ^= one;
        (one != 0).then_some(one)
    })
}

/// A shortest walk over `free` from the cell `from` to one of `targets`, and the cell where it ends.
pub(super) fn walk(from: Cells, targets: Cells, free: Cells) -> Option<(Vec<Direction>, Cells)> {
    let mut rings = Vec::from([targets]);
    while let Some(&ring) = rings.last().filter(|&&ring| ring & from == 0) {
        rings.push(Some(spread(ring, free)).filter(|&wider| wider != ring)?);
    }
    let (mut directions, mut at) = (Vec::new(), from);
    for ring in rings.iter().rev().skip(1) {
        let way = Direction::ALL
            .into_iter()
            .find(|&way| step(at, way) & ring != 0)?;
        directions.push(way);
        at = step(at, way);
    }
    Some((directions, at))
}
