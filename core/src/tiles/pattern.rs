//! The tiles that a table looks at, and the ways to place them.

use alloc::vec::Vec;
use core::{array, str::FromStr};

use super::error::{Error, excerpt};
use super::size::{Cells, members};
use super::text::numbers;
use super::{Board, Size};
use crate::kit::rank::{permutation_rank, permutation_unrank};

/// How a table treats the blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlankRule {
    /// A pattern tile may step to any neighbouring cell that holds no pattern tile.
    Ignored = 0,
    /// A pattern tile steps only onto the blank, which moves for free among the other cells. The
    /// distance is the least over all start and goal cells of the blank.
    #[default]
    Minimized = 1,
}

impl BlankRule {
    /// Every rule, in the order of their codes in a file.
    pub const ALL: &'static [Self] = &[Self::Ignored, Self::Minimized];

    /// The name used in options and file names.
    pub const fn name(self) -> &'static str {
        ["ignored", "minimized"][self as usize]
    }
}

impl FromStr for BlankRule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let rule = Self::ALL.iter().find(|rule| rule.name() == name);
        rule.copied().ok_or_else(|| Error::Unknown {
            text: excerpt(name),
            expected: "a blank rule: ignored or minimized",
        })
    }
}

/// An ordered list of tiles, and the goal board.
///
/// A *placement* gives the cell of each of these tiles. Its *rank* is its index among all
/// placements in lexicographic order.
///
/// ```
/// # use sokoscope_core::tiles::{Board, Error, Pattern, Size};
/// let goal = Board::ordered(Size::new(3, 3)?);
/// let pattern = Pattern::new(&goal, &[1, 2])?;
/// assert_eq!(pattern.placements(), 9 * 8);
/// assert_eq!(pattern.placement(&goal), [1, 2]);
/// assert_eq!(pattern.rank(&[1, 2]), 9);
/// assert_eq!(pattern.unrank(9), [1, 2]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    goal: Board,
    tiles: Vec<u8>,
    /// For each of the tiles, the Manhattan distance home from each cell.
    distances: Vec<[u8; Size::MAX_TABLE_CELLS]>,
}

impl Pattern {
    /// A pattern of distinct tiles that leaves at least two cells free, on a board that
    /// [takes tables](Size::takes_tables).
    pub fn new(goal: &Board, tiles: &[u8]) -> Result<Self, Error> {
        let tiles: Vec<usize> = tiles.iter().map(|&tile| tile.into()).collect();
        Self::checked(goal, &tiles)
    }

    /// Reads tiles separated by commas or spaces.
    pub fn parse(text: &str, goal: &Board) -> Result<Self, Error> {
        Self::checked(goal, &numbers(text)?)
    }

    fn checked(goal: &Board, tiles: &[usize]) -> Result<Self, Error> {
        let (size, homes, found) = (goal.size(), goal.cells(), tiles.len());
        if !size.takes_tables() {
            return Err(Error::TableSize { size });
        }
        for (i, &tile) in tiles.iter().enumerate() {
            if !(1..size.cells()).contains(&tile) {
                return Err(Error::PatternTile { tile, size });
            }
            if tiles[..i].contains(&tile) {
                return Err(Error::PatternRepeat { tile });
            }
        }
        if !(1..=size.cells() - 2).contains(&found) {
            return Err(Error::PatternLength { size, found });
        }
        let distances =
            |&tile: &usize| array::from_fn(|cell| size.distance(cell, homes[tile].into()) as u8);
        Ok(Self {
            goal: *goal,
            tiles: tiles.iter().map(|&tile| tile as u8).collect(),
            distances: tiles.iter().map(distances).collect(),
        })
    }

    /// The goal board.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The tiles, in the pattern's order.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The number of placements.
    pub fn placements(&self) -> u128 {
        let cells = self.size().cells();
        (0..self.tiles.len()).map(|i| (cells - i) as u128).product()
    }

    /// Where the pattern's tiles stand on `board`.
    pub fn placement(&self, board: &Board) -> Vec<u8> {
        let cells = board.cells();
        self.tiles
            .iter()
            .map(|&tile| cells[usize::from(tile)])
            .collect()
    }

    /// The rank of a placement.
    ///
    /// # Panics
    ///
    /// Unless `placement` has a distinct cell of the board for each tile.
    pub fn rank(&self, placement: &[u8]) -> usize {
        let cells = self.size().cells();
        let on_board = placement.iter().filter(|&&cell| usize::from(cell) < cells);
        let distinct = occupied(on_board).count_ones() as usize;
        assert!(
            placement.len() == self.tiles.len() && distinct == placement.len(),
            "not a placement of this pattern"
        );
        permutation_rank(placement, cells)
    }

    /// The placement of a rank below [`placements`](Self::placements).
    pub fn unrank(&self, rank: usize) -> Vec<u8> {
        let mut placement = self.tiles.clone();
        permutation_unrank(rank, self.size().cells(), &mut placement);
        placement
    }

    pub(super) fn size(&self) -> Size {
        self.goal.size()
    }

    /// The Manhattan distance home of the `i`th tile from `cell`.
    #[inline]
    pub(super) fn distance(&self, i: usize, cell: usize) -> u8 {
        self.distances[i][cell]
    }

    /// Visits the Manhattan distance of every placement, in the order of their ranks.
    pub(super) fn for_each_manhattan(&self, mut visit: impl FnMut(usize)) {
        let add = |sum, i, cell, _| sum + usize::from(self.distance(i, cell));
        self.fold_placements(&[], &add, &mut |sum, _| visit(sum));
    }

    /// Visits, in the order of their ranks, the placements that begin with `prefix`, which leaves
    /// at least one tile out. A value is folded over the tiles of each:
    /// `place(value, i, cell, cells of the tiles before)`. `visit` gets it with the cells taken.
    pub(super) fn fold_placements(
        &self,
        prefix: &[u8],
        place: &impl Fn(usize, usize, usize, Cells) -> usize,
        visit: &mut impl FnMut(usize, Cells),
    ) {
        let (mut value, mut taken) = (0, 0);
        for (i, &cell) in prefix.iter().enumerate() {
            value = place(value, i, cell.into(), taken);
            taken |= 1 << cell;
        }
        self.fold_from(prefix.len(), value, taken, place, visit);
    }

    fn fold_from(
        &self,
        i: usize,
        value: usize,
        taken: Cells,
        place: &impl Fn(usize, usize, usize, Cells) -> usize,
        visit: &mut impl FnMut(usize, Cells),
    ) {
        let next = members(self.size().all() & !taken)
            .map(|cell| (place(value, i, cell, taken), taken | 1 << cell));
        if i + 1 == self.tiles.len() {
            next.for_each(|(value, taken)| visit(value, taken));
        } else {
            next.for_each(|(value, taken)| self.fold_from(i + 1, value, taken, place, visit));
        }
    }
}

/// The cells that a placement takes.
pub(super) fn occupied<'a>(placement: impl IntoIterator<Item = &'a u8>) -> Cells {
    placement
        .into_iter()
        .fold(0, |cells, &cell| cells | 1 << cell)
}
