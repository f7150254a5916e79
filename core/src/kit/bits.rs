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

/// The lowest member of `words` that `others` lacks.
#[inline]
pub(crate) fn first_outside(words: &[u32], others: &[u32]) -> Option<usize> {
    let mut pairs = words.iter().zip(others).enumerate();
    pairs.find_map(|(index, (word, other))| Some(32 * index + ones(word & !other).next()?))
}

/// The set bits of one word, lowest first.
#[inline]
pub(crate) fn ones(mut word: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The members, lowest first.
#[inline]
pub(crate) fn members(words: &[u32]) -> impl Iterator<Item = usize> + '_ {
    let words = words.iter().enumerate();
    words.flat_map(|(index, &word)| ones(word).map(move |bit| index * 32 + bit))
}
