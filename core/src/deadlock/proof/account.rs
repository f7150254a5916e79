//! A deadlock as people are told it: the idea, and then a few cases.

use alloc::{string::String, vec::Vec};

use crate::deadlock::Verdict;
use crate::level::{Cell, Direction, Position};

/// The most cases of an account. A longer argument is told by its best tries.
pub const MOST_CASES: usize = 12;
/// The time for which a push is shown, and the most for all those of an example.
const PUSH_MS: u32 = 300;
const EXAMPLE_MS: u32 = 12_000;
/// 200 words a minute, which leaves time to find the squares that they name.
const WORD_MS: u32 = 300;
/// The time to take in a new board.
const GLANCE_MS: u32 = 600;

/// Why a position is dead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Account {
    /// The guilty boxes, and the idea.
    pub verdict: Verdict,
    /// A goal that the guilty boxes shut off, and that the argument needs to be empty.
    pub empty_goal: Option<Cell>,
    /// Each is followed by those that go on from it.
    pub cases: Vec<TripCase>,
    /// Whether the cases are the whole argument. If not, they are tries, and search vouches for
    /// the rest.
    pub is_complete: bool,
}

/// Everything that can be tried with a box, or with a few that fare alike.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TripCase {
    /// How many cases lead up to it.
    pub depth: usize,
    /// "C4 down", or "Wherever C4 goes".
    pub name: String,
    /// The boxes that matter as it begins.
    pub boxes: Vec<Cell>,
    /// Where the player stands then.
    pub player: Cell,
    /// The boxes whose pushes from there it is about.
    pub movers: Vec<Cell>,
    /// The squares to which its trips lead without getting a box stuck.
    pub stops: Vec<Cell>,
    /// The example that is shown.
    pub pushes: Vec<Push>,
    /// The boxes at fault after the example.
    pub at_fault: Vec<Cell>,
    /// What comes of it.
    pub why: String,
}

/// One push of an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Push {
    /// Where the box stands before.
    #[cfg_attr(feature = "serde", serde(rename = "box"))]
    pub from: Cell,
    /// Which way it goes.
    #[cfg_attr(feature = "serde", serde(rename = "push", with = "super::push_letter"))]
    pub direction: Direction,
}

impl Push {
    /// `position` after this push.
    pub fn after(self, position: &Position) -> Position {
        let moved = |cell| match cell == self.from {
            true => self.from.step(self.direction),
            false => cell,
        };
        Position::new(self.from, position.boxes().map(moved))
    }
}

/// The time to read `text` beside a board.
pub fn reading_ms(text: &str) -> u32 {
    GLANCE_MS + WORD_MS * text.split(' ').count() as u32
}

impl TripCase {
    /// The position after the first `made` pushes of the example.
    pub fn position(&self, made: usize) -> Position {
        let start = Position::new(self.player, self.boxes.iter().copied());
        (self.pushes.iter().take(made)).fold(start, |position, push| push.after(&position))
    }

    /// The time for which each push of the example is shown.
    pub fn push_ms(&self) -> u32 {
        PUSH_MS.min(EXAMPLE_MS / self.pushes.len().max(1) as u32)
    }

    /// The time to read its name, watch the example, and read what comes of it.
    fn watching_ms(&self) -> u32 {
        reading_ms(&self.name) + self.push_ms() * self.pushes.len() as u32 + reading_ms(&self.why)
    }
}

impl Account {
    /// The account that has nothing to add to `verdict`.
    pub(crate) const fn bare(verdict: Verdict) -> Self {
        Self {
            verdict,
            empty_goal: None,
            cases: Vec::new(),
            is_complete: false,
        }
    }

    /// The time to watch all of it.
    pub fn seconds(&self) -> u32 {
        let cases = self.cases.iter().map(TripCase::watching_ms);
        (reading_ms(&self.verdict.why) + cases.sum::<u32>()).div_ceil(1000)
    }
}
