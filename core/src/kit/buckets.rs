//! A priority queue for many items that share few keys.

use alloc::collections::{BTreeMap, btree_map::Entry};

use super::arena::Arena;
use super::budget::{Budget, Lease, OutOfMemory};

const END: u32 = u32::MAX;

/// The least key comes first, and within a key the newest item.
#[derive(Debug)]
pub(crate) struct Buckets<K, T> {
    /// The newest link of each key.
    heads: BTreeMap<K, u32>,
    /// Each item with the next older one, or the next free link.
    links: Arena<(T, u32)>,
    free: u32,
    lease: Lease,
}

impl<K: Ord + Copy, T: Copy> Buckets<K, T> {
    /// What a key takes in a half-full tree.
    const KEY_BYTES: usize = 2 * size_of::<(K, u64)>();

    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            heads: BTreeMap::new(),
            links: Arena::new(1, budget),
            free: END,
            lease: budget.lease(),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, key: K, item: T) -> Result<(), OutOfMemory> {
        let mut link = self.free;
        if link == END {
            link = self.links.push(&[(item, END)])?;
        } else {
            self.free = self.links[link].1;
        }
        let older = match self.heads.entry(key) {
            Entry::Occupied(mut head) => head.insert(link),
            Entry::Vacant(head) => {
                self.lease.grow(Self::KEY_BYTES)?;
                head.insert(link);
                END
            }
        };
        self.links[link] = (item, older);
        Ok(())
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(K, T)> {
        let (&key, head) = self.heads.iter_mut().next()?;
        let link = *head;
        *head = self.links[link].1;
        Some(self.unlink(key, link))
    }

    /// As [`pop`](Self::pop), among the keys from `least` on.
    pub(crate) fn pop_from(&mut self, least: K) -> Option<(K, T)> {
        let (&key, head) = self.heads.range_mut(least..).next()?;
        let link = *head;
        *head = self.links[link].1;
        Some(self.unlink(key, link))
    }

    #[inline]
    fn unlink(&mut self, key: K, link: u32) -> (K, T) {
        let (item, older) = self.links[link];
        self.links[link].1 = core::mem::replace(&mut self.free, link);
        if older == END {
            self.heads.remove(&key);
            self.lease.shrink(Self::KEY_BYTES);
        }
        (key, item)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pops_by_key_and_then_newest_first() {
        let mut queue = Buckets::new(&Budget::new(1 << 20));
        for (key, item) in [(2, 'a'), (1, 'b'), (2, 'c'), (3, 'd')] {
            queue.push(key, item).unwrap();
        }
        assert_eq!(queue.pop_from(3), Some((3, 'd')));
        assert_eq!(queue.pop_from(3), None);
        queue.push(1, 'e').unwrap();
        let items = core::iter::from_fn(|| queue.pop().map(|(_, item)| item));
        assert!(items.eq("ebca".chars()));
    }
}
