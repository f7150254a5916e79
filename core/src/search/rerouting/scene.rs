//! A schedule on its floor: what it costs, and where it collides.

use alloc::{vec, vec::Vec};

use super::floor::{Cost, FIRST_PENALTY, Floor, NEVER, Penalties};
use super::schedule::{BoxId, Collision, Entry, Kind, Schedule};
use super::style::Prices;
use super::walks::Walks;
use crate::geometry::{Board, Square, SquareMap};
use crate::search::Prefer;
use crate::work;

/// A walk through a box is planned again only where a change is this near that box.
const NEAR_A_CHANGE: u8 = 10;

pub(super) struct Scene {
    pub(super) schedule: Schedule,
    pub(super) floor: Floor,
    pub(super) prices: Prices,
    /// The goals that should get a box, and the penalties for a box too many or too few.
    pub(super) is_wanted: SquareMap<bool>,
    pub(super) endings: Penalties,
    /// What a push onto a box costs beyond a walk through it.
    pub(super) overlaps: Penalties,
    /// The squares of the walks, one walk after another.
    trail: Vec<Square>,
    walks: Walks,
}

impl Scene {
    /// With no box routed.
    pub(super) fn new(board: &Board, prices: Prices) -> Self {
        Self {
            schedule: Schedule {
                is_routed: vec![false; board.starts().len()],
                ..Schedule::default()
            },
            floor: Floor::new(board),
            prices,
            is_wanted: board.map(false),
            endings: Penalties::new(board, prices.ending),
            overlaps: Penalties::new(board, 0),
            trail: Vec::new(),
            walks: Walks::new(board, prices.step),
        }
    }

    /// Puts the routed boxes on their starts.
    pub(super) fn rewind(&mut self, board: &Board) {
        let starts = board.starts().iter().zip(&self.schedule.is_routed);
        (self.floor).load(starts.filter(|it| *it.1).map(|it| *it.0));
    }

    /// Its squares, without the one that it sets out from.
    #[inline]
    pub(super) fn walk(&self, entry: &Entry) -> &[Square] {
        &self.trail[entry.walk[0] as usize..entry.walk[1] as usize]
    }

    /// What `prefer` counts first. The walks need not be the shortest.
    pub(super) fn count(&self, prefer: Prefer) -> usize {
        let entries = &self.schedule.entries;
        match prefer {
            Prefer::Pushes => entries.len(),
            Prefer::Moves => entries.iter().map(|it| 1 + self.walk(it).len()).sum(),
            Prefer::Trips => entries.chunk_by(|one, next| one.id == next.id).count(),
        }
    }

    /// Of a walk at the present time of the floor.
    #[inline]
    pub(super) fn walk_cost(&self, entry: &Entry) -> Cost {
        let costs = self.walk(entry).iter();
        (costs.map(|&at| self.floor.charge(at) + self.prices.step)).sum()
    }

    /// Of pushing a box onto `square`, at the present time of the floor.
    #[inline(always)]
    pub(super) fn push_cost(&self, square: Square) -> Cost {
        let history = self.floor.penalties.at(square) * self.prices.history / 1024;
        let overlaps = Cost::from(self.floor.boxes(square)) * self.overlaps.at(square);
        self.prices.push + history + self.floor.charge(square) + overlaps
    }

    pub(super) fn least_push_cost(&self) -> Cost {
        self.prices.push + FIRST_PENALTY * self.prices.history / 1024
    }

    /// Of being on `square` when another box is pushed onto it.
    #[inline(always)]
    pub(super) fn overlap_cost(&self, square: Square) -> Cost {
        self.floor.penalties.at(square) + self.overlaps.at(square)
    }

    /// The wanted goals that stay empty.
    pub(super) fn vacancies(&self) -> impl Iterator<Item = Square> {
        let collisions = self.schedule.collisions.iter().rev();
        let late = collisions.take_while(|it| it.time == self.schedule.entries.len());
        late.filter(|it| it.kind == Kind::Vacancy)
            .map(|it| it.square)
    }

    /// What one more box would add by ending on `goal`, once the floor is at the end.
    pub(super) fn ending_cost(&self, goal: Square) -> Cost {
        match self.is_wanted[goal] && self.floor.is_free(goal) {
            true => -self.endings.at(goal),
            false => self.endings.at(goal),
        }
    }

    /// The most that one more box could take off by its ending.
    pub(super) fn best_ending(&self) -> Cost {
        (self.vacancies().map(|at| self.endings.at(at)).max()).unwrap_or(0)
    }

