//! Asking for memory before it is needed.

/// Starts to bring the first cache line of `value` into the cache, without waiting.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "overlapping a move's cache misses speeds training a tenth")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch reads and changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(value.cast());
    }
}
