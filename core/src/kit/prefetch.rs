//! A hint that memory will soon be read.

/// Starts to bring `items[index]` into the cache, where the processor can be asked to.
#[inline(always)]
#[allow(unsafe_code, reason = "it takes a sixth off the sliding-tile search")]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    // SAFETY: the target has SSE, and a prefetch neither reads nor faults, whatever the address.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}