    /// Raises the penalty of a collision.
    pub(super) fn penalise(&mut self, collision: Collision, by: Cost) {
        let penalties = match collision.kind {
            Kind::Walk => &mut self.floor.penalties,
            Kind::Push => &mut self.overlaps,
            Kind::Surplus | Kind::Vacancy => &mut self.endings,
        };
        let rise = penalties.raise(collision.square, by);
        let pays = |it: &&Collision| {
            it.square == collision.square
                && (it.kind == collision.kind
                    || (collision.kind, it.kind) == (Kind::Walk, Kind::Push))
        };
        self.schedule.cost += rise * self.schedule.collisions.iter().filter(pays).count() as Cost;
    }

    /// Plays the schedule, and finds its collisions and its cost. It plans the walks that are new or
    /// newly blocked, and those that go through a box near a `change`; the wall is near all. Returns
    /// the work.
    pub(super) fn review(&mut self, board: &Board, change: Option<Square>) -> u64 {
        self.rewind(board);
        self.schedule.collisions.clear();
        let is_near =
            |at| change.is_some_and(|it| it.is_wall() || board.apart(at, it) <= NEAR_A_CHANGE);
        let (mut player, mut last, mut cost) = (board.player(), BoxId::MAX, 0_i64);
        let (mut work, mut steps) = (0, 0);
        for time in 0..self.schedule.entries.len() {
            let mut entry = self.schedule.entries[time];
            let crossed = || (self.walk(&entry).iter()).filter(|&&at| !self.floor.is_free(at));
            let crossings = crossed().count() as u16;
            if entry.outset != player
                || crossings > 0
                    && (crossings != entry.crossings || crossed().any(|&at| is_near(at)))
            {
                work += self.plan_walk(board, player, &mut entry);
                self.schedule.entries[time] = entry;
            }
            if crossings > 0 || entry.crossings > 0 {
                self.note_crossings(time, &mut cost);
            }
            if !self.floor.is_free(entry.to) {
                let (kind, square) = (Kind::Push, entry.to);
                (self.schedule.collisions).push(Collision { kind, time, square });
            }
            steps += self.walk(&entry).len();
            let trip = if entry.id == last {
                0
            } else {
                self.prices.trip
            };
            cost += i64::from(trip + self.push_cost(entry.to));
            self.floor.shift(entry.from, entry.to);
            (player, last) = (entry.from, entry.id);
        }
        cost += self.note_endings(board) + steps as i64 * i64::from(self.prices.step);
        self.schedule.cost = cost.min(NEVER.into()) as Cost;
        work + work::REVIEW_PUSHES.of(self.schedule.entries.len() + steps / 8 + board.len() / 8)
    }

    fn plan_walk(&mut self, board: &Board, player: Square, entry: &mut Entry) -> u64 {
        let (first, mut work) = (self.trail.len(), 0);
        if player != entry.stand {
            work = (self.walks).spread(board, &self.floor, (player, entry.stand), NEVER);
            self.trail.extend(self.walks.back_from(entry.stand));
            self.trail[first..].reverse();
        }
        (entry.outset, entry.walk) = (player, [first, self.trail.len()].map(|it| it as u32));
        let crossed = self.walk(entry).iter();
        entry.crossings = crossed.filter(|&&at| !self.floor.is_free(at)).count() as u16;
        work
    }

    fn note_crossings(&mut self, time: usize, cost: &mut i64) {
        let [first, end] = self.schedule.entries[time].walk;
        for &square in &self.trail[first as usize..end as usize] {
            if !self.floor.is_free(square) {
                let kind = Kind::Walk;
                *cost += i64::from(self.floor.charge(square));
                (self.schedule.collisions).push(Collision { kind, time, square });
            }
        }
    }

    /// Returns their cost.
    fn note_endings(&mut self, board: &Board) -> i64 {
        let (time, mut cost) = (self.schedule.entries.len(), 0);
        for &square in board.goals() {
            let surplus = i64::from(self.floor.boxes(square)) - i64::from(self.is_wanted[square]);
            if surplus != 0 {
                let kind = if surplus > 0 {
                    Kind::Surplus
                } else {
                    Kind::Vacancy
                };
                cost += surplus.abs() * i64::from(self.endings.at(square));
                (self.schedule.collisions).push(Collision { kind, time, square });
            }
        }
        cost
    }

    /// Drops the walks that are no longer in the schedule.
    pub(super) fn compact(&mut self) {
        let old = core::mem::take(&mut self.trail);
        for entry in &mut self.schedule.entries {
            let ([first, end], start) = (entry.walk, self.trail.len() as u32);
            self.trail.extend(&old[first as usize..end as usize]);
            entry.walk = [start, start + end - first];
        }
    }
}
