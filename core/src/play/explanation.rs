//! The account of the dead position on show, which is the one that its proof gives.

use alloc::{boxed::Box, vec::Vec};

use super::Push;
use crate::deadlock::{Detector, Verdict};
use crate::inquest::{Inquest, Outcome};
use crate::level::Level;
use crate::solve::Options;

pub(super) struct Explanation {
    /// What leads to the position.
    pub(super) pushes: Vec<Push>,
    /// The first detector to see it dead.
    kind: Detector,
    inquest: Option<Box<Inquest>>,
    pub(super) verdict: Option<Verdict>,
}

impl Explanation {
    /// `level` starts after `pushes`, and is dead.
    pub(super) fn new(pushes: Vec<Push>, level: &Level, kind: Detector, options: &Options) -> Self {
        Self {
            pushes,
            kind,
            inquest: Some(Box::new(Inquest::of_dead(level, options.clone()))),
            verdict: None,
        }
    }

    /// Does about `work` units of work, and tells whether there was any to do.
    pub(super) fn step(&mut self, work: u64) -> bool {
        let Some(mut inquest) = self.inquest.take() else {
            return false;
        };
        if inquest.step(work) {
            self.inquest = Some(inquest);
        } else if let Outcome::Dead(conclusion) = inquest.finish() {
            let verdict = self.verdict.insert(conclusion.account.verdict);
            verdict.kind = self.kind;
        }
        true
    }
}
