//! The cheapest route of one more box through space and time, with the others' pushes as they are.
//!
//! It goes through the schedule once, and keeps for each square the least cost of having the box
//! there by now. While the box stands, it pays for each walk that it cuts and each push that hits
//! it. In a few *slots* between two pushes the player may make a detour to move it.

use alloc::vec::Vec;

use super::cuts::Cuts;
use super::floor::{Cost, NEVER};
use super::scene::Scene;
use super::schedule::{BoxId, Entry};
use super::trips::{Label, Progress, Slot, Trips, UNREACHED};
use crate::geometry::{Board, DistanceCache, FAR, LoneBox, Motion, Square, SquareMap};
use crate::kit::mix::mix;
use crate::search::Counts;
use crate::work;

/// What is asked of the router.
pub(super) struct Request<'a> {
    pub(super) id: BoxId,
    /// The times at which the box may move, in order, each once.
    pub(super) slots: &'a [usize],
    /// The most that it may add to the cost.
    pub(super) limit: Cost,
    pub(super) seed: u64,
}

pub(super) struct Router {
    /// The pushes from each square to the nearest goal.
    to_goal: SquareMap<u16>,
    distances: DistanceCache,
    progress: Progress,
    trips: Trips,
    cuts: Cuts,
    suspects: Vec<usize>,
    pub(super) counts: Counts,
    pub(super) work: u64,
}

impl Router {
    pub(super) fn new(board: &Board) -> Self {
        let mut lone_box = LoneBox::new(board);
        let work = lone_box.spread(board, Motion::Pull, board.goals());
        Self {
            to_goal: lone_box.distances(board),
            distances: DistanceCache::new(board),
            progress: Progress {
                resting: board.map(UNREACHED),
                reached: Vec::new(),
                to_go: board.map(0),
                noise: board.map(0),
            },
            trips: Trips::new(board, lone_box),
            cuts: Cuts::new(board),
            suspects: Vec::new(),
            counts: Counts::default(),
            work,
        }
    }

    /// Adds the box to the schedule, which must have been reviewed and then needs that again. `None`
    /// if it finds no route within the limit.
    pub(super) fn route(&mut self, board: &Board, scene: &mut Scene, ask: &Request) -> Option<()> {
        self.begin(board, scene, ask);
        let limit = ask.limit + scene.best_ending();
        let (mut player, mut slots) = (board.player(), ask.slots.iter().peekable());
        for time in 0..=scene.schedule.entries.len() {
            let next = scene.schedule.entries.get(time).copied();
            if slots.next_if_eq(&&time).is_some() {
                let chance = chance(ask.seed ^ time as u64, scene.prices.noise);
                self.prune(limit)?;
                // The trip takes the place of the walk to the next push.
                let saved = next.map_or(0, |entry| scene.walk_cost(&entry));
                let slot = Slot {
                    board,
                    scene,
                    progress: &self.progress,
                    time,
                    limit: limit - chance + saved,
                };
                self.work += self.trips.explore(&slot, player);
                self.counts.generated += self.trips.stops.len() as u64;
                self.trips
                    .stops
                    .iter_mut()
                    .for_each(|it| it.1.cost += chance - saved);
            }
            if let Some(entry) = &next {
                self.let_pass(board, scene, player, entry);
            }
            for (square, label) in self.trips.stops.drain(..) {
                let old = &mut self.progress.resting[square];
                self.progress
                    .reached
                    .extend((old.cost >= NEVER).then_some(square));
                *old = if label.cost < old.cost { label } else { *old };
            }
            if let Some(entry) = next {
                self.obstruct(entry.to, scene.overlap_cost(entry.to));
                scene.floor.shift(entry.from, entry.to);
                player = entry.from;
            }
        }
        self.work += work::REVIEW_PUSHES.of(scene.schedule.entries.len());
        let goals = self
            .progress
            .reached
            .iter()
            .filter(|&&at| board.is_goal(at));
        let (cost, goal) = (goals
            .map(|&at| (self.progress.resting[at].cost + scene.ending_cost(at), at)))
        .min()?;
        (cost <= ask.limit).then_some(())?;
        let mut last = self.progress.resting[goal].last;
        while let Some(link) = self.trips.links.get(last as usize) {
            let entry = Entry::new(board, ask.id, link.push);
            scene.schedule.entries.insert(link.time as usize, entry);
            last = link.before;
        }
        scene.schedule.is_routed[usize::from(ask.id)] = true;
        Some(())
    }

