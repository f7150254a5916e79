//! Bit sets over borrowed words, so that they can live in an arena without an allocation each.

/// The number of words that hold `bits` bits.
pub(crate) const fn words_for(bits: usize) -> usize {
    bits.div_ceil(32)
}

#[inline]
pub(crate) fn contains(words: &[u32], bit: usize) -> bool {
    words[bit / 32] >> (bit % 32) & 1 != 0
}

#[inline]
pub(crate) fn insert(words: &mut [u32], bit: usize) {
    words[bit / 32] |= 1 << (bit % 32);
}

#[inline]
pub(crate) fn toggle(words: &mut [u32], bit: usize) {
    words[bit / 32] ^= 1 << (bit % 32);
}

/// The members, lowest first.
#[inline]
pub(crate) fn members(words: &[u32]) -> impl Iterator<Item = usize> + '_ {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let mut rest = word;
        core::iter::from_fn(move || {
            let bit = (rest != 0).then(|| index * 32 + rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            bit
        })
    })
}
