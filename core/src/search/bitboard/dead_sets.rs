//! The learnt sets of boxes that cannot be pulled back to the start.

use alloc::{vec, vec::Vec};

use super::bits::{Bitboard, WORD};
use super::floor::BitPosition;
use super::tuning::MOST_SETS;
use crate::kit::budget::{Budget, Lease, OutOfMemory};
use crate::work;

/// Boxes that are dead while the player is in `reach`, as it is with those boxes alone.
#[derive(Clone, Copy, Debug)]
pub(super) struct DeadSet<const N: usize> {
    pub(super) boxes: Bitboard<N>,
    pub(super) reach: Bitboard<N>,
}

/// A set's signature, for a quick refusal, and its number.
type Entry = (u64, u32);

#[derive(Debug)]
pub(super) struct LearntSets<const N: usize> {
    sets: Vec<DeadSet<N>>,
    by_age: Vec<Entry>,
    by_member: Vec<Vec<Entry>>,
    lease: Lease,
}

impl<const N: usize> LearntSets<N> {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            sets: Vec::new(),
            by_age: Vec::new(),
            by_member: vec![Vec::new(); N * WORD],
            lease: budget.lease(),
        }
    }

    pub(super) fn len(&self) -> u32 {
        self.sets.len() as u32
    }

    pub(super) fn add(&mut self, set: DeadSet<N>) -> Result<(), OutOfMemory> {
        if self.sets.len() >= MOST_SETS {
            return Err(OutOfMemory);
        }
        let entry = (set.boxes.signature(), self.len());
        self.lease.reserve(&mut self.sets, 1)?;
        self.lease.reserve(&mut self.by_age, 1)?;
        self.sets.push(set);
        self.by_age.push(entry);
        for bit in set.boxes.bits() {
            self.lease.reserve(&mut self.by_member[bit], 1)?;
            self.by_member[bit].push(entry);
        }
        Ok(())
    }

    /// Whether `position` contains a set that has a box on `moved`.
    #[inline]
    pub(super) fn matches_at(
        &self,
        position: &BitPosition<N>,
        moved: usize,
        work: &mut u64,
    ) -> bool {
        self.any(&self.by_member[moved], position, work)
    }

    /// Whether `position` contains a set that came after the first `tested`.
    #[inline]
    pub(super) fn matches_since(
        &self,
        position: &BitPosition<N>,
        tested: u32,
        work: &mut u64,
    ) -> bool {
        self.any(&self.by_age[tested as usize..], position, work)
    }

    fn any(&self, entries: &[Entry], position: &BitPosition<N>, work: &mut u64) -> bool {
        let absent = !position.boxes.signature();
        let found = entries.iter().position(|&(signature, number)| {
            signature & absent == 0 && {
                let set = &self.sets[number as usize];
                set.boxes.is_within(position.boxes) && set.reach.has(position.player)
            }
        });
        *work += work::SCAN_LEARNT_SETS.of(found.unwrap_or(entries.len()));
        found.is_some()
    }
}
