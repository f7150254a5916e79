//! The floor as a schedule sees it: boxes may share a square, and the player may walk through them,
//! at a penalty.

use crate::geometry::{Board, Square, SquareMap};

/// A cost, in units of which a fresh penalty has [`FIRST_PENALTY`].
pub(super) type Cost = i32;

pub(super) const FIRST_PENALTY: Cost = 1000;
/// No penalty grows beyond this, which keeps every sum of them far below [`NEVER`].
const MOST_PENALTY: Cost = 1 << 17;
/// The cost of the impossible. A few of them can be added up.
pub(super) const NEVER: Cost = 1 << 27;

/// What a collision on each square costs. It rises where collisions last, and sinks everywhere.
pub(super) struct Penalties {
    values: SquareMap<Cost>,
    least: Cost,
}

impl Penalties {
    pub(super) fn new(board: &Board, least: Cost) -> Self {
        let values = board.map(least);
        Self { values, least }
    }

    #[inline(always)]
    pub(super) fn at(&self, square: Square) -> Cost {
        self.values[square]
    }

    /// Returns the rise.
    pub(super) fn raise(&mut self, square: Square, by: Cost) -> Cost {
        let by = by.min(MOST_PENALTY - self.values[square]);
        self.values[square] += by;
        by
    }

    pub(super) fn raise_all(&mut self, by: Cost) {
        self.values.iter_mut().for_each(|value| *value += by);
    }

    /// Forgets some thousandths of what each has gained.
    pub(super) fn decay(&mut self, thousandths: Cost) {
        for value in self.values.iter_mut() {
            *value -= (*value - self.least) * thousandths / 1000;
        }
    }
}

/// The boxes at one time of a schedule.
pub(super) struct Floor {
    pub(super) penalties: Penalties,
    boxes: SquareMap<u16>,
    /// What it costs to enter each square: its penalty for each box on it.
    charges: SquareMap<Cost>,
}

impl Floor {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            penalties: Penalties::new(board, FIRST_PENALTY),
            boxes: board.map(0),
            charges: board.map(0),
        }
    }

    pub(super) fn load(&mut self, boxes: impl Iterator<Item = Square>) {
        self.boxes.fill(0);
        self.charges.fill(0);
        self.charges[Square::WALL] = NEVER;
        boxes.for_each(|square| self.add(square));
    }

    #[inline(always)]
    fn add(&mut self, square: Square) {
        self.boxes[square] += 1;
        self.charges[square] += self.penalties.at(square);
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, from: Square, to: Square) {
        self.boxes[from] -= 1;
        self.charges[from] -= self.penalties.at(from);
        self.add(to);
    }

    #[inline(always)]
    pub(super) fn boxes(&self, square: Square) -> u16 {
        self.boxes[square]
    }

    #[inline(always)]
    pub(super) fn charge(&self, square: Square) -> Cost {
        self.charges[square]
    }

    #[inline(always)]
    pub(super) fn is_free(&self, square: Square) -> bool {
        self.charges[square] == 0
    }
}
