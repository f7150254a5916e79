//! The passes that search a stretch exhaustively, within a few boxes or near its own arrangements.
//! They find the small gains that a beam passes over.

use super::tape::Span;
use super::vicinity::Freedom;

/// One kind of sweep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub(super) span: Span,
    /// Without one, the boxes of the stretch may do anything.
    pub(super) freedom: Option<Freedom>,
    /// The most work for one stretch.
    pub(super) effort: u64,
}

impl Pass {
    const fn exact(boxes: usize, effort: u64) -> Self {
        Self {
            span: Span { boxes, pushes: 500 },
            freedom: None,
            effort,
        }
    }

    const fn near(freedom: Freedom, boxes: usize, pushes: usize, effort: u64) -> Self {
        Self {
            span: Span { boxes, pushes },
            freedom: Some(freedom),
            effort,
        }
    }
}

const fn displaced(far: usize, near: usize) -> Freedom {
    Freedom::Displaced { far, near }
}

const ANYWHERE: usize = usize::MAX;

/// From the cheapest to the dearest.
pub(super) const PASSES: [Pass; 12] = [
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
