//! The local search for one level.

use super::Recipe;
use super::appraisal::{Brief, Candidate};
use super::inspection::Inspection;
use super::room::{Room, Style};
use crate::difficulty::Rating;
use crate::kit::dice::Dice;
use crate::kit::{checksum::checksum, mix::mix};
use crate::level::Level;
use crate::work::MS;

/// After this many rounds the level nearest to the recipe has to do, if there is any.
const ROUNDS: u64 = 10;
/// But short rounds go on until they have had this much work.
const PATIENCE: u64 = 100 * MS;
/// A room that misses gets this many rounds before a new one is drawn.
const ROUNDS_PER_ROOM: u64 = 2;
/// The first of this many parts of a room's first round goes to drawing others.
const DRAWING_PARTS: u64 = 5;
/// A change stays if it loses no more merit than this, which falls to nothing during a round.
const TOLERANCE: u64 = 24;
/// The points at which an expert level's first round, and a later one, ends. Going on would take a
/// third longer and add a twentieth to them.
const PLENTY: u32 = 102;
const ENOUGH: u32 = 83;
/// The work of drawing or changing a room.
const DRAW: u64 = 60;

/// A finished level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Generated {
    /// Each of its boxes has to move, and a wall on any of its floor would cost moves or the game.
    pub level: Level,
    /// Its difficulty, and a solution that is proved to have the fewest moves.
    pub rating: Rating,
}

/// Makes one level. It owns no clock and no thread: call [`step`](Self::step) in a loop.
pub struct Generator {
    recipe: Recipe,
    dice: Dice,
    brief: Brief,
    /// The work so far, that of a round, and the rounds that have ended and when the last did.
    work: u64,
    round_work: u64,
    rounds: u64,
    round_start: u64,
    current: Option<Candidate>,
    best: Option<Candidate>,
    inspection: Option<Inspection>,
    made: Option<Generated>,
    is_over: bool,
}

impl Generator {
    /// The level depends on these three alone: not on the machine, nor on how the work is sliced.
    pub fn new(recipe: &Recipe, seed: &str, number: u64) -> Self {
        let Recipe { boxes, aims, .. } = *recipe;
        let kind = mix(u64::from(aims.0) << 8 | boxes as u64);
        let mut dice = Dice::new(mix(checksum(seed.as_bytes()) ^ kind).wrapping_add(number));
        let aim = dice.between(aims.0 as usize, aims.1 as usize) as u32;
        let (round_work, table_work) = effort(aims.0, boxes);
        Self {
            recipe: *recipe,
            brief: Brief {
                aim,
                style: Style::draw(recipe, aim, &mut dice),
                table_work,
                failures: 0,
                most_packed: if aim < 20 { 0 } else { boxes as u32 / 2 },
            },
            dice,
            work: 0,
            round_work,
            rounds: 0,
            round_start: 0,
            current: None,
            best: None,
            inspection: None,
            made: None,
            is_over: false,
        }
    }

    /// Does about `work` units of work, as [`Solver::step`](crate::solve::Solver::step) does, and
    /// tells whether there is more. With many boxes a step can take some hundredths of a second.
    pub fn step(&mut self, work: u64) -> bool {
        let end = self.work.saturating_add(work);
        while !self.is_over && self.work <= end {
            if let Some(inspection) = &mut self.inspection {
                if let Some(made) = inspection.advance(&mut self.work) {
                    self.end_round(made);
                }
            } else if self.work < self.round_start + self.round_work && !self.has_enough() {
                self.try_a_room();
            } else if let Some(best) = self.best.as_ref().filter(|it| !it.is_any_box_idle) {
                self.inspection = Some(Inspection::new(best, &mut self.dice));
            } else {
                self.end_round(None);
            }
        }
        !self.is_over
    }

    /// The level, after the last step and not before. If the size and the boxes do not allow the
    /// difficulty, it is the nearest that was found.
    pub fn finish(self) -> Option<Generated> {
        self.made.filter(|_| self.is_over)
    }

    /// Whether the search for an expert level, whose aim is seldom met, may end its round early.
    fn has_enough(&self) -> bool {
        let enough = if self.rounds == 0 { PLENTY } else { ENOUGH };
        let is_enough = |best: &Candidate| best.points >= enough && !best.is_any_box_idle;
        self.recipe.accepted.1 == u32::MAX
            && self.work >= self.round_work / 2
            && self.best.as_ref().is_some_and(is_enough)
    }

    fn try_a_room(&mut self) {
        let (style, dice) = (&self.brief.style, &mut self.dice);
        let done = self.work - self.round_start;
        let is_drawing =
            self.rounds.is_multiple_of(ROUNDS_PER_ROOM) && done < self.round_work / DRAWING_PARTS;
        let parent = self.current.as_ref().filter(|_| !is_drawing);
        self.work += DRAW;
        let room = match parent {
            Some(parent) => parent.room.varied(style, dice),
            None => Room::draw(style, dice),
        };
        let known = parent.map(|parent| &parent.start);
        let Some(next) = room.and_then(|it| self.brief.appraise(it, known, &mut self.work)) else {
            return;
        };
        let tolerance = TOLERANCE * (self.round_work - done) / self.round_work;
        let tolerance = if is_drawing { 0 } else { tolerance as i32 };
        if self.best.as_ref().is_none_or(|it| next.merit > it.merit) {
            self.best = Some(next.clone());
        }
        if (self.current.as_ref()).is_none_or(|it| next.merit + tolerance >= it.merit) {
            self.current = Some(next);
        }
    }

    fn end_round(&mut self, made: Option<Generated>) {
        let miss = |made: &Generated| self.recipe.miss(made.rating.difficulty);
        self.made = self.made.take().into_iter().chain(made).min_by_key(miss);
        (self.rounds, self.round_start) = (self.rounds + 1, self.work);
        self.is_over = match self.made.as_ref().map(miss) {
            Some(0) => true,
            Some(_) => self.rounds >= ROUNDS && self.work >= PATIENCE,
            None => false,
        };
        (self.inspection, self.current) = (None, self.best.take());
        if self.rounds.is_multiple_of(ROUNDS_PER_ROOM) {
            (self.current, self.brief.failures) = (None, self.brief.failures + 1);
            self.brief.style = Style::draw(&self.recipe, self.brief.aim, &mut self.dice);
        }
    }
}

/// The work of a round, and the most for one table, by the least aim and the boxes. One round is
/// usually enough, and an easy level's is a few rooms.
fn effort(aim: u32, boxes: usize) -> (u64, u64) {
    let (round, table) = match aim {
        ..20 => (MS / 3, MS / 16),
        20..40 => (10 * MS, MS / 3),
        40..70 => (25 * MS, MS / 2),
        70.. => (40 * MS, MS * 3 / 5),
    };
    // Each box beyond four multiplies the placements by more than two.
    let factor = 1 << boxes.saturating_sub(4);
    (round * factor, table * factor)
}
