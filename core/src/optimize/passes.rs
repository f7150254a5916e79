//! The kinds of sweep by which a solution is shortened.

use super::tape::Span;
use super::vicinity::Freedom;
use crate::geometry::Motion;
use crate::search::Goal;

/// How a stretch is searched.
#[derive(Clone, Copy, Debug)]
pub(super) enum Scope {
    /// Its boxes may do anything.
    Exact,
    /// They keep near to what they do now.
    Near(Freedom),
    /// They may do anything, but only the most promising positions at each depth are tried.
    Layered(Motion),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub(super) span: Span,
    pub(super) scope: Scope,
    /// The most work for one stretch.
    pub(super) effort: u64,
}

impl Pass {
    const fn exact(boxes: usize, effort: u64) -> Self {
        Self {
            span: Span { boxes, pushes: 500 },
            scope: Scope::Exact,
            effort,
        }
    }

    const fn near(freedom: Freedom, boxes: usize, pushes: usize, effort: u64) -> Self {
        Self {
            span: Span { boxes, pushes },
            scope: Scope::Near(freedom),
            effort,
        }
    }

    const fn layered(motion: Motion, pushes: usize, effort: u64) -> Self {
        Self {
            span: Span { boxes: 64, pushes },
            scope: Scope::Layered(motion),
            effort,
        }
    }

    /// A layered search goes by the bound, and only that on pushes is close enough.
    pub(super) fn serves(self, goal: Goal) -> bool {
        goal == Goal::Pushes || !matches!(self.scope, Scope::Layered(_))
    }
}

const fn displaced(far: usize, near: usize) -> Freedom {
    Freedom::Displaced { far, near }
}

const ANYWHERE: usize = usize::MAX;

/// Of each scope, from the cheapest to the dearest.
pub(super) const PASSES: [Pass; 18] = [
    Pass::layered(Motion::Pull, 50, 1_000_000),
    Pass::layered(Motion::Push, 60, 1_000_000),
    Pass::layered(Motion::Pull, 100, 5_000_000),
    Pass::layered(Motion::Push, 120, 10_000_000),
    Pass::layered(Motion::Pull, 180, 20_000_000),
    Pass::layered(Motion::Pull, 340, 30_000_000),
    Pass::exact(2, 100_000),
    Pass::near(Freedom::Rearranged, 24, 120, 2_000_000),
    Pass::exact(3, 300_000),
    Pass::near(displaced(6, 0), 64, 1_500, 10_000_000),
    Pass::near(displaced(ANYWHERE, 0), 64, 1_500, 100_000_000),
    Pass::exact(5, 2_000_000),
    Pass::near(Freedom::Rearranged, 64, 400, 100_000_000),
    Pass::near(displaced(20, 4), 8, 150, 50_000_000),
    Pass::exact(8, 20_000_000),
    Pass::near(displaced(8, 4), 32, 600, 400_000_000),
    Pass::near(displaced(ANYWHERE, 10), 10, 200, 400_000_000),
    Pass::near(displaced(20, 10), 24, 600, 2_000_000_000),
];
