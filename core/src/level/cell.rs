//! Coordinates and directions.

use core::fmt::{self, Write};

/// One of the four ways to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Direction {
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
}

impl Direction {
    /// Every direction, in the order in which classic search tries them.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The direction that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::from_index(self.index() ^ 1)
    }

    /// The lower-case LURD letter.
    pub const fn letter(self) -> char {
        ['l', 'r', 'u', 'd'][self.index()]
    }

    /// The word for it in a sentence: `left`, `right`, `up` or `down`.
    pub const fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self.index()]
    }

    /// The direction of a LURD letter in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_lowercase();
        Self::ALL.into_iter().find(|way| way.letter() == letter)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The direction named by the two lowest bits.
    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        match index & 3 {
            0 => Self::Left,
            1 => Self::Right,
            2 => Self::Up,
            _ => Self::Down,
        }
    }

    /// The directions whose indices are the bits of `mask`.
    #[inline]
    pub(crate) fn in_mask(mask: u8) -> impl Iterator<Item = Self> {
        crate::kit::bits::ones(mask.into()).map(Self::from_index)
    }

    /// The two directions at right angles to this one.
    #[inline]
    pub(crate) const fn across(self) -> [Self; 2] {
        [
            Self::from_index(self.index() ^ 2),
            Self::from_index(self.index() ^ 3),
        ]
    }
}

/// A place on the board as drawn, counted from 0 at the top left. Cells sort in reading order.
///
/// It displays as people read it, like a spreadsheet's: the column in letters, then the row from 1.
///
/// ```
/// use sokoscope_core::level::Cell;
///
/// assert_eq!(Cell::new(3, 2).to_string(), "C4");
/// assert_eq!(Cell::new(0, 25).to_string(), "Z1");
/// assert_eq!(Cell::new(0, 26).to_string(), "AA1");
/// assert_eq!(Cell::new(127, 127).to_string(), "DX128");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows below the top one.
    pub row: u8,
    /// Columns right of the first one.
    pub column: u8,
}

impl Cell {
    /// The cell at `row` and `column`.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// The neighbouring cell. A step off the top or left edge wraps to a cell outside every level.
    pub const fn step(self, direction: Direction) -> Self {
        let Self { row, column } = self;
        match direction {
            Direction::Left => Self::new(row, column.wrapping_sub(1)),
            Direction::Right => Self::new(row, column.wrapping_add(1)),
            Direction::Up => Self::new(row.wrapping_sub(1), column),
            Direction::Down => Self::new(row.wrapping_add(1), column),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |index: u8| char::from(b'A' + index);
        if let Some(first) = (self.column / 26).checked_sub(1) {
            f.write_char(letter(first))?;
        }
        write!(f, "{}{}", letter(self.column % 26), u16::from(self.row) + 1)
    }
}
