//! Places of weights that need no bounds check. All that makes this sound is in this file: places
//! are private, each is held to `last` as it is stored, and they index only longer slices.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::shape::MAX_PATTERNS;

/// The places that one pattern reads, one for each symmetry.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Places([u32; 8]);

const FIRST_PLACE: Places = Places([0; 8]);

/// Numbered slots, each of which remembers where one board's weights are.
pub(crate) struct Slots<Space> {
    /// No place in it is above `last`.
    space: Space,
    patterns: usize,
    last: u32,
}

/// Two slots of the largest shape, and sixteen of 4x6: enough to cover a wait for main memory.
const PLACES_ON_STACK: usize = 2 * MAX_PATTERNS;

pub(crate) type OnStack = [Places; PLACES_ON_STACK];
pub(crate) type OnHeap = Vec<Places>;

impl Slots<OnStack> {
    #[inline(always)]
    pub fn on_stack(patterns: usize, last: u32) -> Self {
        Self { space: [FIRST_PLACE; PLACES_ON_STACK], patterns, last }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        // A division of bytes is the quickest.
        usize::from(PLACES_ON_STACK as u8 / self.patterns as u8)
    }
}

impl Slots<OnHeap> {
    pub fn on_heap(count: usize, patterns: usize, last: u32) -> Self {
        Self { space: vec![FIRST_PLACE; count * patterns], patterns, last }
    }
}

/// One slot, open for writing.
pub(crate) struct SlotWriter<'a> {
    places: &'a mut [Places],
    last: u32,
}

impl SlotWriter<'_> {
    /// One vector instruction bounds eight places. It changes none that is right.
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, pattern: usize, places: u32x8<S>) {
        // The tests check overflow, so there a place that is too high panics. A release omits this.
        let _room = places.to_array().map(|place| self.last - place);
        self.places[pattern] = Places(places.min(self.last).to_array());
    }
}

impl<Space: AsRef<[Places]> + AsMut<[Places]>> Slots<Space> {
    #[inline(always)]
    pub fn writer(&mut self, slot: usize) -> SlotWriter<'_> {
        let places = &mut self.space.as_mut()[slot * self.patterns..][..self.patterns];
        SlotWriter { places, last: self.last }
    }

    /// For each pattern, its place in each symmetry.
    #[inline(always)]
    pub fn places(&self, slot: usize) -> impl Iterator<Item = &[u32; 8]> {
        self.space.as_ref()[slot * self.patterns..][..self.patterns].iter().map(|places| &places.0)
    }

    /// For each pattern, the elements of `numbers` at its places.
    #[inline(always)]
    #[expect(unsafe_code, reason = "checks would add half again to the inner loops' instructions")]
    pub fn select<'a, T>(
        &'a self,
        slot: usize,
        numbers: &'a [T],
    ) -> impl Iterator<Item = impl Iterator<Item = &'a T>> {
        assert!((self.last as usize) < numbers.len());
        self.places(slot).map(move |places| {
            // SAFETY: a place is 0 or came through `set`, so it is at most `last`, which is in bounds.
            places.iter().map(move |&place| unsafe { numbers.get_unchecked(place as usize) })
        })
    }
}
