//! The series of the beam's sweeps: narrow and short while that gains, and then ever wider.
//!
//! The numbers were tuned on XSokoban and other authors' levels. Most hardly matter, as long as
//! they vary from sweep to sweep.

use super::chance::Chance;
use super::style::{Leeway, Style};
use crate::geometry::Motion;
use crate::kit::mix::mix;
use crate::passes::tape::Span;
use crate::search::Prefer;

/// Widths count in this fraction of a position.
const PARTS: usize = 16;
/// The first sweep is over in a millisecond or two.
const FIRST_WIDTH: usize = 2 * PARTS;
/// Beyond this, a change of stage would outlast a driver's slice.
const LAST_WIDTH: usize = 4096 * PARTS;
/// The widening after a sweep that has gained. After any other it is more, and one part in
/// `PARTS` on top. Many narrow sweeps gain more than a few wide ones.
const WIDENING: [usize; 2] = [4, 12];
/// The boxes of a stretch, in turn. A long stretch holds distant gains, and a short one is cheap.
const SPANS: [usize; 3] = [48, 10, 20];
/// This many sweeps take only the plainest gains, and twice as many mind the moves above all.
const OPENING: u64 = 6;
/// Full leeway is affordable on a floor below this size, or beside the cost of this width.
const SMALL_FLOOR: usize = 64;
const WIDE: usize = 16 * PARTS;

pub(in crate::passes) struct Sweeps {
    prefer: Prefer,
    seed: u64,
    number: u64,
    width: usize,
}

impl Sweeps {
    pub(in crate::passes) fn new(prefer: Prefer, seed: u64) -> Self {
        Self {
            prefer,
            seed: mix(seed),
            number: 0,
            width: FIRST_WIDTH,
        }
    }

    /// Goes on to the next sweep, and tells whether that is wider.
    pub(in crate::passes) fn advance(&mut self, has_gained: bool) -> bool {
        self.number += 1;
        let widening = match has_gained {
            true => WIDENING[0],
            false => WIDENING[1] + self.width / PARTS,
        };
        self.width = LAST_WIDTH.min(self.width + widening);
        self.width < LAST_WIDTH
    }

    /// For a new solution, which has cheap gains again.
    pub(in crate::passes) fn narrow(&mut self) {
        self.width = FIRST_WIDTH.max(self.width / 4);
    }

    /// A limit on boxes alone ends a stretch between two trips.
    pub(in crate::passes) fn span(&self) -> Span {
        let turn = if self.number < OPENING {
            1
        } else {
            self.number
        };
        Span {
            boxes: SPANS[turn as usize % SPANS.len()],
            pushes: usize::MAX,
        }
    }

    /// Whether no other sweep has longer stretches.
    pub(in crate::passes) fn is_longest(&self) -> bool {
        self.span().boxes == SPANS[0]
    }

    /// For a stretch with so many squares of `floor`.
    pub(in crate::passes) fn style(&self, floor: usize) -> Style {
        let mut state = mix(self.seed ^ self.number);
        let chance = Chance::new(state, self.number % 4 < 2);
        let mut draw = |choices: u64| {
            state = mix(state);
            (state % choices) as i32
        };
        let is_early = self.number < 2 * OPENING;
        let push = match self.prefer {
            Prefer::Pushes if is_early => 1 << draw(3),
            Prefer::Pushes => 4 << draw(7),
            _ => draw(3),
        };
        Style {
            prefer: self.prefer,
            motion: [Motion::Pull, Motion::Push][self.number as usize % 2],
            width: self.width / PARTS,
            leeway: match draw(10) {
                ..4 if floor < SMALL_FLOOR && !is_early => Leeway::FULL,
                _ if floor >= SMALL_FLOOR && self.number < OPENING => Leeway::BARE,
                0 if self.width >= WIDE => Leeway::FULL,
                ..4 => Leeway::LOOSE,
                4..7 => Leeway::TIGHT,
                _ => Leeway::BARE,
            },
            chance,
            is_patient: !is_early && self.prefer != Prefer::Trips && draw(2) == 0,
            push,
            distance: 2 + draw(5),
            early: draw(13),
            overdue: 15 + draw(30),
            approach: 1 + draw(2),
        }
    }
}
