//! Closed diagonals.
//!
//! ```text
//! #$        A hole is an empty square, no goal, with a wall or a box on all four sides.
//! $ $       Take a diagonal run of holes with each end capped by a wall or a box on the
//!  $ #      next square of the diagonal, or by two walls.
//!   $$
//! ```
//!
//! From outside, a box beside the run can only be pushed into a hole. There it completes a block
//! of four, or caps a shorter run, and so is stuck off goal. Hence none of the boxes can move in a
//! solution, and the position is dead unless all are on goals.

use super::flaw::Flaw;
use super::witness::{Reason, Witness};
use crate::geometry::{Board, Layout, Square};
use crate::level::Direction::{self, Down, Left, Right, Up};

/// A diagonal step, as a horizontal and a vertical one.
type Slant = [Direction; 2];

const SLANTS: [Slant; 4] = [[Left, Up], [Right, Up], [Left, Down], [Right, Down]];

/// A position, as this detector sees it.
#[derive(Clone, Copy)]
pub(super) struct Diagonals<'a> {
    pub(super) board: &'a Board,
    pub(super) layout: &'a Layout,
    pub(super) player: Square,
}

/// A closed run: its first hole, and the way to the others.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run(Square, Slant);

impl Diagonals<'_> {
    /// A dead run that the box on `square` flanks or caps.
    #[inline]
    pub(super) fn find(self, square: Square) -> Option<Run> {
        for hole in self.board.neighbours(square) {
            if self.is_hole(hole) {
                let run = self
                    .through(hole, [Left, Up])
                    .or_else(|| self.through(hole, [Right, Up]));
                if run.is_some() {
                    return run;
                }
            }
        }
        SLANTS.into_iter().find_map(|slant| {
            let hole = self.step(square, slant);
            self.is_hole(hole).then(|| self.through(hole, slant))?
        })
    }

    pub(super) fn witness(self, run: Run) -> Witness {
        Witness {
            area: self.holes(run).collect(),
            ..Witness::new(Reason::Diagonal, self.boxes(run).collect())
        }
    }

    #[cold]
    fn through(self, hole: Square, slant: Slant) -> Option<Run> {
        let back = slant.map(Direction::opposite);
        let run = Run(self.holes(Run(hole, back)).last()?, slant);
        let is_closed = self.caps(run).iter().all(|&cap| !self.layout.is_free(cap));
        let is_off_goal = self.boxes(run).any(|square| !self.board.is_goal(square));
        // One box in front of a dead end is dead too, but matching explains that better.
        let has_several = self.boxes(run).min() != self.boxes(run).max();
        ((is_closed || Flaw::DiagonalNeedsNoCaps.is_on()) && is_off_goal && has_several)
            .then_some(run)
    }

    fn holes(self, Run(first, slant): Run) -> impl Iterator<Item = Square> {
        core::iter::successors(Some(first), move |&hole| {
            Some(self.step(hole, slant)).filter(|&next| self.is_hole(next))
        })
    }

    fn caps(self, run @ Run(first, slant): Run) -> [Square; 2] {
        let last = self.holes(run).last().unwrap_or(first);
        [
            self.step(first, slant.map(Direction::opposite)),
            self.step(last, slant),
        ]
    }

    /// The boxes that flank or cap a run, some of them twice.
    fn boxes(self, run: Run) -> impl Iterator<Item = Square> {
        let flanks = self
            .holes(run)
            .flat_map(move |hole| self.board.neighbours(hole));
        flanks
            .chain(self.caps(run))
            .filter(move |&square| self.layout.has_box(square))
    }

    #[inline(always)]
    fn is_hole(self, square: Square) -> bool {
        let [a, b, c, d] = self
            .board
            .neighbours(square)
            .map(|next| self.layout.is_free(next));
        self.layout.is_free(square) & !(a | b | c | d)
            && (square != self.player || Flaw::DiagonalIgnoresPlayer.is_on())
            && (!self.board.is_goal(square) || Flaw::DiagonalIgnoresGoal.is_on())
    }

    /// The diagonal neighbour, or the wall when two walls hide it.
    #[inline(always)]
    fn step(self, square: Square, [across, along]: Slant) -> Square {
        let via = |first, second| self.board.next(self.board.next(square, first), second);
        via(across, along).max(via(along, across))
    }
}
