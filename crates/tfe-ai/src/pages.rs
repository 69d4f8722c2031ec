//! Large arrays that are read at random.

use std::io::{self, ErrorKind};
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

/// Values that start at zero. On Linux they begin on a cache line and ask for huge pages, which
/// a `Vec` cannot.
#[cfg(target_os = "linux")]
pub(crate) struct Pages<T>(memmap2::MmapMut, std::marker::PhantomData<T>);

#[cfg(not(target_os = "linux"))]
pub(crate) struct Pages<T>(Vec<T>);

impl<T: Pod> Pages<T> {
    /// The error has the kind `OutOfMemory`.
    pub fn zeroed(count: usize) -> io::Result<Self> {
        let bytes = count.saturating_mul(size_of::<T>());
        is_free(bytes).then(|| Self::allocate(count)).flatten().ok_or_else(|| {
            let megabytes = bytes.div_ceil(1_000_000);
            let cause = format!("it needs another {megabytes} MB of memory, and less is free");
            io::Error::new(ErrorKind::OutOfMemory, cause)
        })
    }

    #[cfg(target_os = "linux")]
    fn allocate(count: usize) -> Option<Self> {
        Some(Self(huge_pages(count.checked_mul(size_of::<T>())?).ok()?, std::marker::PhantomData))
    }

    #[cfg(not(target_os = "linux"))]
    fn allocate(count: usize) -> Option<Self> {
        let mut values = Vec::new();
        values.try_reserve_exact(count).ok()?;
        values.resize(count, T::zeroed());
        Some(Self(values))
    }
}

/// So many bytes of zeros, on huge pages where the system has them.
#[cfg(any(target_os = "linux", feature = "networks"))]
pub(crate) fn huge_pages(bytes: usize) -> io::Result<memmap2::MmapMut> {
    let map = memmap2::MmapMut::map_anon(bytes)?;
    // Only a hint: small pages give the same results.
    #[cfg(target_os = "linux")]
    map.advise(memmap2::Advice::HugePage).ok();
    Ok(map)
}

/// A container grants memory that it lacks and then kills the process, so a refusal is not enough.
#[cfg(any(feature = "networks", feature = "tables"))]
pub(crate) fn is_free(bytes: usize) -> bool {
    /// Less than this is not worth the time that it takes to ask the system.
    const WORTH_ASKING: usize = 1 << 20;
    let has_room = |free: u64| free >= bytes.saturating_add(WORTH_ASKING) as u64;
    bytes < WORTH_ASKING || tfe::files::free_memory().is_none_or(has_room)
}

#[cfg(not(any(feature = "networks", feature = "tables")))]
pub(crate) fn is_free(_bytes: usize) -> bool {
    true
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
