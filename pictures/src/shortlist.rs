//! The best readings of a picture, between which the solver helps to choose.

use alloc::vec::Vec;
use core::ptr;

use super::candidate::{Candidate, Variant};
use super::doubt::{Contender, DEAD_RIVAL, ELSEWHERE, WIDE};
use super::limits::{Limits, Watch};
use super::quad::Quad;
use super::reading::Reading;
use super::weights::{self, Penalty};
use sokoscope_core::solve::{Options, Solver, Status};

/// The most readings that the solver tries, and how far behind the best they may be: its evidence
/// must be able to bring them close.
const LENGTH: usize = 6;
const REACH: Penalty = weights::UNSOLVABLE - weights::SOLVED + 2.0;
/// The solver's work on one reading: about a tenth of a second.
const WORK: u64 = 10_000_000;
/// The spells in which it is done.
const SPELLS: u64 = 20;

/// One or more readings of one grid, the best first.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Shortlist(Vec<Contender>);

impl Shortlist {
    /// The first variants of `best`. Each has met all other variants of `candidates`.
    pub(super) fn new(best: &Candidate, candidates: &[Candidate], watch: &Watch) -> Self {
        let first = best.variants.iter().take(LENGTH);
        let count = first
            .filter(|it| it.penalty < best.penalty() + REACH)
            .count();
        let contender = |(reading, variant): (_, &Variant)| {
            Contender::new(reading, variant.penalty, best.is_remembered(variant))
        };
        let mut list: Vec<Contender> = best
            .readings(count)
            .zip(&best.variants)
            .map(contender)
            .collect();
        for candidate in candidates {
            let (listed, handicap) = if ptr::eq(candidate, best) {
                (count, weights::NOTHING)
            } else {
                (0, ELSEWHERE)
            };
            for rival in candidate.variants[listed..]
                .iter()
                .take_while(|_| watch.goes_on())
            {
                let penalty = rival.penalty + handicap;
                for contender in list.iter_mut().filter(|it| penalty < it.penalty + WIDE) {
                    contender.meet(&candidate.sketch(rival), penalty);
                }
            }
        }
        Self(list)
    }

    /// The first of some `readings` of one grid, each with its penalty, the best first.
    pub(super) fn of(readings: Vec<(Reading, Penalty)>, is_remembered: bool) -> Self {
        let least = readings[0].1;
        let near = readings.into_iter().take(LENGTH);
        let near = near.filter(|&(_, penalty)| penalty < least + REACH);
        let contender = |(reading, penalty)| Contender::new(reading, penalty, is_remembered);
        Self(near.map(contender).collect())
    }

    pub(super) fn leader(&self) -> &Reading {
        &self.0[0].reading
    }

    /// Says where their grid lies in a photo.
    pub(super) fn set_corners(&mut self, corners: Quad) {
        (self.0.iter_mut()).for_each(|it| it.reading.corners = Some(corners));
    }

    /// The best reading once the solver has tried each, with its doubtful cells.
    pub fn settle(self) -> Reading {
        self.settle_watched(&Watch::new(Limits::NONE), 0)
    }

    /// The same, while `held` bytes are in use elsewhere.
    pub(super) fn settle_watched(self, watch: &Watch, held: usize) -> Reading {
        let Self(mut list) = self;
        let mut is_dead = Vec::new();
        for contender in &mut list {
            let evidence = solvability(&contender.reading, watch, held);
            contender.penalty += evidence.unwrap_or(weights::UNSOLVABLE);
            is_dead.push(evidence.is_none());
        }
        let places = 0..list.len();
        let winner = places.min_by(|&a, &b| list[a].penalty.total_cmp(&list[b].penalty));
        let winner = winner.expect("a shortlist is not empty");
        let mut best = list[winner].clone();
        // A position may really be dead, but more often a dead one is misread.
        if is_dead[winner] {
            best.distrust();
        }
        for (place, rival) in list.iter().enumerate() {
            let is_weak = place > winner && is_dead[place] && !is_dead[winner];
            best.meet(
                &rival.reading,
                rival.penalty + DEAD_RIVAL * f32::from(is_weak),
            );
        }
        best.marked()
    }
}

/// What a moment's search says for a reading, or nothing if it is dead or no level.
fn solvability(reading: &Reading, watch: &Watch, held: usize) -> Option<Penalty> {
    let level = reading.level().ok()?;
    let mut solver = Solver::new(&level, &Options::default());
    for _ in 0..SPELLS {
        if !watch.affords(held + solver.memory()) || solver.step(WORK / SPELLS) != Status::Running {
            break;
        }
    }
    match solver.status() {
        // The more pieces a reading calls floor or boxes on goals, the easier it is to solve.
        Status::Solved => {
            let loose = level.start().boxes().filter(|&cell| !level.is_goal(cell));
            let telling = loose.take(weights::TELLING_BOXES).count();
            Some(weights::SOLVED * (telling as f32 / weights::TELLING_BOXES as f32))
        }
        Status::Unsolvable => None,
        _ => Some(weights::NOTHING),
    }
}
