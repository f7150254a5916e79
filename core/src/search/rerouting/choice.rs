//! What a round works on: the boxes to rip up for a collision, and the slots in which they may move.

use alloc::{vec, vec::Vec};

use super::schedule::{BoxId, Collision, Kind, Schedule};
use crate::geometry::{Board, Square};
use crate::kit::{dice::Dice, sort};

/// The slots that are drawn, besides those that the box used or collided in. Each costs two floods.
const DRAWN_SLOTS: usize = 6;
/// A slot near a square is the nearest of this many.
const SLOT_CANDIDATES: usize = 3;
/// A slot around a time is up to a power of two pushes away, with an exponent up to this.
const MOST_SLOT_SPREAD: usize = 5;
/// One in this many stays within a trip of another box, and the others go to its beginning.
const MID_TRIP_ODDS: usize = 4;
/// A neighbour is the nearest of one in this many boxes.
const NEIGHBOUR_ODDS: usize = 4;
/// The boxes for an empty goal are the nearest, give or take this many steps.
const VACANCY_BLUR: usize = 6;

/// Which boxes to rip up.
#[derive(Clone, Copy)]
enum Rip {
    /// The box that is in the way, the one being pushed, or one near them.
    Obstacle,
    Mover,
    Neighbour,
    /// Boxes are alike, so of two that meet, either may go on. Where the player is the one who
    /// collides, this is the box pushed last, which may have shut the way.
    Exchange,
    Both,
    WithNeighbour,
    /// The boxes of the next few trips, or of the last: only together can they spare a walk.
    Trips,
    Any,
}

/// With their odds. Single boxes gain the most for their work.
const RIPS: [(Rip, usize); 8] = [
    (Rip::Obstacle, 15),
    (Rip::Mover, 10),
    (Rip::Exchange, 15),
    (Rip::Neighbour, 7),
    (Rip::Both, 3),
    (Rip::WithNeighbour, 3),
    (Rip::Trips, 1),
    (Rip::Any, 2),
];
const MOST_TRIPS: usize = 4;

/// The boxes that have to do with a collision.
pub(super) struct Suspects<'a> {
    collision: Collision,
    obstacle: BoxId,
    mover: BoxId,
    /// The box pushed before a walk, or else the mover.
    last: BoxId,
    neighbour: BoxId,
    dice: &'a mut Dice,
}

impl<'a> Suspects<'a> {
    pub(super) fn of(
        board: &Board,
        schedule: &Schedule,
        collision: Collision,
        dice: &'a mut Dice,
    ) -> Self {
        let Collision { kind, time, square } = collision;
        let squares = schedule.squares(board, time);
        let apart = |id: usize| usize::from(board.apart(squares[id], square));
        // The box for which `key` is least, in a tie any.
        let mut least = |key: &dyn Fn(usize, &mut Dice) -> usize| {
            let routed = (0..squares.len()).filter(|&id| schedule.is_routed[id]);
            (routed.min_by_key(|&id| (key(id, dice), dice.below(1 << 16)))).unwrap_or(0) as BoxId
        };
        let blurred = |id: usize, dice: &mut Dice| {
            apart(id).min(board.apart(board.starts()[id], square).into()) + dice.below(VACANCY_BLUR)
        };
        let obstacle = match kind {
            Kind::Vacancy => least(&blurred),
            _ => least(&|id, _| apart(id)),
        };
        let mover = match kind {
            Kind::Vacancy => least(&blurred),
            Kind::Surplus => least(&|id, _| apart(id) + usize::from(id == usize::from(obstacle))),
            _ => schedule.entries[time].id,
        };
        let before = time.checked_sub(1).filter(|_| kind == Kind::Walk);
        Self {
            collision,
            obstacle,
            mover,
            last: before.map_or(mover, |time| schedule.entries[time].id),
            neighbour: least(&|id, dice| apart(id) + (dice.below(NEIGHBOUR_ODDS) << 8)),
            dice,
        }
    }

    /// Some of them, in the order in which to route them again.
    pub(super) fn draw(self, schedule: &mut Schedule) -> Vec<BoxId> {
        let Self {
            obstacle,
            mover,
            last,
            neighbour,
            dice,
            ..
        } = self;
        let Collision { kind, time, .. } = self.collision;
        let mut lot = dice.below(RIPS.iter().map(|it| it.1).sum());
        let drawn = RIPS
            .iter()
            .find(|it| lot.checked_sub(it.1).inspect(|&rest| lot = rest).is_none());
        let mut ids = match drawn.map_or(Rip::Any, |it| it.0) {
            Rip::Obstacle => vec![obstacle],
            Rip::Mover => vec![mover],
            Rip::Neighbour => vec![neighbour],
            Rip::Exchange if kind == Kind::Push => {
                schedule.exchange(time + 1, [mover, obstacle]);
                vec![dice.pick(&[mover, obstacle])]
            }
            Rip::Exchange => vec![last],
            Rip::Both => vec![obstacle, dice.pick(&[mover, last])],
            Rip::WithNeighbour => vec![dice.pick(&[obstacle, mover, last]), neighbour],
            Rip::Trips => {
                let (before, after) = schedule.entries.split_at(time);
                let mut ids: Vec<BoxId> = match dice.below(2) {
                    0 => after.iter().map(|it| it.id).collect(),
                    _ => before.iter().rev().map(|it| it.id).collect(),
                };
                ids.dedup();
                ids.truncate(dice.between(2, MOST_TRIPS));
                ids
            }
            Rip::Any => vec![dice.below(schedule.is_routed.len()) as BoxId],
        };
        let mut drawn = Vec::new();
        while !ids.is_empty() {
            let id = ids.swap_remove(dice.below(ids.len()));
            drawn.extend(
                (schedule.is_routed[usize::from(id)] && !drawn.contains(&id)).then_some(id),
            );
        }
        drawn
    }
}

/// The `times` and the end, and some drawn around those times or with the player near `centre`.
pub(super) fn slots(
    board: &Board,
    schedule: &Schedule,
    times: &[usize],
    centre: Square,
    dice: &mut Dice,
) -> Vec<usize> {
    let (entries, end) = (&schedule.entries, schedule.entries.len());
    let mut slots: Vec<usize> = times.iter().map(|&time| time.min(end)).collect();
    slots.extend([end, dice.pick(&[0, end])]);
    for turn in 0..DRAWN_SLOTS {
        let mut time = if turn % 2 == 0 && !times.is_empty() {
            let spread = 1 << dice.between(1, MOST_SLOT_SPREAD);
            end.min((dice.pick(times) + dice.between(0, 2 * spread)).saturating_sub(spread))
        } else {
            let apart = |&time: &usize| {
                entries
                    .get(time)
                    .map_or(u8::MAX, |it| board.apart(it.from, centre))
            };
            let drawn = (0..SLOT_CANDIDATES).map(|_| dice.between(0, end));
            drawn.min_by_key(apart).unwrap_or(end)
        };
        if dice.below(MID_TRIP_ODDS) != 0 {
            while (1..end).contains(&time) && entries[time].id == entries[time - 1].id {
                time -= 1;
            }
        }
        slots.push(time);
    }
    sort::few(&mut slots, |&time| time);
    slots.dedup();
    slots
}
