//! Groups of tiles that the user has chosen.

use std::fmt;

use serde::{Deserialize, Serialize};
use sokoscope_core::tiles::{Board, Size};

/// For each tile, its group if it has one. It is written as the command line takes it: `1,2/3,4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Painting(pub [Option<u8>; Size::MAX_TABLE_CELLS]);

impl Painting {
    pub const GROUPS: u8 = 5;

    /// The ways to place so many `tiles`, as far as they can be counted.
    pub fn entries(size: Size, tiles: usize) -> u64 {
        (size.cells() - tiles + 1..=size.cells()).fold(1, |all, it| all.saturating_mul(it as u64))
    }

    /// The most tiles in a group.
    pub fn most_tiles(size: Size) -> usize {
        /// Seven tiles of a 4×4 board, which take 150 MB to build. Eight would take 1.3 GB.
        const MOST_ENTRIES: u64 = 57_657_600;
        let fits = |&tiles: &usize| Self::entries(size, tiles) <= MOST_ENTRIES;
        (1..=size.cells() - 2).take_while(fits).count()
    }

    /// A group for each of the first rows of `goal`.
    pub fn rows(goal: &Board) -> Self {
        let mut painting = Self::default();
        for (group, row) in (0..Self::GROUPS).zip(goal.tiles().chunks(goal.size().width())) {
            for &tile in row.iter().filter(|&&tile| tile != 0) {
                if let Some(slot) = painting.0.get_mut(usize::from(tile)) {
                    *slot = Some(group);
                }
            }
        }
        painting
    }

    /// `None` unless each tile is one of `size`, and is named once.
    pub fn parse(text: &str, size: Size) -> Option<Self> {
        let mut painting = Self::default();
        for (group, tiles) in text.split('/').enumerate() {
            let group = u8::try_from(group).ok().filter(|&it| it < Self::GROUPS)?;
            for tile in tiles.split_terminator(',') {
                let tile = tile
                    .parse()
                    .ok()
                    .filter(|it| (1..size.cells()).contains(it))?;
                painting
                    .0
                    .get_mut(tile)?
                    .replace(group)
                    .is_none()
                    .then_some(())?;
            }
        }
        Some(painting)
    }

    /// The tiles of each group, the empty ones too.
    pub fn groups(&self) -> impl Iterator<Item = Vec<u8>> + '_ {
        let tiles = |group| {
            (0..self.0.len() as u8)
                .filter(|&tile| self.0[usize::from(tile)] == Some(group))
                .collect()
        };
        (0..Self::GROUPS).map(tiles)
    }
}

impl fmt::Display for Painting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |tiles: Vec<u8>| {
            tiles
                .iter()
                .map(u8::to_string)
                .collect::<Vec<_>>()
                .join(",")
        };
        f.write_str(
            self.groups()
                .map(list)
                .collect::<Vec<_>>()
                .join("/")
                .trim_end_matches('/'),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_painting_is_read_as_it_is_written_and_a_wrong_one_is_refused() {
        let size = Size::new(3, 3).unwrap();
        assert_eq!(
            Painting::rows(&Board::ordered(size)).to_string(),
            "1,2/3,4,5/6,7,8"
        );
        for text in ["", "1,5//8", "////2"] {
            assert_eq!(Painting::parse(text, size).unwrap().to_string(), text);
        }
        for text in ["0", "9", "1/1", "1,x", "/////2"] {
            assert_eq!(Painting::parse(text, size), None, "{text}");
        }
    }
}
