//! The best start of a room, and how good a level the two would make.

use super::room::{Room, Style};
use super::shape::{self, Looks, Shape};
use crate::design::touched;
use crate::difficulty::{Difficulty, pushes};
use crate::kit::budget::Budget;
use crate::level::{Cell, Moves, Position};
use crate::tablebase::Tablebase;

/// The same on every platform, since it decides which tables are begun. None gets near it.
const TABLE_MEMORY: usize = 1 << 31;
/// The starts that are read from a table. More cost as much as they gain.
const STARTS: usize = 6;
/// The work of setting up a room, and of reading and judging a start, by the move.
const SET_UP: u64 = 700;
const READ_MOVE: u64 = 10;

// What a level loses in merit for each:
/// point of difficulty from its aim;
const POINT: i32 = 4;
/// box that is never moved, which rules it out;
const IDLE_BOX: i32 = 400;
/// box that starts on a goal;
const PACKED_BOX: i32 = 10;
/// step of walking beyond [`STEPS_PER_PUSH`];
const LONG_WALK: i32 = 3;
const STEPS_PER_PUSH: usize = 4;
/// cell that is never touched, which in a symmetric room would spoil the symmetry;
const SPARE_CELL: i32 = 1;
const SPARE_SYMMETRIC_CELL: i32 = 8;
/// partition that the rest lacks for its style, and each of that floor's flaws;
const PARTITION: i32 = 10;
const CORNER: i32 = 4;
const PINCH: i32 = 12;
const CORRIDOR: i32 = 2;
/// and group of goals beyond the first. It counts for half if the goals are symmetric.
const GOAL_GROUP: i32 = 20;

/// What an appraisal looks for, and how hard.
pub(super) struct Brief {
    pub(super) aim: u32,
    /// The rooms that have missed it. With each, the aim counts for more and the looks for less.
    pub(super) failures: u32,
    pub(super) style: Style,
    /// The work on a table. What a part of one knows is exact too.
    pub(super) table_work: u64,
    /// The most boxes that should start on goals.
    pub(super) most_packed: u32,
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) room: Room,
    pub(super) start: Position,
    /// The floor that its shortest solution touches.
    pub(super) used: Shape,
    pub(super) is_any_box_idle: bool,
    pub(super) points: u32,
    pub(super) merit: i32,
}

impl Brief {
    /// The best of some starts of `room`, `known` among them. It adds what it does to `work`.
    pub(super) fn appraise(
        &self,
        room: Room,
        known: Option<&Position>,
        work: &mut u64,
    ) -> Option<Candidate> {
        *work += SET_UP;
        let player = shape::cell((room.floor - room.goals).first()?);
        let solved = Position::new(player, room.goals.bits().map(shape::cell));
        let level = room.level(&solved, Cell::default());
        let mut table = Tablebase::new(&level, u64::MAX, &Budget::new(TABLE_MEMORY))?;
        *work += table.step(self.table_work).ok()?;
        // With many boxes, an unfinished table may have none with so few on goals.
        let mut starts = (self.most_packed..room.goals.len())
            .map(|most_packed| table.starts(STARTS, most_packed))
            .find(|starts| !starts.is_empty())?;
        starts.extend(known.cloned());
        let candidates = starts.into_iter().filter_map(|start| {
            let moves = table.replayed_solution(&start)?;
            *work += READ_MOVE * moves.len() as u64;
            Some(self.judge(room, start, &moves))
        });
        candidates.max_by_key(|candidate| candidate.merit)
    }

    fn judge(&self, room: Room, start: Position, solution: &Moves) -> Candidate {
        let used = shape::of(touched(start.player(), solution).map(shape::bit)) | room.goals;
        let boxes = shape::of(start.boxes().map(shape::bit));
        let moved = shape::of(pushes(start.player(), solution).map(|it| shape::bit(it.from)));
        let walking = (solution.len()).saturating_sub((1 + STEPS_PER_PUSH) * solution.pushes());
        let (looks, idle) = (Looks::of(used), (boxes - moved).len());
        let spare_cell = match self.style.symmetry {
            Some(_) => SPARE_SYMMETRIC_CELL,
            None => SPARE_CELL,
        };
        let goal_group = GOAL_GROUP
            / if shape::is_symmetric(room.goals) {
                2
            } else {
                1
            };
        let points = Difficulty::of(solution).points();
        let losses = [
            (POINT + self.failures as i32, points.abs_diff(self.aim)),
            (IDLE_BOX, idle),
            (PACKED_BOX, (boxes & room.goals).len()),
            (LONG_WALK, walking as u32),
            (spare_cell, (room.floor - used).len()),
            (
                PARTITION,
                self.style.partitions.saturating_sub(looks.partitions),
            ),
            (CORNER, looks.corners),
            (PINCH, looks.pinches),
            (CORRIDOR, looks.corridors),
            (goal_group, shape::parts(room.goals) - 1),
        ];
        Candidate {
            room,
            start,
            used,
            is_any_box_idle: idle > 0,
            points,
            merit: -losses
                .iter()
                .map(|&(each, count)| each * count as i32)
                .sum::<i32>(),
        }
    }
}
