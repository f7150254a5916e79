//! The placements of the boxes that a search has met, numbered from 0.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use crate::kit::bitboard::Bitboard;
use crate::kit::budget::{Budget, Lease, OutOfMemory};
use crate::kit::prefetch::prefetch;

/// Stands for no placement, or no entrance.
pub(super) const NONE: u32 = u32::MAX;
/// How many look-ups ahead a placement is fetched into the cache. Its slot is fetched twice as early.
pub(super) const AHEAD: usize = 8;
/// The slots at first, and the most that are likely to stay in a cache. Up to there they grow
/// quickly and stay mostly empty, which makes collisions rare.
const FIRST_SLOTS: usize = 1 << 12;
const CACHED_SLOTS: usize = 1 << 18;

/// Some boxes, and what a search knows of the player's squares among them.
#[derive(Clone, Copy)]
pub(super) struct Placement<const N: usize> {
    pub(super) boxes: Bitboard<N>,
    /// The free squares that the search has not reached.
    pub(super) unseen: Bitboard<N>,
    /// Those that it reached in its newest layer.
    pub(super) front: Bitboard<N>,
    /// The number of the newest entrance.
    pub(super) entrance: u32,
}

impl<const N: usize> Placement<N> {
    #[inline(always)]
    fn new(boxes: Bitboard<N>, cells: Bitboard<N>) -> Self {
        Self {
            boxes,
            unseen: cells - boxes,
            front: Bitboard::EMPTY,
            entrance: NONE,
        }
    }
}

/// It has an index of its own, by linear probing, because the shards of a
/// [`HashIndex`](crate::kit::index::HashIndex) take longer to set up than a small level to solve.
pub(super) struct Placements<const N: usize> {
    /// The first `len` are in use.
    records: Vec<Placement<N>>,
    len: u32,
    slots: Vec<u32>,
    /// What turns a hash into a slot.
    shift: u32,
    lease: Lease,
}

impl<const N: usize> Placements<N> {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            records: Vec::new(),
            len: 0,
            slots: Vec::new(),
            shift: u64::BITS - 1,
            lease: budget.lease(),
        }
    }

    pub(super) fn len(&self) -> u32 {
        self.len
    }

    /// Whether all is likely to be in some cache.
    pub(super) fn is_cached(&self) -> bool {
        self.slots.len() <= CACHED_SLOTS
    }

    #[inline(always)]
    fn home(&self, boxes: &Bitboard<N>) -> usize {
        (boxes.hash() >> self.shift) as usize
    }

    /// Starts to fetch the slot of `boxes`.
    #[inline(always)]
    pub(super) fn prefetch_slot(&self, boxes: &Bitboard<N>) {
        prefetch(&self.slots, self.home(boxes));
    }

    /// Starts to fetch the placement that is likely to be that of `boxes`.
    #[inline(always)]
    pub(super) fn prefetch_record(&self, boxes: &Bitboard<N>) {
        self.prefetch(self.slots[self.home(boxes)].min(self.len));
    }

    /// Starts to fetch a placement, which may lie across two cache lines.
    #[inline(always)]
    pub(super) fn prefetch(&self, id: u32) {
        prefetch(&self.records, id as usize);
        prefetch(&self.records, id.wrapping_add(1) as usize);
    }

    #[inline]
    pub(super) fn find(&self, boxes: &Bitboard<N>) -> Option<u32> {
        let mut at = self.home(boxes);
        loop {
            let id = *self.slots.get(at).filter(|&&id| id != NONE)?;
            if self[id].boxes == *boxes {
                return Some(id);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    /// The number of `boxes`. If they are new, the rest of `cells` is unseen. There must be room.
    ///
    /// Whether they are new is hard to predict. So they are written after the last placement in any
    /// case, and an empty slot leads there.
    #[inline(always)]
    pub(super) fn number(&mut self, boxes: &Bitboard<N>, cells: &Bitboard<N>) -> u32 {
        let (mut at, len) = (self.home(boxes), self.len);
        self[len] = Placement::new(*boxes, *cells);
        loop {
            let id = self.slots[at].min(len);
            if self[id].boxes == *boxes {
                (self.slots[at], self.len) = (id, len + u32::from(id == len));
                return id;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    /// Makes room for `more` placements.
    pub(super) fn reserve(&mut self, more: usize) -> Result<(), OutOfMemory> {
        let len = self.len.checked_add(more as u32 + 1).ok_or(OutOfMemory)? as usize;
        let blank = Placement::new(Bitboard::EMPTY, Bitboard::EMPTY);
        lengthen(&mut self.records, len, blank, &mut self.lease)?;
        loop {
            let factor = if self.slots.len() < CACHED_SLOTS {
                4
            } else {
                2
            };
            if factor * len <= self.slots.len() {
                return Ok(());
            }
            self.index_anew((factor * self.slots.len()).max(FIRST_SLOTS))?;
        }
    }

    #[cold]
    fn index_anew(&mut self, len: usize) -> Result<(), OutOfMemory> {
        let slots = self.lease.filled(len, NONE)?;
        self.lease.shrink(size_of_val(&self.slots[..]));
        (self.slots, self.shift) = (slots, u64::BITS - len.ilog2());
        for id in 0..self.len {
            if let Some(later) = self.records.get(id as usize + 2 * AHEAD) {
                self.prefetch_slot(&later.boxes);
            }
            let mut at = self.home(&self[id].boxes);
            while self.slots[at] != NONE {
                at = (at + 1) & (len - 1);
            }
            self.slots[at] = id;
        }
        Ok(())
    }
}

/// Fills `items` up to at least `len` with `blank`. A list whose next item is written before it is
/// known to be wanted needs that room.
#[inline]
pub(super) fn lengthen<T: Clone>(
    items: &mut Vec<T>,
    len: usize,
    blank: T,
    lease: &mut Lease,
) -> Result<(), OutOfMemory> {
    if items.len() < len {
        lease.reserve(items, len.next_power_of_two() - items.len())?;
        items.resize(len, blank);
    }
    Ok(())
}

impl<const N: usize> Index<u32> for Placements<N> {
    type Output = Placement<N>;

    #[inline(always)]
    fn index(&self, id: u32) -> &Placement<N> {
        &self.records[id as usize]
    }
}

impl<const N: usize> IndexMut<u32> for Placements<N> {
    #[inline(always)]
    fn index_mut(&mut self, id: u32) -> &mut Placement<N> {
        &mut self.records[id as usize]
    }
}
