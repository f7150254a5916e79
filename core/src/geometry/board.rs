//! The floor of a level as a graph.

use alloc::{vec, vec::Vec};

use super::{Square, SquareMap};
use crate::kit::mix::mix;
use crate::level::{Cell, Direction, Level, Position};

/// The squares inside the walls, with their neighbours, the goals and the start.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    cells: SquareMap<Cell>,
    neighbours: SquareMap<[Square; 4]>,
    is_goal: SquareMap<bool>,
    keys: SquareMap<u64>,
    goals: Vec<Square>,
    starts: Vec<Square>,
    player: Square,
    width: usize,
    grid: Vec<Square>,
    /// The boxes that stand on no square of this board, and so never move.
    outside: Vec<Cell>,
    stranded: bool,
}

impl Board {
    /// Every cell that the player could reach without boxes.
    pub(crate) fn as_drawn(level: &Level) -> Self {
        Self::from_floor(level, &inside(level))
    }

    /// The board without what no solution uses: dead ends that hold no goal, box or player, and
    /// boxes that start on a goal in a corner, with what they seal off. Every solution and every
    /// optimum stays the same, and the floor stays connected.
    pub(crate) fn reduced(level: &Level) -> Self {
        let mut floor = inside(level);
        let start = level.start();
        let mut pending: Vec<Cell> = level
            .cells()
            .filter(|&cell| level.is_inside(cell))
            .collect();
        // An inside cell is never on the edge, so its neighbours are in the grid.
        let offset = |cell: Cell| usize::from(cell.row) * level.width() + usize::from(cell.column);
        while let Some(cell) = pending.pop() {
            if !floor[offset(cell)] || cell == start.player() {
                continue;
            }
            let open = Direction::ALL.map(|way| floor[offset(cell.step(way))]);
            let is_useless = match (level.is_goal(cell), start.has_box(cell)) {
                (false, false) => open.iter().filter(|&&open| open).count() <= 1,
                (true, true) => !(open[0] && open[1] || open[2] && open[3]),
                _ => false,
            };
            if is_useless {
                floor[offset(cell)] = false;
                pending.extend(Direction::ALL.map(|way| cell.step(way)));
            }
        }
        // Such a box may have been the only way into a room, which is then sealed for good.
        let mut reached = vec![false; floor.len()];
        pending.push(start.player());
        while let Some(cell) = pending.pop() {
            if floor[offset(cell)] && !core::mem::replace(&mut reached[offset(cell)], true) {
                pending.extend(Direction::ALL.map(|way| cell.step(way)));
            }
        }
        Self::from_floor(level, &reached)
    }

    fn from_floor(level: &Level, floor: &[bool]) -> Self {
        let len = 1 + floor.iter().filter(|&&floor| floor).count();
        let mut board = Self {
            cells: SquareMap::new(len, Cell::default()),
            neighbours: SquareMap::new(len, [Square::WALL; 4]),
            is_goal: SquareMap::new(len, false),
            keys: SquareMap::new(len, 0),
            goals: Vec::new(),
            starts: Vec::new(),
            player: Square::WALL,
            width: level.width(),
            grid: vec![Square::WALL; floor.len()],
            outside: Vec::new(),
            stranded: false,
        };
        let mut square = Square::WALL;
        for (offset, cell) in level.cells().enumerate() {
            let (is_goal, has_box) = (level.is_goal(cell), level.start().has_box(cell));
            if !floor[offset] {
                board.stranded |= is_goal != has_box;
                board.outside.extend(has_box.then_some(cell));
                continue;
            }
            square.0 += 1;
            board.grid[offset] = square;
            board.cells[square] = cell;
            board.is_goal[square] = is_goal;
            board.keys[square] = mix(u64::from(square.0));
            board.goals.extend(is_goal.then_some(square));
            board.starts.extend(has_box.then_some(square));
        }
        for square in board.squares() {
            let cell = board.cells[square];
            board.neighbours[square] = Direction::ALL.map(|way| board.square(cell.step(way)));
        }
        board.player = board.square(level.start().player());
        board
    }

    /// The number of squares, the wall included: the length of a [`SquareMap`].
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The floor squares.
    pub(crate) fn squares(&self) -> impl DoubleEndedIterator<Item = Square> + Clone + use<> {
        (1..self.len()).map(Square::new)
    }

