//! Sets of cells on a sheet of 16 × 16, and what makes one look drawn by hand.

use crate::kit::bitboard::Bitboard;
use crate::kit::dice::Dice;
use crate::level::Cell;

pub(super) const SIDE: usize = 16;

/// Floor keeps off the sheet's edge, so no shift wraps round.
pub(super) type Shape = Bitboard<4>;

pub(super) fn bit(cell: Cell) -> usize {
    usize::from(cell.row) * SIDE + usize::from(cell.column)
}

pub(super) fn cell(bit: usize) -> Cell {
    Cell::new((bit / SIDE) as u8, (bit % SIDE) as u8)
}

pub(super) fn of(bits: impl IntoIterator<Item = usize>) -> Shape {
    (bits.into_iter()).fold(Shape::EMPTY, |shape, bit| shape | Shape::only(bit))
}

/// As much as fits on the sheet of a rectangle that has its top left at `corner`.
pub(super) fn rectangle(corner: usize, width: usize, height: usize) -> Shape {
    let (top, left) = (corner / SIDE, corner % SIDE);
    let row = |row| (left..SIDE.min(left + width)).map(move |column| row * SIDE + column);
    of((top..SIDE.min(top + height)).flat_map(row))
}

pub(super) fn any(shape: Shape, dice: &mut Dice) -> Option<usize> {
    shape.bits().nth(dice.below(shape.len() as usize))
}

/// The shape moved a step in each of the four directions, opposite ones together.
pub(super) fn steps(shape: Shape) -> [Shape; 4] {
    let row = SIDE as u32;
    [
        shape.lowered(1),
        shape.raised(1),
        shape.lowered(row),
        shape.raised(row),
    ]
}

pub(super) fn beside(shape: Shape) -> Shape {
    steps(shape)
        .into_iter()
        .fold(Shape::EMPTY, |all, it| all | it)
}

/// The shape with every cell that touches it, if only at a corner.
pub(super) fn grown(shape: Shape) -> Shape {
    let wide = shape | shape.lowered(1) | shape.raised(1);
    wide | wide.lowered(SIDE as u32) | wide.raised(SIDE as u32)
}

/// The part of `shape` that hangs together with `part`.
pub(super) fn joined(shape: Shape, mut part: Shape) -> Shape {
    loop {
        let next = (part | beside(part)) & shape;
        if next == part {
            return part;
        }
        part = next;
    }
}

/// The cells with at most one neighbour in the shape.
pub(super) fn dead_ends(shape: Shape) -> Shape {
    let [a, b, c, d] = steps(shape);
    shape - (a & b | c & d | (a | b) & (c | d))
}

/// The top left and the bottom right of the rectangle round it.
pub(super) fn bounds(shape: Shape) -> (Cell, Cell) {
    let span = |along: fn(Cell) -> u8| {
        let places = shape.bits().map(cell).map(along);
        places.fold((u8::MAX, 0), |(low, high), it| (it.min(low), it.max(high)))
    };
    let ((top, bottom), (left, right)) = (span(|it| it.row), span(|it| it.column));
    (Cell::new(top, left), Cell::new(bottom, right))
}

/// A way to lay a rectangle on itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symmetry {
    LeftRight,
    TopBottom,
    HalfTurn,
}

impl Symmetry {
    pub(super) const ALL: [Self; 3] = [Self::LeftRight, Self::TopBottom, Self::HalfTurn];

    /// The image of `shape`, which lies within `bounds`.
    pub(super) fn image(self, shape: Shape, (first, last): (Cell, Cell)) -> Shape {
        of(shape.bits().map(cell).map(|Cell { row, column }| {
            let across = Cell::new(
                first.row + last.row - row,
                first.column + last.column - column,
            );
            bit(match self {
                Self::LeftRight => Cell::new(row, across.column),
                Self::TopBottom => Cell::new(across.row, column),
                Self::HalfTurn => across,
            })
        }))
    }
}

pub(super) fn is_symmetric(shape: Shape) -> bool {
    let bounds = bounds(shape);
    (Symmetry::ALL.iter()).any(|symmetry| symmetry.image(shape, bounds) == shape)
}

/// The number of parts that do not touch side by side.
pub(super) fn parts(mut shape: Shape) -> u32 {
    let mut count = 0;
    while let Some(first) = shape.first() {
        (shape, count) = (shape - joined(shape, Shape::only(first)), count + 1);
    }
    count
}

/// What tells a floor that somebody drew from one that grew.
pub(super) struct Looks {
    /// The walls that have floor on opposite sides.
    pub(super) partitions: u32,
    /// The corners of its outline, those of partitions aside.
    pub(super) corners: u32,
    /// The places where two walls touch only at a corner.
    pub(super) pinches: u32,
    /// The cells that are part of no square of two by two.
    pub(super) corridors: u32,
}

impl Looks {
    pub(super) fn of(floor: Shape) -> Self {
        let row = SIDE as u32;
        let [left, right, up, down] = steps(floor);
        let filled = floor | left & right | up & down;
        // Each window of two by two is named by its top left cell.
        let window = |it: Shape| [it, it.lowered(1), it.lowered(row), it.lowered(row + 1)];
        let [a, b, c, d] = window(filled);
        let corners = (a ^ b ^ c ^ d).len();
        let [a, b, c, d] = window(floor);
        let squares = a & b & c & d;
        let roomy = squares | squares.raised(1);
        Self {
            partitions: (filled - floor).len(),
            corners,
            pinches: (((a & d) - (b | c)) | ((b & c) - (a | d))).len(),
            corridors: (floor - (roomy | roomy.raised(row))).len(),
        }
    }
}
