//! The payload of a table: packing it, checking it and reading an entry.

use alloc::vec::Vec;

use super::encoding::AnyEncoding;
use super::{FileError, Pattern};
use crate::kit::{nibbles, prefetch::prefetch};

const TRITS_A_BYTE: usize = 5;
const FIRST_INVALID_TRITS: u8 = 243;
const POWERS_OF_THREE: [u8; TRITS_A_BYTE] = [1, 3, 9, 27, 81];

/// A payload whose length and contents suit its encoding.
#[derive(Clone)]
pub(super) struct Entries {
    payload: Vec<u8>,
    /// For `sparse`: how many bits are set before each word of the bitmap.
    set_before: Vec<u32>,
}

impl Entries {
    /// Checks that `payload` encodes `count` placements.
    pub(super) fn new(
        encoding: AnyEncoding,
        count: usize,
        payload: Vec<u8>,
    ) -> Result<Self, FileError> {
        let mut set_before = Vec::new();
        let expected = match encoding {
            AnyEncoding::Byte => count,
            AnyEncoding::Nibble | AnyEncoding::Min(_) => {
                count.div_ceil(encoding.compress() as usize).div_ceil(2)
            }
            AnyEncoding::Mod3 => count.div_ceil(TRITS_A_BYTE),
            AnyEncoding::Bit => count.div_ceil(8),
            AnyEncoding::Sparse => {
                let (words, mut set) = (count.div_ceil(64), 0_u32);
                for word in payload.as_chunks().0.iter().take(words) {
                    let (word, used) = (u64::from_le_bytes(*word), count - 64 * set_before.len());
                    if used < 64 && word >> used != 0 {
                        return Err(FileError::Entries("the bitmap has a bit past its end"));
                    }
                    set_before.push(set);
                    set += word.count_ones();
                }
                8 * words + set.div_ceil(2) as usize
            }
        };
        if payload.len() != expected {
            return Err(FileError::Length {
                unit: "bytes of entries",
                expected: expected as u128,
                found: payload.len() as u64,
            });
        }
        if encoding == AnyEncoding::Mod3 && payload.iter().any(|&byte| byte >= FIRST_INVALID_TRITS)
        {
            return Err(FileError::Entries("a mod3 byte is 243 or more"));
        }
        Ok(Self {
            payload,
            set_before,
        })
    }

    pub(super) fn payload(&self) -> &[u8] {
        &self.payload
    }

    /// Asks for the memory that [`get`](Self::get) will read first.
    #[inline(always)]
    pub(super) fn prefetch(&self, encoding: AnyEncoding, rank: usize) {
        let index = match encoding {
            AnyEncoding::Byte => rank,
            AnyEncoding::Nibble => rank / 2,
            AnyEncoding::Min(min) => (rank >> min.shift) / 2,
            AnyEncoding::Mod3 => rank / TRITS_A_BYTE,
            AnyEncoding::Bit | AnyEncoding::Sparse => rank / 8,
        };
        prefetch(&self.payload, index);
    }

    /// What is stored for `rank`: a distance, an excess, a residue or a bit.
    #[inline(always)]
    pub(super) fn get(&self, encoding: AnyEncoding, rank: usize) -> u8 {
        let payload = &self.payload[..];
        match encoding {
            AnyEncoding::Byte => payload[rank],
            AnyEncoding::Nibble => nibbles::get(payload, rank),
            AnyEncoding::Min(min) => nibbles::get(payload, rank >> min.shift),
            AnyEncoding::Mod3 => {
                payload[rank / TRITS_A_BYTE] / POWERS_OF_THREE[rank % TRITS_A_BYTE] % 3
            }
            AnyEncoding::Bit => payload[rank / 8] >> (rank % 8) & 1,
            AnyEncoding::Sparse => {
                let (bitmap, excesses) = payload.split_at(8 * self.set_before.len());
                let up_to = u64::from_le_bytes(bitmap.as_chunks().0[rank / 64]) << (63 - rank % 64);
                if up_to >> 63 == 0 {
                    return 0;
                }
                let set = self.set_before[rank / 64] + up_to.count_ones();
                nibbles::get(excesses, set as usize - 1)
            }
        }
    }
}

/// The next note and the change in value, when a move leads from a placement with `note` to one
/// with `entry`, and changes the Manhattan distance by `manhattan`.
#[inline(always)]
pub(super) fn follow(encoding: AnyEncoding, note: u8, entry: u8, manhattan: i8) -> (u8, i32) {
    let difference = i32::from(entry) - i32::from(note);
    let rises = match encoding {
        AnyEncoding::Byte => return (entry, difference),
        AnyEncoding::Mod3 => entry == note.wrapping_add(1) % 3,
        AnyEncoding::Bit => entry == note.wrapping_add(1) >> 1 & 1,
        _ => return (entry, i32::from(manhattan) + 2 * difference),
    };
    let change = if rises { 1 } else { -1 };
    (note.wrapping_add_signed(change), change.into())
}

/// The payload for `distances`, which has one for each placement of `pattern`.
pub(super) fn pack(encoding: AnyEncoding, pattern: &Pattern, distances: &[u8]) -> Vec<u8> {
    match encoding {
        AnyEncoding::Byte => distances.to_vec(),
        AnyEncoding::Nibble => nibbles::pack(excesses(pattern, distances)),
        AnyEncoding::Min(_) => {
            let excesses = excesses(pattern, distances);
            let runs = excesses.chunks(encoding.compress() as usize);
            nibbles::pack(runs.map(|run| run.iter().copied().fold(u8::MAX, u8::min)))
        }
        AnyEncoding::Mod3 => digits(distances, TRITS_A_BYTE, 3, |distance| distance % 3),
        AnyEncoding::Bit => digits(distances, 8, 2, |distance| distance >> 1 & 1),
        AnyEncoding::Sparse => {
            let excesses = excesses(pattern, distances);
            let mut payload = digits(&excesses, 8, 2, |excess| u8::from(excess != 0));
            payload.resize(payload.len().next_multiple_of(8), 0);
            payload.extend(nibbles::pack(
                excesses.into_iter().filter(|&excess| excess != 0),
            ));
            payload
        }
    }
}

/// Packs a digit of each value, `count` to a byte, the first least significant.
fn digits(values: &[u8], count: usize, base: u8, digit: impl Fn(u8) -> u8) -> Vec<u8> {
    let byte = |run: &[u8]| {
        run.iter()
            .rfold(0, |byte, &value| byte * base + digit(value))
    };
    values.chunks(count).map(byte).collect()
}

fn excesses(pattern: &Pattern, distances: &[u8]) -> Vec<u8> {
    let mut excesses = distances.to_vec();
    let mut slots = excesses.iter_mut();
    pattern.for_each_manhattan(|manhattan| {
        if let Some(slot) = slots.next() {
            *slot = slot.saturating_sub(manhattan as u8) / 2;
        }
    });
    excesses
}
