//! One attempt: a schedule, and the rounds that settle its collisions.

use alloc::vec::Vec;

use super::choice::{Suspects, slots};
use super::errands::Errand;
use super::floor::{Cost, FIRST_PENALTY, NEVER};
use super::router::{Request, Router};
use super::scene::Scene;
use super::schedule::{BoxId, Collision, Entry, Kind, Schedule};
use super::style::{Admission, Style};
use crate::geometry::{Board, Push, Square};
use crate::kit::dice::Dice;
use crate::work;

/// The penalties decay once in this many rounds.
const DECAY_PERIOD: u32 = 50;
/// The next box is admitted after this many rounds, even if collisions remain.
const ADMISSION_PATIENCE: u32 = 150;
/// A new box is first tried within this limit, which then doubles. A low limit makes a quick search.
const FIRST_LIMIT: Cost = 2 * FIRST_PENALTY;
/// The thousandths that the penalties lose in each round without a collision.
const EASING: Cost = 20;

pub(super) struct Negotiation {
    pub(super) scene: Scene,
    style: Style,
    /// The boxes that have yet to join, the next one last.
    waiting: Vec<Errand>,
    /// The rounds so far, and the one in which a box last joined.
    rounds: u32,
    admitted_at: u32,
    saved: Schedule,
    dice: Dice,
}

impl Negotiation {
    pub(super) fn new(board: &Board, style: Style, waiting: Vec<Errand>, dice: Dice) -> Self {
        Self {
            scene: Scene::new(board, style.prices),
            style,
            waiting,
            rounds: 0,
            admitted_at: 0,
            saved: Schedule::default(),
            dice,
        }
    }

    /// Starts from the `pushes` of a solution, with every collision dearer by `penalty`.
    pub(super) fn adopt(&mut self, board: &Board, pushes: &[Push], penalty: Cost, work: &mut u64) {
        let (scene, mut ids) = (&mut self.scene, board.map(0));
        (board.starts().iter().zip(0..)).for_each(|(&at, id)| ids[at] = id);
        for &push in pushes {
            let entry = Entry::new(board, ids[push.square], push);
            ids[entry.to] = entry.id;
            scene.schedule.entries.push(entry);
        }
        scene.schedule.is_routed.fill(true);
        scene.is_wanted = board.marks(board.goals());
        scene.floor.penalties.raise_all(penalty);
        scene.endings.raise_all(penalty);
        self.waiting.clear();
        *work += scene.review(board, None);
    }

    /// The boxes that have yet to join, and the collisions. A solution has neither.
    pub(super) fn faults(&self) -> usize {
        self.waiting.len() + self.scene.schedule.collisions.len()
    }

    /// Admits a box, or reroutes a few. `None` if a box has no route at all.
    pub(super) fn round(&mut self, board: &Board, router: &mut Router) -> Option<()> {
        self.rounds += 1;
        let is_due = self.style.admission == Admission::Together
            || self.scene.schedule.collisions.is_empty()
            || self.rounds > self.admitted_at + ADMISSION_PATIENCE;
        if let Some(errand) = self.waiting.pop_if(|_| is_due) {
            self.admitted_at = self.rounds;
            return self.admit(board, router, errand);
        }
        if self.rounds.is_multiple_of(DECAY_PERIOD) {
            self.scene.compact();
            self.decay(board, self.style.decay, &mut router.work);
            return Some(());
        }
        if self.scene.schedule.collisions.is_empty() {
            // It is a solution, so cheaper collisions must tempt a box into a shorter route.
            self.decay(board, EASING, &mut router.work);
            let id = self.dice.below(board.starts().len());
            let time = self.dice.below(self.scene.schedule.entries.len());
            let (kind, square) = (Kind::Walk, board.starts()[id]);
            self.reroute(
                board,
                router,
                &[id as BoxId],
                Collision { kind, time, square },
            );
            return Some(());
        }
        let collision = self.dice.pick(&self.scene.schedule.collisions);
        self.scene.penalise(collision, self.style.rise);
        let schedule = &mut self.scene.schedule;
        let ids = Suspects::of(board, schedule, collision, &mut self.dice).draw(schedule);
        router.work += work::CHOOSE_BOXES.of(schedule.entries.len() + board.starts().len());
        self.reroute(board, router, &ids, collision);
        Some(())
    }

    fn decay(&mut self, board: &Board, thousandths: Cost, work: &mut u64) {
        self.scene.floor.penalties.decay(thousandths);
        self.scene.overlaps.decay(thousandths);
        self.scene.endings.decay(thousandths);
        *work += self.scene.review(board, Some(Square::WALL));
    }

    fn admit(&mut self, board: &Board, router: &mut Router, errand: Errand) -> Option<()> {
        self.scene.is_wanted[errand.goal] = true;
        router.work += self.scene.review(board, None);
        let (start, prices) = (board.starts()[usize::from(errand.id)], self.style.prices);
        let least = Cost::from(board.apart(start, errand.goal)) * prices.push - prices.ending;
        let margins = core::iter::successors(Some(FIRST_LIMIT), |it| Some(2 * it));
        margins
            .take_while(|&it| it < NEVER / 2)
            .find_map(|margin| self.route(board, router, errand.id, (&[], start), least + margin))
    }

    /// Routes a box, with slots at and around some times and near a square.
    fn route(
        &mut self,
        board: &Board,
        router: &mut Router,
        id: BoxId,
        (times, centre): (&[usize], Square),
        limit: Cost,
    ) -> Option<()> {
        let request = Request {
            id,
            slots: &slots(board, &self.scene.schedule, times, centre, &mut self.dice),
            limit,
            seed: self.dice.below(u32::MAX as usize) as u64,
        };
        router.route(board, &mut self.scene, &request)?;
        router.work += self.scene.review(board, None);
        Some(())
    }

    /// Rips up some boxes for the sake of a `collision`, and routes them again in turn. If that would
    /// cost more than before, all stays as it was.
    fn reroute(&mut self, board: &Board, router: &mut Router, ids: &[BoxId], collision: Collision) {
        let schedule = &mut self.scene.schedule;
        self.saved.copy_from(schedule);
        let mut times: Vec<_> = ids
            .iter()
            .map(|&id| schedule.times_of(board, id, ids, collision))
            .collect();
        schedule.rip_up(ids);
        router.work += self.scene.review(board, Some(collision.square));
        for (at, &id) in ids.iter().enumerate() {
            let hope = self.scene.best_ending() * (ids.len() - 1 - at) as Cost;
            let slack =
                self.dice.below(self.style.slack as usize) as Cost + 2 * self.style.prices.noise;
            let limit = (self.saved.cost - self.scene.schedule.cost + slack + hope).min(NEVER / 2);
            if (self.route(board, router, id, (&times[at], collision.square), limit)).is_none() {
                return core::mem::swap(&mut self.scene.schedule, &mut self.saved);
            }
            let entries = self.scene.schedule.entries.iter().enumerate();
            for (new, _) in entries.filter(|it| at + 1 < ids.len() && it.1.id == id) {
                let later = times[at + 1..].iter_mut().flatten();
                later.for_each(|time| *time += usize::from(*time > new));
            }
        }
    }
}
