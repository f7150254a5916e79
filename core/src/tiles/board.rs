//! A position of the puzzle, and the rule of a move.

use alloc::vec::Vec;
use core::{array, fmt};

use super::{Error, Size, text};
use crate::kit::mix::mix;

/// The tile in every cell, 0 being the blank.
///
/// ```
/// # use sokoscope_core::tiles::{Board, Error};
/// let board = Board::parse("1, 0, 2, 3", None)?;
/// assert_eq!(board.slide(1), Some(Board::ordered(board.size())));
/// assert_eq!(board.slide(2), None);
///
/// let error = Board::parse("0 1 1 3", None).unwrap_err();
/// assert_eq!(error.to_string(), "tile 1 is repeated, and tile 2 is missing");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// Cells past the last hold their own number.
    tiles: [u8; Size::MAX_CELLS],
}

impl Board {
    /// The default goal: the blank, then the tiles in order.
    pub fn ordered(size: Size) -> Self {
        let tiles = array::from_fn(|cell| cell as u8);
        Self { size, tiles }
    }

    /// The other common goal: the tiles in order, then the blank.
    pub fn blank_last(size: Size) -> Self {
        let mut goal = Self::ordered(size);
        goal.tiles[..size.cells()].rotate_left(1);
        goal
    }

    /// A board from its tiles in row order.
    pub fn new(size: Size, tiles: &[u8]) -> Result<Self, Error> {
        let tiles: Vec<usize> = tiles.iter().map(|&tile| tile.into()).collect();
        Self::checked(size, &tiles)
    }

