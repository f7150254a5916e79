//! Entries of four bits, two to a byte, the low half first.

use alloc::vec::Vec;

/// The largest entry.
pub(crate) const MAX: u8 = 15;

#[inline]
pub(crate) fn get(bytes: &[u8], index: usize) -> u8 {
    bytes[index / 2] >> (index % 2 * 4) & MAX
}

/// Packs `values`, each saturated at [`MAX`]. A spare last half is zero.
pub(crate) fn pack(values: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let mut values = values.into_iter().map(|value| value.min(MAX));
    let mut bytes = Vec::with_capacity(values.size_hint().0.div_ceil(2));
    while let Some(low) = values.next() {
        bytes.push(low | values.next().unwrap_or(0) << 4);
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_low_half_comes_first_and_large_values_saturate() {
        let bytes = pack([1, 2, 99]);
        assert_eq!(bytes, [0x21, 0x0f]);
        assert_eq!([0, 1, 2].map(|index| get(&bytes, index)), [1, 2, MAX]);
    }
}
