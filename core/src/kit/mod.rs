//! Data structures that know no puzzle.

pub(crate) mod arena;
pub(crate) mod assignment;
pub(crate) mod bipartite;
pub(crate) mod bitboard;
pub(crate) mod bits;
pub(crate) mod buckets;
pub(crate) mod budget;
pub(crate) mod checksum;
pub(crate) mod components;
pub(crate) mod dice;
pub(crate) mod index;
pub(crate) mod mix;
pub(crate) mod nibbles;
pub(crate) mod prefetch;
pub(crate) mod rank;
pub(crate) mod scheduler;
pub(crate) mod sieve;
pub(crate) mod sort;
