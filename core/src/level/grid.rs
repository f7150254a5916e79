//! The level as drawn.

use alloc::{string::String, vec::Vec};

use super::{Cell, LevelError, Position};

/// What a cell is, whatever stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing can enter.
    Wall,
    /// Plain floor, inside or outside the walls.
    Floor,
    /// Floor on which a box must end.
    Goal,
}

/// A valid level: one player, as many boxes as goals, and walls that keep the player in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    pub(super) width: u8,
    pub(super) height: u8,
    /// Row by row.
    pub(super) tiles: Vec<Tile>,
    /// Row by row: whether the player could walk there if there were no boxes.
    pub(super) inside: Vec<bool>,
    pub(super) start: Position,
}

impl Level {
    /// The number of columns.
    pub fn width(&self) -> usize {
        usize::from(self.width)
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        usize::from(self.height)
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| Cell::new(row, column)))
    }

    /// The goals, in reading order.
    pub fn goals(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.cells().filter(|&cell| self.is_goal(cell))
    }

    /// What `cell` is. Everything beyond the edge is wall.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.offset(cell).map_or(Tile::Wall, |at| self.tiles[at])
    }

    /// Whether `cell` is a wall or beyond the edge.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.tile(cell) == Tile::Wall
    }

    /// Whether `cell` is a goal.
    pub fn is_goal(&self, cell: Cell) -> bool {
        self.tile(cell) == Tile::Goal
    }

    /// Whether the player could walk to `cell` if there were no boxes.
    pub fn is_inside(&self, cell: Cell) -> bool {
        self.offset(cell).is_some_and(|at| self.inside[at])
    }

    /// The number of cells that are [inside](Self::is_inside).
    pub(crate) fn floor_size(&self) -> usize {
        self.inside.iter().filter(|&&is_inside| is_inside).count()
    }

    /// `position` on this level in the standard XSB characters, without trailing spaces, its rows
    /// joined by `\n`.
    pub fn xsb(&self, position: &Position) -> String {
        let mut text = String::new();
        for row in 0..self.height {
            if row > 0 {
                text.push('\n');
            }
            text.extend(
                (0..self.width).map(|column| self.symbol(position, Cell::new(row, column))),
            );
            text.truncate(text.trim_end_matches(' ').len());
        }
        text
    }

    /// The same walls and goals, starting from `position`.
    pub fn with_position(&self, position: &Position) -> Result<Self, LevelError> {
        Self::from_rows(self.xsb(position).split('\n'))
    }

    /// The level turned a quarter clockwise.
    #[must_use]
    pub fn rotated(&self) -> Self {
        self.mapped(self.height, self.width, |cell| {
            Cell::new(cell.column, self.height - 1 - cell.row)
        })
    }

    /// The level with left and right exchanged.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        self.mapped(self.width, self.height, |cell| {
            Cell::new(cell.row, self.width - 1 - cell.column)
        })
    }

    fn mapped(&self, width: u8, height: u8, image: impl Fn(Cell) -> Cell) -> Self {
        let mut level = Self {
            width,
            height,
            start: Position::new(image(self.start.player()), self.start.boxes().map(&image)),
            ..self.clone()
        };
        for (from, cell) in self.cells().enumerate() {
            if let Some(to) = level.offset(image(cell)) {
                level.tiles[to] = self.tiles[from];
                level.inside[to] = self.inside[from];
            }
        }
        level
    }

    fn symbol(&self, position: &Position, cell: Cell) -> char {
        let [floor, goal] = if self.is_wall(cell) {
            ['#', '#']
        } else if position.player() == cell {
            ['@', '+']
        } else if position.has_box(cell) {
            ['$', '*']
        } else {
            [' ', '.']
        };
        if self.is_goal(cell) { goal } else { floor }
    }

    pub(super) fn offset(&self, cell: Cell) -> Option<usize> {
        (cell.row < self.height && cell.column < self.width)
            .then(|| usize::from(cell.row) * self.width() + usize::from(cell.column))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turning_and_mirroring_move_every_part() {
        let level = Level::from_rows(["#####", "#@$.#", "# ###", "###"]).unwrap();
        let (turned, mirrored) = (level.rotated(), level.mirrored());
        assert_eq!(turned.xsb(turned.start()), "####\n# @#\n##$#\n #.#\n ###");
        assert_eq!(mirrored.xsb(mirrored.start()), "#####\n#.$@#\n### #\n  ###");
        assert_eq!(turned.rotated().rotated().rotated(), level);
    }
}
