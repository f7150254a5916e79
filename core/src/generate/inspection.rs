//! From a candidate to a finished level: the player's place, the trimming, and the proofs.

use alloc::boxed::Box;

use super::Generated;
use super::appraisal::Candidate;
use super::room::Room;
use super::shape::{self, Shape};
use crate::design::{IdleBoxes, SpareFloor};
use crate::difficulty::{Outcome, Rater, Trial};
use crate::kit::dice::Dice;
use crate::level::{Cell, Level, Position};
use crate::solve::Options;
use crate::work::MS;

/// For each search. A table of the room was built with less, so they seldom run out.
const TRIAL: u64 = 500 * MS;
const MEMORY: usize = 256 << 20;
/// The player starts up to this many steps from the first push, so as not to give it away.
const FIRST_WALK: usize = 4;

pub(super) enum Inspection {
    Solving(Trial),
    Testing(IdleBoxes, Box<SpareFloor>),
    Rating(Level, Rater),
}

impl Inspection {
    pub(super) fn new(candidate: &Candidate, dice: &mut Dice) -> Self {
        let Candidate { start, used, .. } = candidate;
        let room = Room {
            floor: *used,
            ..candidate.room
        };
        let free = room.floor - shape::of(start.boxes().map(shape::bit));
        let mut near = Shape::only(shape::bit(start.player()));
        for _ in 0..FIRST_WALK {
            near = near | shape::beside(near) & free;
        }
        let player = shape::any(near - room.goals, dice).map_or(start.player(), shape::cell);
        let level = room.level(&Position::new(player, start.boxes()), Cell::default());
        Self::Solving(Trial::new(level, TRIAL, MEMORY))
    }

    /// Does a piece of work, and adds it to `work`. At the end it gives the level, unless that has
    /// an idle box or something could not be proved.
    pub(super) fn advance(&mut self, work: &mut u64) -> Option<Option<Generated>> {
        match self {
            Self::Solving(trial) => {
                let Outcome::Solved(solution) = trial.advance(work)? else {
                    return Some(None);
                };
                // Walls make no box idle that was not, so the two tests need not wait for each other.
                *self = Self::Testing(
                    IdleBoxes::new(&trial.level, &solution, TRIAL, MEMORY),
                    Box::new(SpareFloor::new(&trial.level, &solution, TRIAL, MEMORY)),
                );
            }
            Self::Testing(idle, spare) => {
                if !(idle.cells.is_empty() && idle.is_exact && spare.is_exact) {
                    return Some(None);
                } else if !idle.advance(work) && !spare.advance(work) {
                    let level = outlined(&spare.level);
                    let rater = Rater::new(&level, &Options::default());
                    *self = Self::Rating(level, rater);
                }
            }
            Self::Rating(level, rater) => {
                if !rater.advance(work) || rater.is_past_proving() {
                    return Some(rater.rating().map(|rating| Generated {
                        level: level.clone(),
                        rating: rating.clone(),
                    }));
                }
            }
        }
        None
    }
}

/// `level` without a margin, and with only the walls that touch its floor.
fn outlined(level: &Level) -> Level {
    let inside = level.cells().filter(|&cell| level.is_inside(cell));
    let room = Room {
        floor: shape::of(inside.map(shape::bit)),
        goals: shape::of(level.goals().map(shape::bit)),
    };
    let (first, _) = shape::bounds(room.floor);
    room.level(level.start(), Cell::new(first.row - 1, first.column - 1))
}
