//! What may call a push dead: the detectors, then drawn rules, then the truth itself.

use super::Truth;
use crate::deadlock::{Detector, DetectorSet, Detectors};
use crate::geometry::{Board, Layout, Square};
use crate::kit::budget::OutOfMemory;
use crate::level::Level;
use crate::search::{Counts, RuleSet};

/// What dropped a push.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pruner {
    /// One of the engine's detectors.
    Detector(Detector),
    /// A drawn rule.
    Rules,
    /// Complete search has found that no solution follows.
    Perfect,
}

impl Pruner {
    pub(super) fn credit(self, counts: &mut Counts) {
        match self {
            Self::Detector(detector) => counts.prune(detector),
            Self::Rules => counts.pruned_by_rules += 1,
            Self::Perfect => {}
        }
    }
}

#[derive(Debug)]
pub(crate) struct Pruning {
    level: Level,
    detectors: Detectors,
    rules: RuleSet,
    /// With this, every dead position is pruned. No sound rule can save more.
    truth: Option<Truth>,
    work: u64,
}

impl Pruning {
    pub(crate) fn new(
        level: &Level,
        detectors: Detectors,
        rules: RuleSet,
        truth: Option<Truth>,
    ) -> Self {
        Self {
            level: level.clone(),
            detectors,
            rules,
            truth,
            work: 0,
        }
    }

    /// Judges the position after a box was pushed from `from`, where the player now stands, to
    /// `to`. `layout` and `boxes` both hold that position's boxes.
    #[inline]
    pub(super) fn test(
        &mut self,
        board: &Board,
        layout: &Layout,
        boxes: &[Square],
        from: Square,
        to: Square,
    ) -> Option<Pruner> {
        let all = DetectorSet::ALL;
        if let Some(detector) = self.detectors.after_move(board, layout, to, from, all) {
            return Some(Pruner::Detector(detector));
        }
        let cells = boxes.iter().map(|&square| board.cell(square));
        let has_box = |cell| match self.level.is_inside(cell) {
            true => layout.has_box(board.square(cell)),
            false => self.level.start().has_box(cell),
        };
        if (self.rules.fit(&self.level, cells, &has_box, &mut self.work)).is_some() {
            return Some(Pruner::Rules);
        }
        let is_dead = self.truth.as_ref()?.moves_left(boxes, from).is_none();
        is_dead.then_some(Pruner::Perfect)
    }

    /// Does a piece of preparation, and tells whether all is done.
    pub(super) fn prepare(&mut self, board: &Board) -> Result<bool, OutOfMemory> {
        let truth = self.truth.as_mut();
        Ok(self.detectors.prepare(board)
            && truth.map_or(Ok(true), |truth| truth.prepare(board, &mut self.work))?)
    }

    #[inline]
    pub(super) fn take_work(&mut self) -> u64 {
        core::mem::take(&mut self.work) + self.detectors.take_work()
    }

    pub(super) fn is_sound(&self) -> bool {
        self.rules.is_sound()
    }

    pub(crate) fn truth(&self) -> Option<&Truth> {
        self.truth.as_ref()
    }
}
