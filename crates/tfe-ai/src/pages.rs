//! Large arrays that are read at random.

use std::alloc::{Layout, handle_alloc_error};
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

/// Values that start at zero. On Linux they begin on a cache line and ask for huge pages, which
/// a `Vec` cannot.
#[cfg(target_os = "linux")]
pub(crate) struct Pages<T>(memmap2::MmapMut, std::marker::PhantomData<T>);

#[cfg(not(target_os = "linux"))]
pub(crate) struct Pages<T>(Vec<T>);

impl<T: Pod> Pages<T> {
    /// Without the memory, it ends the program as a `Vec` would.
    pub fn zeroed(count: usize) -> Self {
        let layout = Layout::array::<T>(count).expect("the size fits an address");
        Self::try_zeroed(count).unwrap_or_else(|| handle_alloc_error(layout))
    }

    #[cfg(target_os = "linux")]
    pub fn try_zeroed(count: usize) -> Option<Self> {
        let map = memmap2::MmapMut::map_anon(count.checked_mul(size_of::<T>())?).ok()?;
        // Only a hint: small pages give the same results.
        map.advise(memmap2::Advice::HugePage).ok();
        Some(Self(map, std::marker::PhantomData))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn try_zeroed(count: usize) -> Option<Self> {
        let mut values = Vec::new();
        values.try_reserve_exact(count).ok()?;
        values.resize(count, T::zeroed());
        Some(Self(values))
    }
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
