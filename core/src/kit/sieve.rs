//! An approximate set of hashes.

use alloc::vec::Vec;

use super::budget::{Budget, Lease, OutOfMemory};

/// A Bloom filter with the three bits of each well-mixed hash in one word. It holds every hash
/// inserted, and seems to hold about one in a hundred of the others.
#[derive(Debug)]
pub(crate) struct Sieve {
    words: Vec<u64>,
    _lease: Lease,
}

impl Sieve {
    /// Room for about `len` hashes.
    pub(crate) fn new(len: usize, budget: &Budget) -> Result<Self, OutOfMemory> {
        let mut lease = budget.lease();
        Ok(Self {
            words: lease.filled((len / 4).next_power_of_two(), 0)?,
            _lease: lease,
        })
    }

    #[inline]
    pub(crate) fn insert(&mut self, hash: u64) {
        let (word, bits) = self.locate(hash);
        self.words[word] |= bits;
    }

    #[inline]
    pub(crate) fn contains(&self, hash: u64) -> bool {
        let (word, bits) = self.locate(hash);
        self.words[word] & bits == bits
    }

    #[inline]
    fn locate(&self, hash: u64) -> (usize, u64) {
        let bit = |shift: u32| 1 << (hash >> shift & 63);
        let word = hash as u32 as usize & (self.words.len() - 1);
        (word, bit(40) | bit(48) | bit(56))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::mix::mix;

    #[test]
    fn holds_all_members_and_few_strangers() {
        let mut sieve = Sieve::new(4096, &Budget::new(1 << 16)).unwrap();
        (0..4096).for_each(|at| sieve.insert(mix(at)));
        assert!((0..4096).all(|at| sieve.contains(mix(at))));
        assert!((4096..14096).filter(|&at| sieve.contains(mix(at))).count() < 200);
    }
}
