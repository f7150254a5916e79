//! Rip-up and reroute: local search over whole solutions, as wires are routed on a chip.
//!
//! A [`schedule`] takes every box to a goal from the first round on, but boxes and player may pass
//! through each other. Each round picks such a *collision*, raises the *penalty* of its square, rips
//! up a box that has to do with it, and has the [`router`] find the cheapest way for that box through
//! the pushes of all the others. A schedule without collisions is a solution.
//!
//! The other searches build a solution from its ends, so an early mistake costs all that follows.
//! Here it is mended in place. It proves nothing.

mod choice;
mod cuts;
mod errands;
mod floor;
mod negotiation;
mod router;
mod scene;
mod schedule;
mod style;
#[cfg(test)]
mod tests;
mod trips;
mod walks;

use alloc::{boxed::Box, vec::Vec};
use core::mem::take;

use super::{Blackboard, Prefer, SLICE, Search, Started, Step};
use crate::bound::Flow;
use crate::geometry::{Board, Push, Walker};
use crate::kit::budget::{Budget, Lease};
use crate::kit::dice::Dice;
use crate::level::Level;
use crate::work::{self, MS};
use errands::{Errand, errands, in_order};
use negotiation::Negotiation;
use router::Router;
use style::Style;

/// Beyond this many squares, or pushes in the lower bound, a round outlasts a slice many times over.
const MOST_SQUARES: usize = 2500;
const MOST_PUSHES: u32 = 5000;
/// A solution with more is as quickly replaced as mended.
const MOST_ADOPTED_PUSHES: usize = 10_000;
/// About the most that the scratch boards, the routes and the schedule take for each square.
const BYTES_PER_SQUARE: usize = 4000;
/// An attempt is given up when it has done this much work for each box since it had fewer faults
/// than ever, and the work of all before it divided by the second number.
const PATIENCE_PER_BOX: u64 = 10 * MS;
const PATIENCE_GROWTH: u64 = 4;
/// It gives up after this many attempts in a row without a gain.
const MOST_LOSSES: u32 = 24;

/// Without an `aim` it ends with its first solution. With one, it goes on to post shorter ones.
pub(crate) fn start(level: &Level, aim: Option<Prefer>, seed: u64, budget: &Budget) -> Started {
    let (board, mut lease) = (Board::reduced(level), budget.lease());
    let is_fit =
        !board.is_stranded() && board.len() <= MOST_SQUARES && board.starts() != board.goals();
    (is_fit && lease.grow(BYTES_PER_SQUARE * board.len()).is_ok())
        .then_some(())
        .ok_or(Step::GaveUp)?;
    let mut router = Router::new(&board);
    Ok(Box::new(Rerouting {
        flow: Some(Flow::new(
            &board,
            &board.live_squares(&mut router.work),
            board.starts(),
        )),
        errands: Vec::new(),
        attempt: None,
        attempts: seed,
        losses: 0,
        work: 0,
        dice: Dice::new(seed),
        aim,
        router,
        board,
        _lease: lease,
    }))
}

struct Rerouting {
    board: Board,
    aim: Option<Prefer>,
    /// The matching, until it has given the errands.
    flow: Option<Flow>,
    errands: Vec<Errand>,
    router: Router,
    attempt: Option<Attempt>,
    /// The attempts begun, on top of the seed, and those that have ended since one gained.
    attempts: u64,
    losses: u32,
    work: u64,
    dice: Dice,
    _lease: Lease,
}

struct Attempt {
    negotiation: Negotiation,
    /// The fewest faults that it has had, and the least count without any.
    record: (usize, usize),
    /// The work that it may do without a new record, and what is left of that.
    patience: u64,
    left: u64,
}

impl Rerouting {
    fn begin(&mut self, shared: &Blackboard) -> Attempt {
        self.attempts += 1;
        let (board, dice) = (&self.board, &mut self.dice);
        let style = match self.aim {
            None => Style::for_any(self.attempts, dice),
            Some(prefer) => Style::for_few(prefer, dice),
        };
        let (errands, own) = (
            in_order(&self.errands, style.admission),
            Dice::new(dice.below(u32::MAX as usize) as u64),
        );
        let mut negotiation = Negotiation::new(board, style, errands, own);
        let best = (shared.incumbent()).filter(|it| it.pushes() <= MOST_ADOPTED_PUSHES);
        if let Some((best, penalty)) = best.zip(style.adoption) {
            negotiation.adopt(
                board,
                &Push::all_of(board, best),
                penalty,
                &mut self.router.work,
            );
        }
        let patience = PATIENCE_PER_BOX * board.starts().len() as u64 + self.work / PATIENCE_GROWTH;
        Attempt {
            negotiation,
            record: (usize::MAX, 0),
            patience,
            left: patience,
        }
    }

    /// Takes one round. `None` if it gives up.
    fn advance(&mut self, shared: &mut Blackboard) -> Option<Step> {
        if let Some(mut flow) = self.flow.take() {
            match flow.advance(&self.board, &mut self.router.work)? {
                false => self.flow = Some(flow),
                true if flow.pushes() > MOST_PUSHES => return None,
                true => self.errands = errands(&self.board, flow, &mut self.router.work),
            }
            return Some(Step::Running);
        }
        let mut it = self.attempt.take().unwrap_or_else(|| self.begin(shared));
        let before = self.router.work;
        it.negotiation.round(&self.board, &mut self.router)?;
        let (faults, schedule) = (it.negotiation.faults(), &it.negotiation.scene.schedule);
        let aim = self.aim.filter(|_| faults == 0);
        let record = (faults, aim.map_or(0, |aim| it.negotiation.scene.count(aim)));
        it.left = it.left.saturating_sub(1 + self.router.work - before);
        if record < it.record {
            (it.record, it.left) = (record, it.patience);
            if faults == 0 {
                let revision = shared.revision();
                shared.post(Walker::moves(&self.board, schedule.pushes(&self.board))?);
                self.router.work += work::REPLAY.of(it.negotiation.scene.count(Prefer::Moves));
                self.losses *= u32::from(revision == shared.revision());
                if self.aim.is_none() {
                    return Some(Step::Solved);
                }
            }
        }
        self.losses += u32::from(it.left == 0);
        self.attempt = Some(it).filter(|it| it.left > 0);
        (self.losses < MOST_LOSSES).then_some(Step::Running)
    }
}

impl Search for Rerouting {
    fn step(&mut self, shared: &mut Blackboard) -> Step {
        let mut step = Step::Running;
        while step == Step::Running && self.router.work < SLICE {
            step = self.advance(shared).unwrap_or(Step::GaveUp);
        }
        self.work += self.router.work;
        shared.work += take(&mut self.router.work);
        shared.counts += take(&mut self.router.counts);
        step
    }
}
