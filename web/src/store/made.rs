//! The levels that were generated for play.

use std::rc::Rc;

use sokoscope_core::difficulty::Difficulty;
use sokoscope_core::level::Level;

use super::Store;
use super::records::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    /// Those that follow the player's strength. An id starts with the level's number.
    Endless,
    /// The levels of the day. An id is the date.
    Daily,
}

impl Series {
    pub const fn key(self) -> &'static str {
        ["endless", "daily"][self as usize]
    }

    fn record(self, id: &str) -> String {
        Kind::Made.key(&[self.key(), "/", id].concat())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Made {
    pub level: Rc<Level>,
    pub difficulty: Difficulty,
    /// What it was meant to be.
    pub aim: Difficulty,
    pub fewest_moves: usize,
}

impl Made {
    pub(super) fn read(value: &str) -> Option<Self> {
        let (head, board) = value.split_once('\n')?;
        let mut numbers = head.split(' ').map(|word| word.parse::<u32>().ok());
        Some(Self {
            difficulty: Difficulty::new(numbers.next()??),
            aim: Difficulty::new(numbers.next()??),
            fewest_moves: numbers.next()?? as usize,
            level: Rc::new(Level::from_rows(board.split('\n')).ok()?),
        })
    }
}

impl Store {
    /// The levels of `series` with their ids, the earliest first.
    pub fn series(&self, series: Series) -> Vec<(String, Made)> {
        let records = self.list(&series.record("")).into_iter();
        (records.filter_map(|(id, value)| Some((id, Made::read(&value)?)))).collect()
    }

    pub fn made(&self, series: Series, id: &str) -> Option<Made> {
        Made::read(&self.get(&series.record(id))?)
    }

    /// Keeps a level, perhaps in the place of another.
    pub fn keep_made(&self, series: Series, id: &str, made: &Made, replaced: Option<&str>) {
        let (points, aim) = (made.difficulty.points(), made.aim.points());
        let board = made.level.xsb(made.level.start());
        let value = format!("{points} {aim} {}\n{board}", made.fewest_moves);
        let gone = replaced.map(|id| (series.record(id), None));
        let kept = (series.record(id), Some(value.into()));
        self.write(gone.into_iter().chain([kept]).collect());
    }

    /// Forgets the levels, but not their games.
    pub fn remove_series(&self, series: Series) {
        self.write(self.deletions(&series.record("")));
    }
}