    fn begin(&mut self, board: &Board, scene: &mut Scene, ask: &Request) {
        scene.rewind(board);
        let (prices, start) = (scene.prices, board.starts()[usize::from(ask.id)]);
        self.counts.expanded += 1;
        // The bound counts from the best ending, and any but a vacancy is a surplus.
        let (push, best) = (scene.least_push_cost(), scene.best_ending());
        let far = |pushes: u16, more: Cost| match pushes {
            FAR => NEVER,
            _ => push * Cost::from(pushes) + more,
        };
        let rests = self.progress.to_go.iter_mut().zip(self.to_goal.iter());
        rests.for_each(|(rest, &pushes)| *rest = far(pushes, best + prices.ending));
        for goal in scene.vacancies() {
            let more = best - scene.endings.at(goal);
            let rests = (self.progress.to_go.iter_mut())
                .zip(self.distances.by(board, Motion::Pull, goal).iter());
            rests.for_each(|(rest, &pushes)| *rest = far(pushes, more).min(*rest));
            self.work += work::CLEAR_COSTS.of(board.len());
        }
        let names = (0..).map(|at: u64| !ask.seed ^ at);
        (self.progress.noise.iter_mut().zip(names))
            .for_each(|(noise, name)| *noise = chance(name, prices.noise));
        self.work += work::FLOOD.of(board.len() / 2) + self.distances.take_work();
        self.progress.resting.fill(UNREACHED);
        self.progress.resting[start] = Label {
            cost: 0,
            last: u32::MAX,
        };
        self.progress.reached.clear();
        self.progress.reached.push(start);
        self.trips.links.clear();
        self.trips.stops.clear();
    }

    /// Charges the box for resting on `square`, which something else needs.
    #[inline]
    fn obstruct(&mut self, square: Square, penalty: Cost) {
        if self.progress.resting[square].cost < NEVER {
            let cost = self.progress.resting[square].cost + penalty;
            self.progress.resting[square].cost = cost.min(NEVER - 1);
        }
    }

    /// Charges the box wherever it cuts the walk to `entry`.
    #[inline]
    fn let_pass(&mut self, board: &Board, scene: &Scene, player: Square, entry: &Entry) {
        let walk = scene.walk(entry);
        self.suspects.clear();
        (self.suspects)
            .extend((0..walk.len()).filter(|&at| self.progress.resting[walk[at]].cost < NEVER));
        if !self.suspects.is_empty() {
            for at in 0..self.suspects.len() {
                self.obstruct(walk[self.suspects[at]], scene.prices.detour);
            }
            self.work += (self.cuts).keep(board, &scene.floor, (player, walk), &mut self.suspects);
            for at in 0..self.suspects.len() {
                let square = walk[self.suspects[at]];
                self.obstruct(square, scene.floor.penalties.at(square));
            }
        }
    }

    /// Forgets the squares on which the box is over the `limit`. `None` if that is all of them.
    fn prune(&mut self, limit: Cost) -> Option<()> {
        let it = &mut self.progress;
        it.reached.retain(|&square| {
            let is_hopeful = it.resting[square].cost + it.to_go[square] <= limit;
            if !is_hopeful {
                it.resting[square] = UNREACHED;
            }
            is_hopeful
        });
        (!it.reached.is_empty()).then_some(())
    }
}

/// A cost below `most`, for whatever has this `name`.
#[inline(always)]
fn chance(name: u64, most: Cost) -> Cost {
    (((mix(name) >> 48) * most as u64) >> 16) as Cost
}
