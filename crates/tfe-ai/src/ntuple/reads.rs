//! The weights that boards read: finding, summing and updating them.

use fearless_simd::Simd;
use tfe::Bitboard;

use super::index::{Indexer, Places};
use super::memory::Shared;
use super::shape::MAX_PATTERNS;
use super::tables::Tables;

/// Numbered slots, each of which remembers where one board's weights are.
pub(super) struct Reads<'a, Space> {
    tables: &'a Tables,
    indexer: &'a Indexer,
    weights: &'a [Shared],
    coherence: Option<&'a [[Shared; 2]]>,
    patterns: usize,
    /// Only zeros, and what `indexer` wrote.
    space: Space,
}

impl<'a> Reads<'a, [Places; MAX_PATTERNS]> {
    /// As many slots as fit on the stack cheaply, and their number.
    #[inline(always)]
    pub fn few(tables: &'a Tables) -> (Self, usize) {
        let reads = Self::new(tables, [Places::default(); MAX_PATTERNS]);
        let slots = MAX_PATTERNS as u8 / reads.patterns as u8;
        (reads, slots.into())
    }
}

impl<'a> Reads<'a, Vec<Places>> {
    pub fn with_slots(tables: &'a Tables, slots: usize) -> Self {
        Self::new(tables, vec![Places::default(); slots * tables.shape().patterns.len()])
    }
}

impl<'a, Space: AsRef<[Places]> + AsMut<[Places]>> Reads<'a, Space> {
    #[inline(always)]
    fn new(tables: &'a Tables, space: Space) -> Self {
        let (indexer, weights, coherence) =
            (tables.indexer(), tables.weights(), tables.coherence());
        Self { tables, indexer, weights, coherence, patterns: tables.shape().patterns.len(), space }
    }

    #[inline(always)]
    fn places(&self, slot: usize) -> &[Places] {
        &self.space.as_ref()[slot * self.patterns..][..self.patterns]
    }

    /// `numbers` is `weights` or `coherence`, and `place` comes from `space`.
    #[inline(always)]
    fn at<T>(numbers: &[T], place: u32) -> &T {
        // SAFETY: both slices have an element for each weight of the shape that `indexer` was made
        // for, and it yields only places below that number. Checking would add half again to the
        // instructions of the inner loops.
        unsafe { numbers.get_unchecked(place as usize) }
    }

    /// Points `slot` at the weights of `board` and sends for them. Returns the board's stage.
    #[inline(always)]
    pub fn fetch<S: Simd>(&mut self, simd: S, slot: usize, board: Bitboard) -> usize {
        let space = &mut self.space.as_mut()[slot * self.patterns..][..self.patterns];
        let stage = self.indexer.locate(simd, board, space);
        for places in self.places(slot) {
            for &place in &places.0 {
                Self::at(self.weights, place).prefetch();
            }
        }
        stage
    }

    #[inline(always)]
    pub fn fetch_coherence(&self, slot: usize) {
        let Some(coherence) = self.coherence else { return };
        for places in self.places(slot) {
            for &place in &places.0 {
                Self::at(coherence, place)[0].prefetch();
            }
        }
    }

    /// The board's value. One chain of additions for each pattern lets each take its operand
    /// straight from memory.
    #[inline(always)]
    pub fn sum(&self, slot: usize) -> f32 {
        let mut total = 0.0;
        for places in self.places(slot) {
            let mut sum = -0.0;
            for &place in &places.0 {
                sum += Self::at(self.weights, place).get();
            }
            total += sum;
        }
        total
    }

    /// Moves each weight by `share` of `error`, scaled by its coherence if that is kept.
    #[inline(always)]
    pub fn update(&self, slot: usize, error: f32, share: f32) {
        let step = share * error;
        let Some(coherence) = self.coherence else {
            for places in self.places(slot) {
                for &place in &places.0 {
                    let weight = Self::at(self.weights, place);
                    weight.set(weight.get() + step);
                }
            }
            return;
        };
        for places in self.places(slot) {
            for &place in &places.0 {
                let (weight, sums) = (Self::at(self.weights, place), Self::at(coherence, place));
                let (signed, absolute) = (sums[0].get(), sums[1].get());
                // A weight that has seen no error yet gives NaN, and learns at the full rate.
                let agreement = signed.abs() / absolute;
                weight.set(weight.get() + step * if agreement < 1.0 { agreement } else { 1.0 });
                sums[0].set(signed + error);
                sums[1].set(absolute + error.abs());
            }
        }
    }

    /// The value that the board would have after [`inherit`](Self::inherit).
    pub fn inherited_sum(&self, slot: usize, stage: usize) -> f32 {
        let places = self.places(slot).iter().flat_map(|places| places.0);
        places.map(|place| self.tables.inherited(place as usize, stage)).sum()
    }

    /// Gives those weights of a later stage that are still zero their [`Tables::inherited`] value.
    pub fn inherit(&self, slot: usize, stage: usize) {
        for place in self.places(slot).iter().flat_map(|places| places.0) {
            let weight = &self.weights[place as usize];
            if weight.get() == 0.0 {
                weight.set(self.tables.inherited(place as usize, stage));
            }
        }
    }
}