    /// A map with `value` on every square.
    pub(crate) fn map<T: Clone>(&self, value: T) -> SquareMap<T> {
        SquareMap::new(self.len(), value)
    }

    /// A map with a value worked out for every square, the wall included.
    pub(crate) fn map_with<T>(&self, value: impl FnMut(Square) -> T) -> SquareMap<T> {
        (0..self.len()).map(Square::new).map(value).collect()
    }

    /// A map that is true on `squares`.
    pub(crate) fn marks(&self, squares: &[Square]) -> SquareMap<bool> {
        let mut marks = self.map(false);
        squares.iter().for_each(|&square| marks[square] = true);
        marks
    }

    #[inline(always)]
    pub(crate) fn next(&self, square: Square, direction: Direction) -> Square {
        self.neighbours[square][direction.index()]
    }

    /// The neighbours in the order of [`Direction::ALL`].
    #[inline(always)]
    pub(crate) fn neighbours(&self, square: Square) -> [Square; 4] {
        self.neighbours[square]
    }

    #[inline(always)]
    pub(crate) fn is_goal(&self, square: Square) -> bool {
        self.is_goal[square]
    }

    /// The goals, lowest first.
    pub(crate) fn goals(&self) -> &[Square] {
        &self.goals
    }

    /// Where the boxes start, lowest first.
    pub(crate) fn starts(&self) -> &[Square] {
        &self.starts
    }

    /// Where the player starts.
    pub(crate) fn player(&self) -> Square {
        self.player
    }

    /// Whether a loose box or an empty goal is walled off, which makes the level unsolvable.
    /// Otherwise there are as many [`starts`](Self::starts) as [`goals`](Self::goals).
    pub(crate) fn is_stranded(&self) -> bool {
        self.stranded
    }

    /// The Zobrist key of a box on `square`.
    #[inline(always)]
    pub(crate) fn box_key(&self, square: Square) -> u64 {
        self.keys[square]
    }

    /// The Zobrist key of the player on `square`.
    #[inline(always)]
    pub(crate) fn player_key(&self, square: Square) -> u64 {
        self.keys[square]
            .rotate_left(29)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    pub(crate) fn cell(&self, square: Square) -> Cell {
        self.cells[square]
    }

    /// The rows and columns between two squares.
    pub(crate) fn apart(&self, first: Square, second: Square) -> u8 {
        let (first, second) = (self.cell(first), self.cell(second));
        first.row.abs_diff(second.row) + first.column.abs_diff(second.column)
    }

    /// The square at `cell`, or the wall.
    pub(crate) fn square(&self, cell: Cell) -> Square {
        let column = usize::from(cell.column);
        let found = self.grid.get(usize::from(cell.row) * self.width + column);
        found
            .copied()
            .filter(|_| column < self.width)
            .unwrap_or(Square::WALL)
    }

    /// The position on the level as drawn, with the boxes that this board leaves out.
    pub(crate) fn position(
        &self,
        player: Square,
        boxes: impl IntoIterator<Item = Square>,
    ) -> Position {
        let boxes = boxes.into_iter().map(|square| self.cell(square));
        Position::new(self.cell(player), boxes.chain(self.outside.iter().copied()))
    }
}

fn inside(level: &Level) -> Vec<bool> {
    level.cells().map(|cell| level.is_inside(cell)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reduction_drops_dead_ends_and_settled_boxes() {
        let level = Level::from_rows(["########", "#*@$.  #", "########"]).unwrap();
        let board = Board::reduced(&level);
        assert_eq!(
            (
                Board::as_drawn(&level).squares().count(),
                board.squares().count()
            ),
            (6, 3)
        );
        assert_eq!(
            &board.position(board.player(), board.starts().iter().copied()),
            level.start()
        );
    }

    #[test]
    fn reduction_drops_a_room_that_a_settled_box_seals() {
        let level = crate::testing::level("#######|#@$.*##|#### ##|###   #|### * #|#######");
        let board = Board::reduced(&level);
        assert_eq!((board.squares().count(), board.is_stranded()), (3, false));
    }
}
