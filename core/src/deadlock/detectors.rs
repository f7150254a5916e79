//! The detectors as a search uses them.

use alloc::sync::Arc;

use super::freeze::Freeze;
use super::squares::{dead_squares, is_corner};
use super::{Detector, DetectorSet, LocalPatterns};
use crate::geometry::{Board, Layout, Square, SquareMap, Trips};
use crate::kit::budget::Budget;

/// How much a search is willing to spend on proofs, in units of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort {
    /// Spent in preparation on the level's dead sets of two to four boxes.
    pub(crate) dead_sets: u64,
    /// The most that one corral search may take.
    pub(crate) corral: u64,
}

impl Effort {
    /// The fixed caps of classic search and of the judge.
    pub(crate) const THOROUGH: Self = Self {
        dead_sets: 3_000_000,
        corral: 100_000,
    };
    /// For searches that must start at once and expand fast.
    pub(crate) const QUICK: Self = Self {
        dead_sets: 0,
        corral: 10_000,
    };
}

impl DetectorSet {
    /// The detectors that look only near the moved box, and so suit every child.
    pub(crate) const CHEAP: Self = Self::ALL
        .without(Detector::Matching)
        .without(Detector::Corral);
    /// The detectors that look at the whole board, and so suit a node about to be expanded.
    pub(crate) const COSTLY: Self = Self::NONE.with(Detector::Matching).with(Detector::Corral);
}

/// The detectors for pushing boxes to the goals of one board, as drawn or reduced. Every call
/// takes that same board. A layout may hold fewer boxes than there are goals.
#[derive(Debug)]
pub(crate) struct Detectors {
    enabled: DetectorSet,
    dead: SquareMap<bool>,
    freeze: Freeze,
    work: u64,
}

impl Detectors {
    /// Takes time linear in the board. Tables that do not fit `budget` are done without.
    pub(crate) fn new(
        board: &Board,
        enabled: DetectorSet,
        _patterns: Option<Arc<LocalPatterns>>,
        _effort: Effort,
        _budget: &Budget,
    ) -> Self {
        let dead = dead_squares(board, &mut Trips::new(board));
        let obstacles = if enabled.contains(Detector::DeadSquare) {
            dead.clone()
        } else {
            board.map(false)
        };
        Self {
            enabled,
            dead,
            freeze: Freeze::new(board, obstacles),
            work: 0,
        }
    }

    /// Does one short piece of preparation, counted in [`take_work`](Self::take_work), and tells
    /// whether all is done. Tests may be made before then; they only prove less.
    pub(crate) fn prepare(&mut self, _board: &Board) -> bool {
        true
    }

    /// The work done since the last call.
    #[inline]
    pub(crate) fn take_work(&mut self) -> u64 {
        core::mem::take(&mut self.work)
    }

    /// Whether no goal can be reached from `square`, whichever detectors are on. True of the wall.
    #[inline(always)]
    pub(crate) fn is_dead_square(&self, square: Square) -> bool {
        self.dead[square]
    }

    /// The first detector, of those both enabled and in `which`, to prove `layout` dead now that
    /// a box has come to `moved` from any distance. `player` is any square of the player's
    /// region; the one beside the box proves the most.
    #[inline]
    pub(crate) fn after_move(
        &mut self,
        board: &Board,
        layout: &Layout,
        moved: Square,
        _player: Square,
        which: DetectorSet,
    ) -> Option<Detector> {
        let which = which.intersection(self.enabled);
        self.work += 2;
        if which.contains(Detector::Corner) && is_corner(board, moved) {
            return Some(Detector::Corner);
        }
        if which.contains(Detector::DeadSquare) && self.dead[moved] {
            return Some(Detector::DeadSquare);
        }
        if which.contains(Detector::Freeze) {
            let frozen = self.freeze.around(board, layout, moved);
            self.work += 2 * frozen.len() as u64;
            if frozen.iter().any(|&square| !board.is_goal(square)) {
                return Some(Detector::Freeze);
            }
        }
        None
    }

    /// As [`after_move`](Self::after_move), for a position of which nothing is known.
    pub(crate) fn position(
        &mut self,
        board: &Board,
        layout: &Layout,
        _player: Square,
        which: DetectorSet,
    ) -> Option<Detector> {
        let boxes = layout.boxes();
        self.work += 2 * boxes.len() as u64;
        let fires = |&detector: &Detector| match detector {
            Detector::Corner => boxes.iter().any(|&square| is_corner(board, square)),
            Detector::DeadSquare => boxes.iter().any(|&square| self.dead[square]),
            Detector::Freeze => {
                let frozen = self.freeze.all(board, layout);
                frozen.iter().any(|&square| !board.is_goal(square))
            }
            _ => false,
        };
        which.intersection(self.enabled).iter().find(fires)
    }
}
