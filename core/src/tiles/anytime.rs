//! An answer at once, then better ones, and a proof where one is in reach.

use alloc::{boxed::Box, vec::Vec};

use super::beam::{self, Course, Run};
use super::search::Progress;
use super::{Board, Error, Heuristic, Solver, Status, placing};
use crate::kit::scheduler::Scheduler;

/// The nodes of the proof's first turn. It ends an easy board before anything else is prepared.
const HEAD_START: u64 = 20_000;
/// Later turns grow with the work done, since each pushes the other's memory out of the cache.
const LEAST_TURN: u64 = 4096;
const TURNS: u64 = 64;

const FIRST_WIDTH: usize = 24;
/// The last beam that ends in time matters most, and a factor near three makes that the widest.
const WIDENING: usize = 3;

/// Every board of so many cells can be proved.
const PROVABLE_CELLS: usize = 16;
/// On a larger one, each two moves between the bounds make the proof about six times as long.
const PROVABLE_GAP: usize = 10;
/// A proof in reach goes alone for so many nodes, a few milliseconds' worth. Half of all 4×4 boards
/// need no more.
const QUICK_PROOF: u64 = 500_000;
/// The shares of the proof and the beam. Beside a longer proof so small a beam about pays for
/// itself: once it has a shortest solution, the last iteration is needless.
const SHARES_IN_REACH: [u64; 2] = [28, 1];
const SHARES_OUT_OF_REACH: [u64; 2] = [1, 24];

#[derive(Clone, Copy, PartialEq)]
enum Member {
    Proof,
    Beam,
}

/// A search that has a solution from its first steps on, and shortens it for as long as it is
/// stepped. Ever wider beams find the moves, while a [`Solver`] raises the lower bound. It is
/// [`Solved`](Status::Solved) when the two meet. Its beams take up to about 160 MB.
///
/// ```
/// use sokoscope_core::tiles::*;
///
/// let goal = Board::blank_last(Size::new(7, 5)?);
/// let board = goal.shuffled(1);
/// let mut search = Anytime::new(&Heuristic::manhattan(&goal), &board)?;
/// assert_eq!(search.step(1_000_000), Status::Running);
///
/// let moves = search.solution().unwrap();
/// assert_eq!(board.after(moves), Some(goal));
/// assert!(search.lower_bound() < moves.len());
/// # Ok::<(), Error>(())
/// ```
pub struct Anytime {
    heuristic: Heuristic,
    board: Board,
    proof: Solver,
    beam: Option<Box<dyn Run>>,
    course: Course,
    /// The counts of all beams.
    beams: Progress,
    best: Option<Vec<u8>>,
    status: Status,
    scheduler: Scheduler<Member>,
    /// Whose turn it is, and the nodes generated at its start and end.
    turn: (Member, u64, u64),
}

impl Anytime {
    /// Starts on a board of the goal's size. One that cannot be solved is recognised at once.
    pub fn new(heuristic: &Heuristic, board: &Board) -> Result<Self, Error> {
        let proof = Solver::new(heuristic, board)?;
        Ok(Self {
            heuristic: heuristic.clone(),
            board: *board,
            status: proof.status(),
            proof,
            beam: None,
            course: Course {
                width: 0,
                variation: 0,
                to_beat: 0,
            },
            beams: Progress::default(),
            best: None,
            scheduler: Scheduler::new([Member::Beam, Member::Proof]),
            turn: (Member::Proof, HEAD_START, HEAD_START),
        })
    }

    /// Generates about `work` more nodes. 100,000 take a few milliseconds, and suffice for a first
    /// solution. How the work is sliced changes neither the solutions nor the final counts.
    pub fn step(&mut self, work: u64) -> Status {
        let stop = self.generated().saturating_add(work);
        while self.status == Status::Running && self.generated() < stop {
            let (member, _, end) = self.turn;
            let work = end.min(stop) - self.generated();
            match member {
                Member::Proof => self.prove(work),
                Member::Beam => self.shorten(work),
            }
            let has_beam_ended = member == Member::Beam && self.beam.is_none();
            if self.status == Status::Running && (has_beam_ended || self.generated() >= end) {
                self.end_turn();
            }
        }
        self.status
    }

    fn prove(&mut self, work: u64) {
        self.status = self.proof.step(work);
        if let Some(moves) = self.proof.solution() {
            self.best = Some(moves.into());
        }
    }

    fn shorten(&mut self, work: u64) {
        let to_beat = self.length();
        let beam = self.beam.get_or_insert_with(|| {
            let (last, widest) = (self.course, beam::widest(&self.heuristic, to_beat));
            let width = (WIDENING * last.width).clamp(FIRST_WIDTH, widest);
            // Once memory allows no wider beam, each tries other weights.
            let variation = last.variation + u64::from(width < 2 * last.width);
            self.course = Course {
                width,
                variation,
                to_beat,
            };
            beam::start(&self.heuristic, &self.board, self.course)
        });
        if let Some(moves) = beam.step(work, &mut self.beams) {
            self.beam = None;
            if !moves.is_empty() {
                self.offer(&moves);
            }
        }
    }

    /// Keeps `moves`, finished if need be, if they are the best yet.
    fn offer(&mut self, moves: &[u8]) {
        let goal = self.heuristic.goal();
        let moves = placing::finish(&self.board, goal, moves);
        assert_eq!(
            self.board.after(&moves),
            Some(*goal),
            "the moves must solve the board"
        );
        if moves.len() < self.length() {
            self.best = Some(moves);
        }
    }

    fn end_turn(&mut self) {
        if self.best.is_none() {
            self.offer(&[]);
        }
        if self.length() <= self.lower_bound() {
            (self.status, self.beam) = (Status::Solved, None);
        }
        let shares = match self.is_proof_in_reach() {
            true if self.generated() < QUICK_PROOF => [1, 0],
            true => SHARES_IN_REACH,
            false => SHARES_OUT_OF_REACH,
        };
        let now = self.generated();
        self.scheduler.charge(now - self.turn.1);
        let member = self.scheduler.next(|&member| Some(shares[member as usize]));
        let member = member.map_or(Member::Proof, |member| *member);
        self.turn = (member, now, now + LEAST_TURN.max(now / TURNS));
    }

    fn length(&self) -> usize {
        self.solution().map_or(usize::MAX, <[u8]>::len)
    }

    /// What the last step returned.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The best solution so far, replayed: the tiles to slide, in order.
    pub fn solution(&self) -> Option<&[u8]> {
        self.best.as_deref()
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.proof.lower_bound()
    }

    /// Whether waiting is likely to end in a proof, which then gets most of the work.
    pub fn is_proof_in_reach(&self) -> bool {
        self.board.size().cells() <= PROVABLE_CELLS
            || self.length() <= self.lower_bound() + PROVABLE_GAP
    }

    /// The search for the lower bound, whose counts are part of this one's.
    pub fn proof(&self) -> &Solver {
        &self.proof
    }

    /// The most boards in a layer of the latest beam, or 0 before the first.
    pub fn width(&self) -> usize {
        self.course.width
    }

    /// The boards whose moves were tried.
    pub fn expanded(&self) -> u64 {
        self.proof.expanded() + self.beams.expanded
    }

    /// The boards that those moves led to.
    pub fn generated(&self) -> u64 {
        self.proof.generated() + self.beams.generated
    }
}
