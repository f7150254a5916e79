//! Building a level from rows of text, and the reasons to refuse one.

use alloc::{vec, vec::Vec};

use super::{Cell, Direction, Level, MAX_BOXES, MAX_SIDE, Position, Tile};

/// Why some rows are no level. Messages count rows and columns from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// More than [`MAX_SIDE`] rows or columns.
    #[error("the board is too large: the limit is {MAX_SIDE} by {MAX_SIDE} cells")]
    TooLarge,
    /// More than [`MAX_BOXES`] boxes.
    #[error("the level is too large: it has {0} boxes, and the limit is {MAX_BOXES}")]
    TooManyBoxes(usize),
    /// A character that is no square, and its place.
    #[error("unexpected character {:?} in row {}, column {}", .0, .1.row + 1, .1.column + 1)]
    Character(char, Cell),
    /// No `@` or `+`.
    #[error("there is no player (@)")]
    NoPlayer,
    /// Several players, and the place of the second.
    #[error("there is a second player in row {}, column {}", .0.row + 1, .0.column + 1)]
    SecondPlayer(Cell),
    /// The counts of boxes and goals differ.
    #[error("the box count ({boxes}) differs from the goal count ({goals})")]
    Unequal {
        /// The number of boxes.
        boxes: usize,
        /// The number of goals.
        goals: usize,
    },
    /// No `$` or `*`.
    #[error("there is no box ($)")]
    NoBox,
    /// A cell on the edge that the player can reach.
    #[error("the wall is open: the player can reach the edge in row {}, column {}",
        .0.row + 1, .0.column + 1)]
    Open(Cell),
}

impl LevelError {
    /// The cell at fault, if there is one.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Character(_, cell) | Self::SecondPlayer(cell) | Self::Open(cell) => Some(cell),
            _ => None,
        }
    }
}

impl Level {
    /// A level from rows of the standard characters `#@+$*.` and space. Short rows end in floor.
    /// The `format` module reads the many other forms that files take.
    pub fn from_rows<R: AsRef<str>>(rows: impl IntoIterator<Item = R>) -> Result<Self, LevelError> {
        let rows: Vec<R> = rows.into_iter().take(MAX_SIDE + 1).collect();
        let length = |row: &R| row.as_ref().trim_end_matches(' ').chars().count();
        let width = rows.iter().map(length).max().unwrap_or(0);
        if width > MAX_SIDE || rows.len() > MAX_SIDE {
            return Err(LevelError::TooLarge);
        }

        let mut tiles = vec![Tile::Floor; width * rows.len()];
        let (mut players, mut boxes) = (Vec::new(), Vec::new());
        let mut stray = None;
        for (row, text) in rows.iter().enumerate() {
            for (column, symbol) in text.as_ref().chars().take(width).enumerate() {
                let cell = Cell::new(row as u8, column as u8);
                match symbol {
                    '@' | '+' => players.push(cell),
                    '$' | '*' => boxes.push(cell),
                    '#' | '.' | ' ' => {}
                    _ => stray = stray.or(Some(LevelError::Character(symbol, cell))),
                }
                tiles[row * width + column] = match symbol {
                    '#' => Tile::Wall,
                    '.' | '*' | '+' => Tile::Goal,
                    _ => Tile::Floor,
                };
            }
        }
        if boxes.len() > MAX_BOXES {
            return Err(LevelError::TooManyBoxes(boxes.len()));
        }
        stray.map_or(Ok(()), Err)?;
        let player = match players[..] {
            [] => return Err(LevelError::NoPlayer),
            [player] => player,
            [_, second, ..] => return Err(LevelError::SecondPlayer(second)),
        };
        let goals = tiles.iter().filter(|&&tile| tile == Tile::Goal).count();
        if goals != boxes.len() {
            let boxes = boxes.len();
            return Err(LevelError::Unequal { boxes, goals });
        }
        if goals == 0 {
            return Err(LevelError::NoBox);
        }

        let mut level = Self {
            width: width as u8,
            height: rows.len() as u8,
            inside: vec![false; tiles.len()],
            tiles,
            start: Position::new(player, boxes),
        };
        level.mark_inside()?;
        Ok(level)
    }

    /// Floods breadth-first, so that the edge cell reported is the one nearest the player.
    fn mark_inside(&mut self) -> Result<(), LevelError> {
        let mut queue = vec![self.start.player()];
        let mut head = 0;
        while let Some(&cell) = queue.get(head) {
            head += 1;
            for direction in Direction::ALL {
                let next = cell.step(direction);
                let at = self.offset(next).ok_or(LevelError::Open(cell))?;
                if self.tiles[at] != Tile::Wall && !self.inside[at] {
                    self.inside[at] = true;
                    queue.push(next);
                }
            }
        }
        if let Some(at) = self.offset(self.start.player()) {
            self.inside[at] = true;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_is_named() {
        let error = |row| Level::from_rows(["######", row, "######"]).unwrap_err();
        assert_eq!(error("#@$.x#"), LevelError::Character('x', Cell::new(1, 4)));
        assert_eq!(error("# $. #"), LevelError::NoPlayer);
        assert_eq!(error("#@$.@#"), LevelError::SecondPlayer(Cell::new(1, 4)));
        assert_eq!(error("#@$..#"), LevelError::Unequal { boxes: 1, goals: 2 });
        assert_eq!(error("#@   #"), LevelError::NoBox);
        assert_eq!(error("#@$."), LevelError::Open(Cell::new(1, 5)));
        assert_eq!(error(&"#".repeat(129)), LevelError::TooLarge);
    }
}
