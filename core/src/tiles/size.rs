//! The dimensions of a board, and the geometry of its cells.

use core::{fmt, iter, str::FromStr};

use super::error::{Error, excerpt};

/// A set of cells, a bit each, on a board that is small enough for tables.
pub(super) type Cells = u32;

/// The members of a set of bits, lowest first.
#[inline]
pub(super) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest = set.into();
    iter::from_fn(move || {
        let member = (rest != 0).then(|| rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        member
    })
}

/// How many of `cells` come before `cell`.
#[inline]
pub(super) fn count_before(cells: Cells, cell: usize) -> usize {
    (cells & ((1 << cell) - 1)).count_ones() as usize
}

/// The width and height of a board. Cells are numbered from 0 in row order.
///
/// ```
/// # use sokoscope_core::tiles::Size;
/// assert_eq!("4x3".parse::<Size>()?.cells(), 12);
/// assert!(Size::new(11, 10).is_err());
/// # Ok::<(), sokoscope_core::tiles::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = 100;

    /// The most cells of a board with pattern tables, as their file format has it.
    pub const MAX_TABLE_CELLS: usize = Cells::BITS as usize;

    /// A size with both sides at least 2, and at most [`MAX_CELLS`](Self::MAX_CELLS) cells.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        if width.min(height) < 2 || width.saturating_mul(height) > Self::MAX_CELLS {
            return Err(Error::Size { width, height });
        }
        Ok(Self {
            width: width as u8,
            height: height as u8,
        })
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells, the blank's included.
    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// Whether a board of this size can have pattern tables.
    pub const fn takes_tables(self) -> bool {
        self.cells() <= Self::MAX_TABLE_CELLS
    }

    pub(super) fn all(self) -> Cells {
        Cells::MAX >> (Self::MAX_TABLE_CELLS - self.cells())
    }

    /// The Manhattan distance between two cells.
    pub(super) fn distance(self, a: usize, b: usize) -> usize {
        let width = self.width();
        (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width)
    }

    /// A cell's column and row.
    pub(super) fn coordinates(self, cell: usize) -> [usize; 2] {
        [cell % self.width(), cell / self.width()]
    }

    /// The cells next to `cell`, lowest first.
    pub(super) fn exits(self, cell: usize) -> impl Iterator<Item = usize> {
        let (width, [column, row]) = (self.width(), self.coordinates(cell));
        let exits = [
            (row > 0).then(|| cell - width),
            (column > 0).then(|| cell - 1),
            (column + 1 < width).then_some(cell + 1),
            (row + 1 < self.height()).then_some(cell + width),
        ];
        exits.into_iter().flatten()
    }

    /// The [`exits`](Self::exits) as a set.
    pub(super) fn neighbours(self, cell: usize) -> Cells {
        let (width, bit) = (self.width(), 1 << cell);
        let left = if cell.is_multiple_of(width) {
            0
        } else {
            bit >> 1
        };
        let right = if cell % width < width - 1 {
            bit << 1
        } else {
            0
        };
        (left | right | bit >> width | bit << width) & self.all()
    }

    /// The image of a cell in the main diagonal of a square board.
    pub(super) fn mirror(self, cell: usize) -> usize {
        cell % self.width() * self.width() + cell / self.width()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()))
            .ok_or_else(|| Error::Unknown {
                text: excerpt(text),
                expected: "a size such as 4x4",
            })?;
        Self::new(width, height)
    }
}
