//! A short search for the fewest moves of a small level, which may give up.

use super::Push;
use crate::kit::budget::Budget;
use crate::level::{Level, Moves};
use crate::tablebase::{Ending, Meeting};

/// What setting up the two waves costs, for each cell of the level.
const SET_UP: u64 = 6;
/// With more placements of the boxes than this, the waves seldom meet, and get a small part of the
/// work that was allowed.
const HOPELESS: u64 = 10_000_000_000;
const HOPELESS_PARTS: u64 = 20;

pub(crate) enum Outcome {
    /// By these moves, replayed, and by no fewer.
    Solved(Moves),
    /// It is proved that there is no solution of the kind that was asked for.
    Refuted,
    Unknown,
}

pub(crate) struct Trial {
    pub(crate) level: Level,
    meeting: Option<Meeting>,
    most_moves: usize,
    most_work: u64,
    work: u64,
}

impl Trial {
    pub(crate) fn new(level: Level, most_work: u64, memory: usize) -> Self {
        let meeting = Meeting::new(&level, &Budget::new(memory));
        let is_hopeless = (meeting.as_ref()).is_some_and(|it| it.most_placements() > HOPELESS);
        Self {
            level,
            meeting,
            most_moves: usize::MAX,
            most_work: most_work / if is_hopeless { HOPELESS_PARTS } else { 1 },
            work: 0,
        }
    }

    /// Asks for a solution of at most `most_moves`.
    pub(crate) fn within(self, most_moves: usize) -> Self {
        Self { most_moves, ..self }
    }

    /// Asks for a solution that never makes `push`.
    pub(crate) fn without(mut self, push: Push) -> Self {
        if let Some(meeting) = &mut self.meeting {
            meeting.bar(push.from, push.way);
        }
        self
    }

    /// Does a few microseconds of work, and adds it to `work`.
    pub(crate) fn advance(&mut self, work: &mut u64) -> Option<Outcome> {
        if self.work == 0 {
            *work += SET_UP * (self.level.width() * self.level.height()) as u64;
        }
        let Some(meeting) = &mut self.meeting else {
            return Some(Outcome::Unknown);
        };
        let (ending, done) = meeting.advance();
        (*work, self.work) = (*work + done, self.work + done);
        Some(match ending {
            Some(Ending::Solved(moves)) if moves.len() <= self.most_moves => {
                match self.level.replay(moves) {
                    Ok(replay) if replay.solved => Outcome::Solved(replay.moves),
                    _ => Outcome::Unknown,
                }
            }
            Some(Ending::Solved(_) | Ending::Unsolvable) => Outcome::Refuted,
            None if meeting.lower_bound() as usize > self.most_moves => Outcome::Refuted,
            None if self.work <= self.most_work => return None,
            None | Some(Ending::OutOfMemory) => Outcome::Unknown,
        })
    }
}
