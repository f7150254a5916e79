//! Append-only storage that grows in chunks, so that nothing is ever copied or needed twice.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::budget::{Budget, Lease, OutOfMemory};

/// Small enough that a search of ten nodes starts at once.
const CHUNK_BYTES: usize = 1 << 16;

/// Records of `stride` items each, numbered from 0. Indexing gives a record's first item, which
/// is the whole record when the stride is 1.
#[derive(Debug)]
pub(crate) struct Arena<T> {
    chunks: Vec<Vec<T>>,
    stride: usize,
    /// A chunk holds `1 << shift` records.
    shift: u32,
    len: u32,
    lease: Lease,
}

impl<T: Copy> Arena<T> {
    pub(crate) fn new(stride: usize, budget: &Budget) -> Self {
        let records = CHUNK_BYTES / (stride * size_of::<T>()).max(1);
        Self {
            chunks: Vec::new(),
            stride,
            shift: records.max(1).ilog2(),
            len: 0,
            lease: budget.lease(),
        }
    }

    pub(crate) fn len(&self) -> u32 {
        self.len
    }

    /// Adds a record and returns its number, which is below `u32::MAX`.
    #[inline]
    pub(crate) fn push(&mut self, record: &[T]) -> Result<u32, OutOfMemory> {
        debug_assert_eq!(record.len(), self.stride);
        let id = self.len;
        let chunk = (id >> self.shift) as usize;
        if chunk == self.chunks.len() {
            self.add_chunk()?;
        }
        self.len = id.checked_add(1).ok_or(OutOfMemory)?;
        self.chunks[chunk].extend_from_slice(record);
        Ok(id)
    }

    #[cold]
    fn add_chunk(&mut self) -> Result<(), OutOfMemory> {
        let mut chunk = Vec::new();
        self.lease.reserve(&mut chunk, self.stride << self.shift)?;
        self.chunks.push(chunk);
        Ok(())
    }

    #[inline]
    pub(crate) fn get(&self, id: u32) -> &[T] {
        let (chunk, at) = self.locate(id);
        &self.chunks[chunk][at..at + self.stride]
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: u32) -> &mut [T] {
        let (chunk, at) = self.locate(id);
        &mut self.chunks[chunk][at..at + self.stride]
    }

    #[inline]
    fn locate(&self, id: u32) -> (usize, usize) {
        let within = id & ((1 << self.shift) - 1);
        ((id >> self.shift) as usize, within as usize * self.stride)
    }
}

impl<T: Copy> Index<u32> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: u32) -> &T {
        let (chunk, at) = self.locate(id);
        &self.chunks[chunk][at]
    }
}

impl<T: Copy> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut T {
        let (chunk, at) = self.locate(id);
        &mut self.chunks[chunk][at]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_every_record_up_to_the_budget() {
        let budget = Budget::new(1 << 20);
        let mut arena = Arena::new(3, &budget);
        while arena.push(&[arena.len(), 1, 2]).is_ok() {}
        assert!(arena.len() > 80_000 && budget.used() <= 1 << 20);
        assert!((0..arena.len()).all(|id| arena.get(id) == [id, 1, 2]));
    }
}
