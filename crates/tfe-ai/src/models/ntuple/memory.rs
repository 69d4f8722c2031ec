//! Large arrays of numbers that threads share without locks.

use std::ops::Deref;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use memmap2::MmapRaw;

use super::error::NetworkError;
use crate::pages::huge_pages;

/// Two threads that update one at the same moment may lose one update. Learning shrugs that off,
/// and since each access is atomic it is no undefined behaviour.
#[repr(transparent)]
pub(crate) struct Shared(AtomicU32);

impl Shared {
    #[inline(always)]
    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, value: f32) {
        self.0.store(value.to_bits(), Relaxed);
    }

    /// Starts to bring it into the cache, without waiting.
    #[inline(always)]
    pub fn prefetch(&self) {
        crate::prefetch::prefetch(self);
    }
}

/// Numbers that start at zero, on huge pages where the system has them.
pub(crate) struct Numbers(MmapRaw);

impl Numbers {
    pub fn new(count: u64) -> Result<Self, NetworkError> {
        let needed = 4 * count;
        ensure_free(needed)?;
        let refused = || {
            NetworkError::Invalid(format!(
                "the system refused {} MB of memory for the network",
                needed.div_ceil(1_000_000)
            ))
        };
        let length = usize::try_from(needed).map_err(|_| refused())?;
        Ok(Self(huge_pages(length).map_err(|_| refused())?.into()))
    }
}

impl Deref for Numbers {
    type Target = [Shared];

    #[inline(always)]
    #[expect(unsafe_code, reason = "a `Vec` could not ask for huge pages")]
    fn deref(&self) -> &[Shared] {
        // SAFETY: the mapping is page-aligned, zero-filled, lives as long as `self`, and is only
        // ever reached through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / 4) }
    }
}

pub(crate) fn ensure_free(needed: u64) -> Result<(), NetworkError> {
    match tfe::files::free_memory() {
        Some(free) if needed > free => Err(NetworkError::Memory { needed, free }),
        _ => Ok(()),
    }
}
