//! From a solution to points, and from points to a grade.

use alloc::vec::Vec;

use crate::level::{Cell, Direction, Moves};

/// The points for each trip, turn and retreat are 1. These two show that boxes are in each other's
/// way, which is what holds people up most.
const RETURN: u32 = 2;
const TANGLE: u32 = 2;

/// A band of [`Difficulty`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Grade {
    /// Under 20 points: most boxes go straight to a goal.
    Easy,
    /// From 20 points.
    #[default]
    Medium,
    /// From 40 points.
    Hard,
    /// From 70 points.
    Expert,
}

impl Grade {
    /// From the easiest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The name used in options and results.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

/// The estimate, in points. More is harder, and there is no most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Difficulty(u32);

impl Difficulty {
    /// The estimate that has these points.
    pub const fn new(points: u32) -> Self {
        Self(points)
    }

    /// The estimate for a level, if `solution` is a good one. Walking counts for nothing.
    ///
    /// | Points | For each |
    /// |--:|---|
    /// | 1 | Trip: a run of pushes of one box |
    /// | 2 | Return: a trip of a box that has made one before |
    /// | 2 | Tangle: a change, after the first, between the half of the boxes that is finished first and the rest |
    /// | 1 | Turn of a box within a trip |
    /// | 1 | Retreat: a push that takes a box away from where it ends |
    pub fn of(solution: &Moves) -> Self {
        // Cells wrap round, and a level is narrower than that, so any start will do.
        let start = Cell::new(128, 128);
        // Each box that has moved, where it stands now, with the number of its latest trip.
        let mut boxes: Vec<(Cell, usize)> = Vec::new();
        let (mut trips, mut pushed) = (Vec::new(), Vec::with_capacity(solution.pushes()));
        let (mut turns, mut last) = (0, None::<(usize, Push)>);
        for push in pushes(start, solution) {
            let number = match last {
                Some((number, last)) if last.to() == push.from => {
                    turns += u32::from(last.way != push.way);
                    number
                }
                _ => {
                    let known = boxes.iter().position(|&(cell, _)| cell == push.from);
                    trips.push(known.unwrap_or(boxes.len()));
                    boxes.extend(known.is_none().then_some((push.from, 0)));
                    trips[trips.len() - 1]
                }
            };
            boxes[number] = (push.to(), trips.len() - 1);
            pushed.push((number, push));
            last = Some((number, push));
        }
        let retreats = pushed.iter().filter(|&&(number, push)| {
            let end = boxes[number].0;
            let gap = |cell: Cell| {
                u32::from(cell.row.abs_diff(end.row)) + u32::from(cell.column.abs_diff(end.column))
            };
            gap(push.to()) > gap(push.from)
        });
        let mut last_trips = (0..trips.len()).filter(|&trip| boxes[trips[trip]].1 == trip);
        let halfway = last_trips.nth(boxes.len() / 2).unwrap_or(0);
        let is_early = |number: usize| boxes[number].1 < halfway;
        let changes = (trips.windows(2)).filter(|pair| is_early(pair[0]) != is_early(pair[1]));
        let tangles = changes.count().saturating_sub(1) as u32;
        let returns = (trips.len() - boxes.len()) as u32;
        let plain = (trips.len() + retreats.count()) as u32 + turns;
        Self(plain + RETURN * returns + TANGLE * tangles)
    }

    /// The number.
    pub const fn points(self) -> u32 {
        self.0
    }

    /// Its band.
    pub const fn grade(self) -> Grade {
        match self.0 {
            ..20 => Grade::Easy,
            20..40 => Grade::Medium,
            40..70 => Grade::Hard,
            70.. => Grade::Expert,
        }
    }
}

/// A box's move by one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub(crate) from: Cell,
    pub(crate) way: Direction,
}

impl Push {
    pub(crate) fn to(self) -> Cell {
        self.from.step(self.way)
    }
}

/// The pushes of `moves`, for a player who starts on `player`.
pub(crate) fn pushes(mut player: Cell, moves: &Moves) -> impl Iterator<Item = Push> + '_ {
    moves.as_slice().iter().filter_map(move |step| {
        player = player.step(step.direction);
        step.is_push.then_some(Push {
            from: player,
            way: step.direction,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{format::replay, testing::level};

    #[test]
    fn each_feature_earns_its_points() {
        let room = level("#########|#       #|#@$  .  #|# $  .  #|#       #|#########");
        for (lurd, points) in [
            ("", 0),
            ("RRRllldRRR", 2),
            // Walking is free.
            ("udRRRllldduRRR", 2),
            // A return, and with it a tangle.
            ("RldRRRlluRR", 3 + RETURN + TANGLE),
            // One trip, with a retreat and a turn.
            ("RRRRurrdL", 3),
        ] {
            let moves = replay(&room, lurd).unwrap().moves;
            assert_eq!(Difficulty::of(&moves).points(), points, "{lurd}");
        }
    }
}