    /// Reads numbers separated by commas or spaces, with `0`, `_` or `*` for the blank. They may
    /// form a grid, with a size line above it. Without a grid or a size, the board must be square.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        text::board(text, size)
    }

    /// A board of `size`, or else a square one.
    pub(super) fn shaped(tiles: &[usize], size: Option<Size>) -> Result<Self, Error> {
        let found = tiles.len();
        if let Some(size) = size {
            return Self::checked(size, tiles);
        }
        if found > Size::MAX_CELLS {
            return Err(Error::TooManyCells { found });
        }
        // A board one number short of a square is taken for that square, to name what it lacks.
        let side = (found + 1).isqrt();
        match Size::new(side, side) {
            Ok(size) if size.cells() >= found => Self::checked(size, tiles),
            _ => Err(Error::NotSquare { found }),
        }
    }

    fn checked(size: Size, tiles: &[usize]) -> Result<Self, Error> {
        let (cells, found) = (size.cells(), tiles.len());
        if found > cells || found + 1 < cells {
            return Err(Error::CellCount { size, found });
        }
        if let Some(missing) = (0..cells).find(|tile| !tiles.contains(tile)) {
            let repeated = (0..found).find(|&cell| tiles[..cell].contains(&tiles[cell]));
            return Err(
                match (tiles.iter().find(|&&tile| tile >= cells), repeated) {
                    (Some(&tile), _) => Error::Stray {
                        tile,
                        missing,
                        size,
                    },
                    (_, Some(cell)) => Error::Repeated {
                        tile: tiles[cell],
                        missing,
                    },
                    _ => Error::Missing {
                        tile: missing,
                        size,
                    },
                },
            );
        }
        let tiles = array::from_fn(|cell| *tiles.get(cell).unwrap_or(&cell) as u8);
        Ok(Self { size, tiles })
    }

    /// The dimensions.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile in each cell, in row order.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.size.cells()]
    }

    /// The cell of each tile, the blank's first.
    pub(super) fn cells(&self) -> [u8; Size::MAX_CELLS] {
        let mut cells = [0; Size::MAX_CELLS];
        for (cell, &tile) in self.tiles().iter().enumerate() {
            cells[usize::from(tile)] = cell as u8;
        }
        cells
    }

    /// The blank's cell.
    pub fn blank(&self) -> usize {
        self.tiles.iter().take_while(|&&tile| tile != 0).count()
    }

    /// The board after sliding `tile` onto the blank, if they are neighbours.
    pub fn slide(&self, tile: u8) -> Option<Self> {
        let from = self.tiles().iter().position(|&other| other == tile)?;
        let (to, mut next) = (self.blank(), *self);
        next.tiles.swap(from, to);
        (self.size.distance(from, to) == 1).then_some(next)
    }

    /// The board after sliding each of `tiles` in turn, if each move is legal.
    pub fn after(&self, tiles: &[u8]) -> Option<Self> {
        tiles
            .iter()
            .try_fold(*self, |board, &tile| board.slide(tile))
    }

    /// Slides the tile on `cell`, which is next to the blank, and returns it.
    pub(super) fn slide_from(&mut self, cell: usize) -> u8 {
        let blank = self.blank();
        self.tiles.swap(blank, cell);
        self.tiles[blank]
    }

    /// The sum of the tiles' distances, in rows and columns, from their cells in `goal`.
    pub fn manhattan(&self, goal: &Self) -> usize {
        let (cells, homes) = (self.cells(), goal.cells());
        (1..self.size.cells())
            .map(|tile| self.size.distance(cells[tile].into(), homes[tile].into()))
            .sum()
    }

    /// Whether any moves lead to `goal`. Exactly half of all boards can reach it: a move is one
    /// swap and takes the blank one cell further, so the two counts keep the same parity.
    pub fn reaches(&self, goal: &Self) -> bool {
        if self.size != goal.size {
            return false;
        }
        let homes = goal.cells();
        let mut targets = self.tiles.map(|tile| usize::from(homes[usize::from(tile)]));
        let mut swaps = 0;
        for cell in 0..self.size.cells() {
            while targets[cell] != cell {
                let target = targets[cell];
                targets.swap(cell, target);
                swaps += 1;
            }
        }
        swaps % 2 == self.size.distance(self.blank(), goal.blank()) % 2
    }

    /// The common goal that this board was more likely meant for than `goal`, if any: one that it
    /// can reach, when it cannot reach `goal` or is much further from it.
    #[doc(hidden)]
    pub fn better_goal(&self, goal: &Self) -> Option<Self> {
        // Random boards are seldom half as far again from one goal as from another.
        let is_nearer = |other: &Self| 3 * self.manhattan(other) < 2 * self.manhattan(goal);
        [Self::ordered(self.size), Self::blank_last(self.size)]
            .into_iter()
            .filter(|other| self.reaches(other) && (!self.reaches(goal) || is_nearer(other)))
            .min_by_key(|other| self.manhattan(other))
    }

    /// The image in the main diagonal, with the tiles renamed so that `goal` is its own image.
    /// It is as far from the goal as this board is. There is one only if the board is square and
    /// the goal has its blank on that diagonal.
    pub fn mirrored(&self, goal: &Self) -> Option<Self> {
        let (size, homes, mut image) = (self.size, goal.cells(), *self);
        let is_square = size == goal.size && size.width() == size.height();
        if !is_square || size.mirror(goal.blank()) != goal.blank() {
            return None;
        }
        for (cell, &tile) in self.tiles().iter().enumerate() {
            let home = homes[usize::from(tile)].into();
            image.tiles[size.mirror(cell)] = goal.tiles[size.mirror(home)];
        }
        Some(image)
    }

    /// One of the boards that can reach this one, each as likely as any other.
    pub fn shuffled(&self, seed: u64) -> Self {
        let (mut board, mut random) = (*self, seed);
        loop {
            for cell in 1..self.size.cells() {
                random = mix(random);
                board
                    .tiles
                    .swap(cell, (random % (cell as u64 + 1)) as usize);
            }
            if board.reaches(self) {
                return board;
            }
        }
    }

    /// The board after `moves` random moves, none of which undoes the one before.
    pub fn scrambled(&self, moves: usize, seed: u64) -> Self {
        let (mut board, mut random, mut left_behind) = (*self, seed, None);
        for _ in 0..moves {
            random = mix(random);
            let blank = board.blank();
            let exits = || (self.size.exits(blank)).filter(|&exit| Some(exit) != left_behind);
            let choice = random % exits().count() as u64;
            let exit = exits().nth(choice as usize).unwrap_or(blank);
            board.tiles.swap(blank, exit);
            left_behind = Some(blank);
        }
        board
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.tiles[0])?;
        self.tiles()[1..]
            .iter()
            .try_for_each(|tile| write!(f, " {tile}"))
    }
}
