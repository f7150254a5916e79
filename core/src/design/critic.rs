//! All that is said about a level as it stands.

use alloc::vec::Vec;

use super::shared::SharedPushes;
use super::{IdleBoxes, SpareFloor};
use crate::difficulty::{Rater, Rating};
use crate::level::{Cell, Direction, Level};
use crate::solve::Options;
use crate::work::MS;

/// The work for one trial, and for all those of one question.
const TRIAL: u64 = 600 * MS;
const QUESTION: u64 = 2000 * MS;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Critique {
    pub rating: Rating,
    /// Each need never move.
    pub idle_boxes: Vec<Cell>,
    /// With all of it walled up, there is still a solution as short as the rating's.
    pub spare_floor: Vec<Cell>,
    /// Every solution pushes a box from each of these cells in that direction.
    pub shared_pushes: Vec<(Cell, Direction)>,
    /// Whether it is proved that the three lists lack nothing.
    pub is_complete: bool,
}

pub struct Critic {
    level: Level,
    memory: usize,
    rater: Rater,
    questions: Option<Questions>,
}

struct Questions {
    idle: IdleBoxes,
    spare: SpareFloor,
    shared: SharedPushes,
    /// How many are done with, in that order, and the work on the next.
    done: usize,
    work: u64,
    is_cut_short: bool,
}

impl Critic {
    pub fn new(level: &Level, options: &Options) -> Self {
        Self {
            level: level.clone(),
            memory: options.memory,
            rater: Rater::new(level, options),
            questions: None,
        }
    }

    /// Does about `work` units of work, and tells whether there is more.
    pub fn step(&mut self, work: u64) -> bool {
        if let Some(questions) = &mut self.questions {
            return questions.step(work);
        } else if self.rater.step(work) {
            return true;
        }
        let (level, memory) = (&self.level, self.memory);
        self.questions = self.rater.rating().map(|rating| Questions {
            idle: IdleBoxes::new(level, &rating.solution, TRIAL, memory),
            spare: SpareFloor::new(level, &rating.solution, TRIAL, memory),
            shared: SharedPushes::new(level, &rating.solution, TRIAL, memory),
            // Where the fewest moves were out of reach, so are the trials.
            done: if rating.is_shortest {
                0
            } else {
                Questions::COUNT
            },
            work: 0,
            is_cut_short: !rating.is_shortest,
        });
        self.questions.is_some()
    }

    /// What is known so far, once the level is rated. The lists only grow.
    pub fn critique(&self) -> Option<Critique> {
        let Questions {
            idle,
            spare,
            shared,
            done,
            is_cut_short,
            ..
        } = self.questions.as_ref()?;
        let is_exact = idle.is_exact && spare.is_exact && shared.is_exact;
        Some(Critique {
            rating: self.rater.rating()?.clone(),
            idle_boxes: idle.cells.clone(),
            spare_floor: spare.cells.clone(),
            shared_pushes: shared.pushes.iter().map(|it| (it.from, it.way)).collect(),
            is_complete: *done == Questions::COUNT && is_exact && !is_cut_short,
        })
    }
}

impl Questions {
    const COUNT: usize = 3;

    fn step(&mut self, mut work: u64) -> bool {
        while self.done < Self::COUNT && work > 0 {
            let mut piece = 1;
            let has_more = match self.done {
                0 => self.idle.advance(&mut piece),
                1 => self.spare.advance(&mut piece),
                _ => self.shared.advance(&mut piece),
            };
            (work, self.work) = (work.saturating_sub(piece), self.work + piece);
            if !has_more || self.work > QUESTION {
                self.is_cut_short |= has_more;
                (self.done, self.work) = (self.done + 1, 0);
            }
        }
        self.done < Self::COUNT
    }
}
