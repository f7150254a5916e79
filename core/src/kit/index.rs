//! A hash index over records that live elsewhere, usually in an arena.

use alloc::vec::Vec;

use super::budget::{Budget, Lease, OutOfMemory};

/// Shards grow one at a time, so a resize neither stalls a step nor doubles the peak memory.
const SHARDS: usize = 256;
const EMPTY: u64 = u64::MAX;

/// Maps well-mixed 64-bit hashes to record numbers, by linear probing over 8-byte slots: the low
/// half of the hash above the record number. The caller compares the records themselves.
#[derive(Debug)]
pub(crate) struct HashIndex {
    shards: Vec<Shard>,
    lease: Lease,
}

#[derive(Clone, Debug, Default)]
struct Shard {
    slots: Vec<u64>,
    len: usize,
}

impl HashIndex {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            shards: alloc::vec![Shard::default(); SHARDS],
            lease: budget.lease(),
        }
    }

    /// Starts to fetch what a look-up of `hash` will read.
    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        let slots = &self.shards[shard_of(hash)].slots;
        super::prefetch::prefetch(slots, hash as u32 as usize & slots.len().wrapping_sub(1));
    }

    /// The record with this hash that `matches` accepts.
    #[inline]
    pub(crate) fn find(&self, hash: u64, mut matches: impl FnMut(u32) -> bool) -> Option<u32> {
        let slots = &self.shards[shard_of(hash)].slots;
        let mask = slots.len().checked_sub(1)?;
        let tag = hash as u32;
        let mut at = tag as usize;
        loop {
            let slot = slots[at & mask];
            if slot == EMPTY {
                return None;
            }
            if (slot >> 32) as u32 == tag && matches(slot as u32) {
                return Some(slot as u32);
            }
            at = at.wrapping_add(1);
        }
    }

    /// Adds record `id`, which is below `u32::MAX`, without looking for an equal one.
    #[inline]
    pub(crate) fn insert(&mut self, hash: u64, id: u32) -> Result<(), OutOfMemory> {
        let shard = &mut self.shards[shard_of(hash)];
        if 4 * shard.len >= 3 * shard.slots.len() {
            shard.grow(&mut self.lease)?;
        }
        shard.len += 1;
        place(&mut shard.slots, hash << 32 | u64::from(id));
        Ok(())
    }
}

impl Shard {
    #[cold]
    fn grow(&mut self, lease: &mut Lease) -> Result<(), OutOfMemory> {
        let mut slots = lease.filled((2 * self.slots.len()).max(16), EMPTY)?;
        for &slot in self.slots.iter().filter(|&&slot| slot != EMPTY) {
            place(&mut slots, slot);
        }
        lease.shrink(size_of_val(&self.slots[..]));
        self.slots = slots;
        Ok(())
    }
}

#[inline]
fn shard_of(hash: u64) -> usize {
    (hash >> 32) as usize % SHARDS
}

#[inline]
fn place(slots: &mut [u64], slot: u64) {
    let mask = slots.len() - 1;
    let mut at = (slot >> 32) as usize;
    while slots[at & mask] != EMPTY {
        at = at.wrapping_add(1);
    }
    slots[at & mask] = slot;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::mix::mix;

    #[test]
    fn finds_each_record_even_when_hashes_collide() {
        let mut index = HashIndex::new(&Budget::new(1 << 22));
        let hash = |id: u32| mix(u64::from(id / 2));
        for id in 0..50_000 {
            assert_eq!(index.find(hash(id), |other| other == id), None);
            index.insert(hash(id), id).unwrap();
        }
        assert!((0..50_000).all(|id| index.find(hash(id), |other| other == id) == Some(id)));
    }
}
