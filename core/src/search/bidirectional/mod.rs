//! Bidirectional search: feature space searches forward and backward on one transposition table.
//!
//! The level is solved when two of opposite directions meet. They run on [`tracks`] that restart
//! again and again, most of the time by [`retargeting`]. None is complete, so running out of moves
//! proves nothing.

mod amendment;
mod attempt;
mod replay;
mod retargeting;
mod ruin;
#[cfg(test)]
mod tests;
mod tracks;
pub(crate) mod tuning;

use alloc::boxed::Box;

use super::fess::unwind::Unwinder;
use super::fess::{Surcharge, Workspace};
use super::{Blackboard, Phase, SLICE, Search, Started, Step, View};
use crate::deadlock::DetectorSet;
use crate::geometry::Board;
use crate::kit::{budget::Budget, scheduler::Scheduler};
use crate::level::{Cell, Level};
use attempt::Attempt;
use tracks::{Track, tracks};
use tuning::{ATTEMPT_GROWTH, HARD_AFTER, LEAST_EPOCH, SEED_SPACING};

/// The search of the team with this `number`, which decides its seeds and first shares. At the
/// end, the player must be able to walk to the `exit`.
pub(crate) fn start(
    level: &Level,
    exit: Option<Cell>,
    detectors: DetectorSet,
    number: usize,
    surcharge: Option<Surcharge>,
    budget: &Budget,
) -> Started {
    let board = Board::reduced(level);
    if board.is_stranded() || level.is_solved(level.start()) {
        return Err(Step::GaveUp);
    }
    let exit = exit.map(|cell| board.square(cell));
    let mut workspace =
        Workspace::new(board, exit, detectors, budget).or(Err(Step::OutOfMemory))?;
    if workspace.knowledge.has_no_ending(&workspace.tables) {
        return Err(Step::Unsolvable);
    }
    workspace.surcharge = surcharge;
    let tracks = tracks(&workspace.tables, &mut workspace.scratch.work);
    let attempts = |(at, &track): (usize, &Track)| Attempts {
        track,
        attempt: None,
        begun: number,
        first_seed: SEED_SPACING * (number * tracks.len() + at) as u64,
        work: 0,
        left: 0,
        failures: 0,
    };
    Ok(Box::new(Bidirectional {
        workspace,
        is_ready: false,
        tracks: Scheduler::new(tracks.iter().enumerate().map(attempts)),
        parity: number % 2,
        work: 0,
        epoch: 0,
        unwinder: None,
    }))
}

struct Bidirectional {
    workspace: Workspace,
    is_ready: bool,
    tracks: Scheduler<Attempts>,
    /// Which of a track's shares apply at first.
    parity: usize,
    /// The work of the tracks, and what it was when the positions were last forgotten.
    work: u64,
    epoch: u64,
    unwinder: Option<Unwinder>,
}

impl Bidirectional {
    /// Gives a slice to the track that is due.
    fn run_track(&mut self, work: &mut u64) -> Step {
        let share = |it: &Attempts| {
            (it.failures < it.track.tactics.len()).then_some(match self.work {
                ..HARD_AFTER => it.track.first_shares[self.parity],
                _ => it.track.late_share,
            })
        };
        let Some(track) = self.tracks.next(share) else {
            return Step::GaveUp;
        };
        let before = track.work;
        let step = track.step(&mut self.workspace);
        let done = track.work - before;
        self.tracks.charge(done);
        self.work += done;
        *work += done;
        self.unwinder = Unwinder::new(&mut self.workspace);
        if step == Step::OutOfMemory && !self.forget() {
            return step;
        }
        Step::Running
    }

    /// Drops every attempt and position, and tells whether going on with new seeds is worthwhile.
    fn forget(&mut self) -> bool {
        self.tracks.iter_mut().for_each(|it| it.attempt = None);
        let (shared, last) = (&mut self.workspace, self.epoch);
        (self.epoch, shared.current.stored_as) = (self.work, None);
        self.work - last >= LEAST_EPOCH
            && (shared.transpositions.clear(&shared.tables, &shared.budget)).is_ok()
    }
}

impl Search for Bidirectional {
    fn step(&mut self, shared: &mut Blackboard) -> Step {
        let mut step = Step::Running;
        if !self.is_ready {
            self.is_ready = self.workspace.prepare();
        } else if let Some(unwinder) = &mut self.unwinder {
            if unwinder.advance(&mut self.workspace).is_none() {
                self.unwinder = None;
            } else if let Some(moves) = unwinder.finished() {
                shared.post(moves);
                step = Step::Solved;
            }
        } else {
            step = self.run_track(&mut shared.work);
        }
        shared.work += self.workspace.take_work();
        shared.counts += core::mem::take(&mut self.workspace.counts);
        shared.looks_unsolvable |= self.workspace.has_run_dry;
        (self.workspace.knowledge).trade_dead_sets(&mut shared.dead_sets);
        step
    }

    fn view(&self) -> Option<View> {
        let (shared, attempt) = (&self.workspace, self.tracks.iter().next()?.attempt.as_ref());
        let boxes = shared.current.layout.boxes().iter().copied();
        Some(View {
            phase: attempt.map_or(Phase::Preparing, Attempt::phase),
            position: Some(shared.tables.board.position(shared.current.player, boxes)),
            insight: (attempt.and_then(|it| it.insight(shared))).unwrap_or_default(),
        })
    }
}

/// The attempts on one track, each with the next tactic and seed, and more time.
struct Attempts {
    track: Track,
    attempt: Option<Attempt>,
    /// The number of attempts so far, on top of the track's first seed.
    begun: usize,
    first_seed: u64,
    /// The work done in all, and that left of the attempt.
    work: u64,
    left: u64,
    /// The number of attempts in a row that ran out of moves.
    failures: usize,
}

impl Search<Workspace> for Attempts {
    fn step(&mut self, shared: &mut Workspace) -> Step {
        let (end, mut step) = (self.work + SLICE, Step::Running);
        while step == Step::Running && self.work < end && shared.meeting.is_none() {
            if self.left == 0 && self.attempt.take().is_some() {
                self.failures = 0;
            }
            let attempt = self.attempt.get_or_insert_with(|| {
                let tactic = self.track.tactics[self.begun % self.track.tactics.len()];
                let seed = self.first_seed + self.begun as u64;
                self.begun += 1;
                self.left = self.track.length.saturating_add(self.work / ATTEMPT_GROWTH);
                Attempt::new(shared, tactic, seed, self.left)
            });
            step = attempt.step(shared);
            let work = 1 + shared.take_work();
            attempt.charge(work);
            (self.work, self.left) = (self.work + work, self.left.saturating_sub(work));
        }
        if step == Step::GaveUp {
            (self.attempt, self.failures) = (None, self.failures + 1);
        }
        step
    }
}
