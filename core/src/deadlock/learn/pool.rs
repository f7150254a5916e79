//! Dead sets on their way from one learner to others.

use alloc::vec::Vec;

use crate::geometry::Motion;

/// A pool takes no more words than this for each motion. The first sets are the ones met most.
const MOST_WORDS: usize = 1 << 20;

/// The dead sets that searches on one level have learnt, for each other's use. It only grows, so
/// each learner can remember how much of it it has read. It means nothing on another level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DeadSetPool {
    /// The learners' records as they store them: for pushes, then for pulls.
    records: [Vec<u32>; 2],
}

impl DeadSetPool {
    /// Whether it holds no set.
    pub fn is_empty(&self) -> bool {
        self.records.iter().all(Vec::is_empty)
    }

    /// Adds the sets of `other`.
    pub fn join(&mut self, other: &Self) {
        for motion in [Motion::Push, Motion::Pull] {
            self.add(motion, other.records(motion));
        }
    }

    /// Runs `trade` on the pool, and returns the sets that it has added.
    #[must_use]
    pub fn added_by(&mut self, trade: impl FnOnce(&mut Self)) -> Self {
        let before = self.records.each_ref().map(Vec::len);
        trade(self);
        let records = [0, 1].map(|at| self.records[at][before[at]..].to_vec());
        Self { records }
    }

    pub(super) fn records(&self, motion: Motion) -> &[u32] {
        &self.records[motion as usize]
    }

    pub(super) fn add(&mut self, motion: Motion, records: &[u32]) {
        let own = &mut self.records[motion as usize];
        if own.len() + records.len() <= MOST_WORDS {
            own.extend(records);
        }
    }
}
