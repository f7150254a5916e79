//! A rectangle of squares that need not be a level yet.

use std::fmt;

use sokoscope_core::level::{Cell, MAX_SIDE};

/// What drawing on a square does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Wall,
    Box,
    Goal,
    Player,
    Eraser,
    Select,
}

impl Tool {
    pub const ALL: [Self; 6] = [
        Self::Wall,
        Self::Box,
        Self::Goal,
        Self::Player,
        Self::Eraser,
        Self::Select,
    ];

    pub const fn name(self) -> &'static str {
        ["Wall", "Box", "Goal", "Player", "Eraser", "Select"][self as usize]
    }

    /// What `old` becomes. Goals and what stands on them combine.
    const fn apply(self, old: char) -> char {
        match (self, old) {
            (Self::Select, _) => old,
            (Self::Wall, _) => '#',
            (Self::Eraser, _) => ' ',
            (Self::Box, '.' | '*' | '+') | (Self::Goal, '$' | '*') => '*',
            (Self::Player, '.' | '*' | '+') | (Self::Goal, '@' | '+') => '+',
            (Self::Box, _) => '$',
            (Self::Player, _) => '@',
            (Self::Goal, _) => '.',
        }
    }
}

/// It displays as rows of equal length, so its text keeps its size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    squares: Vec<char>,
}

impl Canvas {
    fn from_fn(width: usize, height: usize, square: &dyn Fn(usize, usize) -> char) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, MAX_SIDE));
        let squares = (0..width * height).map(|at| square(at / width, at % width));
        Self {
            width,
            height,
            squares: squares.collect(),
        }
    }

    /// As much of `text` as fits in the largest level.
    pub fn read(text: &str) -> Self {
        let row = |line: &str| line.chars().take(MAX_SIDE).collect();
        let rows: Vec<Vec<char>> = text.split('\n').take(MAX_SIDE).map(row).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn(width, rows.len(), &|row, column| {
            rows[row].get(column).copied().unwrap_or(' ')
        })
    }

    /// Beyond the edge there is floor.
    fn get(&self, row: usize, column: usize) -> char {
        match row < self.height && column < self.width {
            true => self.squares[row * self.width + column],
            false => ' ',
        }
    }

    /// There is only one player, so drawing it moves it.
    pub fn painted(&self, cell: Cell, tool: Tool) -> Self {
        let target = (usize::from(cell.row), usize::from(cell.column));
        Self::from_fn(
            self.width,
            self.height,
            &|row, column| match self.get(row, column) {
                old if (row, column) == target => tool.apply(old),
                '@' if tool == Tool::Player => ' ',
                '+' if tool == Tool::Player => '.',
                old => old,
            },
        )
    }

    pub fn has_player(&self) -> bool {
        self.squares
            .iter()
            .any(|square| matches!(square, '@' | '+'))
    }

    pub fn without_player(&self) -> Self {
        self.painted(Cell::new(u8::MAX, u8::MAX), Tool::Player)
    }

    pub fn blank(&self) -> Self {
        Self::from_fn(self.width, self.height, &|_, _| ' ')
    }

    /// The rectangle between two opposite corners, and its top left.
    pub fn part(&self, one: Cell, other: Cell) -> (Self, Cell) {
        let corner = Cell::new(one.row.min(other.row), one.column.min(other.column));
        let [width, height] = [
            one.column.abs_diff(other.column),
            one.row.abs_diff(other.row),
        ];
        let square = |row, column| {
            self.get(
                usize::from(corner.row) + row,
                usize::from(corner.column) + column,
            )
        };
        (
            Self::from_fn(usize::from(width) + 1, usize::from(height) + 1, &square),
            corner,
        )
    }

    /// With `piece` laid over it from `corner` on, and grown if that needs room.
    pub fn covered(&self, piece: &Self, corner: Cell) -> Self {
        let (top, left) = (usize::from(corner.row), usize::from(corner.column));
        let (width, height) = (left + piece.width, top + piece.height);
        Self::from_fn(
            self.width.max(width),
            self.height.max(height),
            &|row, column| match (top..height).contains(&row) && (left..width).contains(&column) {
                true => piece.get(row - top, column - left),
                false => self.get(row, column),
            },
        )
    }

    /// Grown or cut at the right and the bottom.
    pub fn resized(&self, width: usize, height: usize) -> Self {
        Self::from_fn(width, height, &|row, column| self.get(row, column))
    }

    /// With a square of floor on every side that has room for one.
    pub fn padded(&self) -> Self {
        let [left, top] = [self.width, self.height].map(|side| usize::from(side < MAX_SIDE));
        Self::from_fn(self.width + 2, self.height + 2, &|row, column| {
            self.get(row.wrapping_sub(top), column.wrapping_sub(left))
        })
    }

    /// Without the empty rows and columns around the drawing.
    pub fn cropped(&self) -> Self {
        let drawn = || (0..self.squares.len()).filter(|&at| self.squares[at] != ' ');
        let span = |along: &dyn Fn(usize) -> usize| {
            Some((drawn().map(along).min()?, drawn().map(along).max()?))
        };
        let Some(((top, bottom), (left, right))) =
            span(&|at| at / self.width).zip(span(&|at| at % self.width))
        else {
            return self.clone();
        };
        Self::from_fn(right - left + 1, bottom - top + 1, &|row, column| {
            self.get(top + row, left + column)
        })
    }

    /// Turned a quarter clockwise.
    pub fn rotated(&self) -> Self {
        Self::from_fn(self.height, self.width, &|row, column| {
            self.get(self.height - 1 - column, row)
        })
    }

    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.width, self.height, &|row, column| {
            self.get(row, self.width - 1 - column)
        })
    }
}

impl fmt::Display for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<String> = self
            .squares
            .chunks(self.width)
            .map(String::from_iter)
            .collect();
        f.write_str(&rows.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_combine_with_goals_and_the_player_moves() {
        let paint = |text, tool| {
            Canvas::read(text)
                .painted(Cell::new(0, 0), tool)
                .to_string()
        };
        assert_eq!(paint(".", Tool::Box), "*");
        assert_eq!(paint("@", Tool::Goal), "+");
        assert_eq!(paint("#+", Tool::Player), "@.");
        assert_eq!(paint("*", Tool::Eraser), " ");
    }

    #[test]
    fn the_whole_canvas_turns_and_changes_size() {
        let canvas = Canvas::read("#@$\n.");
        assert_eq!(canvas.rotated().to_string(), ".#\n @\n $");
        assert_eq!(canvas.mirrored().to_string(), "$@#\n  .");
        assert_eq!(canvas.resized(2, 3).to_string(), "#@\n. \n  ");
        assert_eq!(canvas.padded().to_string(), "     \n #@$ \n .   \n     ");
        assert_eq!(canvas.padded().cropped(), canvas);

        let widest = Canvas::read(&"#".repeat(MAX_SIDE));
        assert_eq!(
            widest.padded().cropped(),
            widest,
            "padding cuts nothing off"
        );
    }
}
