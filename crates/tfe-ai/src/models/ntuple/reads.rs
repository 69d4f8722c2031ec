//! The weights that boards read: finding, summing and updating them.

use fearless_simd::Simd;

use super::cells::Cells;
use super::index::Indexer;
use super::memory::Shared;
use super::slots::{OnHeap, OnStack, Places, Slots};
use super::tables::Tables;

/// A network's numbers, as seen from the boards in some numbered slots.
pub(crate) struct Reads<'a, Space> {
    tables: &'a Tables,
    indexer: &'a Indexer,
    weights: &'a [Shared],
    coherence: Option<&'a [[Shared; 2]]>,
    slots: Slots<Space>,
}

impl<'a> Reads<'a, OnStack> {
    /// A few slots that cost nothing to set up, and their number.
    #[inline(always)]
    pub fn few(tables: &'a Tables) -> (Self, usize) {
        let slots = Slots::on_stack(tables.shape().patterns.len(), tables.last_place());
        let count = slots.count();
        (Self::new(tables, slots), count)
    }
}

impl<'a> Reads<'a, OnHeap> {
    pub fn with_slots(tables: &'a Tables, count: usize) -> Self {
        Self::new(tables, Slots::on_heap(count, tables.shape().patterns.len(), tables.last_place()))
    }
}

impl<'a, Space: AsRef<[Places]> + AsMut<[Places]>> Reads<'a, Space> {
    #[inline(always)]
    fn new(tables: &'a Tables, slots: Slots<Space>) -> Self {
        let (weights, coherence) = (tables.weights(), tables.coherence());
        Self { tables, indexer: tables.indexer(), weights, coherence, slots }
    }

    /// Points `slot` at the weights of `board`. Returns the board's stage.
    #[inline(always)]
    pub fn locate<S: Simd>(&mut self, simd: S, slot: usize, board: impl Cells) -> usize {
        self.indexer.locate(simd, board, self.slots.writer(slot))
    }

    /// Like [`locate`](Self::locate), and sends for the weights.
    #[inline(always)]
    pub fn fetch<S: Simd>(&mut self, simd: S, slot: usize, board: impl Cells) -> usize {
        let stage = self.locate(simd, slot, board);
        for pattern in self.slots.select(slot, self.weights) {
            for weight in pattern {
                weight.prefetch();
            }
        }
        stage
    }

    #[inline(always)]
    pub fn fetch_coherence(&self, slot: usize) {
        let Some(coherence) = self.coherence else { return };
        for pattern in self.slots.select(slot, coherence) {
            for sums in pattern {
                sums[0].prefetch();
            }
        }
    }

    /// The board's value. One chain of additions for each pattern lets each take its operand
    /// straight from memory.
    #[inline(always)]
    pub fn sum(&self, slot: usize) -> f32 {
        let mut total = 0.0;
        for pattern in self.slots.select(slot, self.weights) {
            let mut sum = -0.0;
            for weight in pattern {
                sum += weight.get();
            }
            total += sum;
        }
        total
    }

    /// [`sum`](Self::sum), sending for one weight of the slot `ahead` with each addition. Asking
    /// for them all at once would stall the processor, as it tracks only so many cache misses.
    #[inline(always)]
    pub fn sum_and_send_for(&self, slot: usize, ahead: usize) -> f32 {
        let mut total = 0.0;
        let later = self.slots.select(ahead, self.weights);
        for (pattern, later) in self.slots.select(slot, self.weights).zip(later) {
            let mut sum = -0.0;
            for (weight, later) in pattern.zip(later) {
                later.prefetch();
                sum += weight.get();
            }
            total += sum;
        }
        total
    }

    /// The board's value in a network that reads each pattern only as it stands.
    pub fn sum_without_symmetries(&self, slot: usize) -> f32 {
        self.slots.places(slot).map(|places| self.weights[places[0] as usize].get()).sum()
    }

    /// Moves each weight by `share` of `error`, scaled by its coherence if that is kept.
    #[inline(always)]
    pub fn update(&self, slot: usize, error: f32, share: f32) {
        let step = share * error;
        let patterns = self.slots.select(slot, self.weights);
        let Some(coherence) = self.coherence else {
            for pattern in patterns {
                for weight in pattern {
                    weight.set(weight.get() + step);
                }
            }
            return;
        };
        for (weights, sums) in patterns.zip(self.slots.select(slot, coherence)) {
            for (weight, sums) in weights.zip(sums) {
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
        let mut total = 0.0;
        for places in self.slots.places(slot) {
            for &place in places {
                total += self.tables.inherited(place as usize, stage);
            }
        }
        total
    }

    /// Gives those weights of a later stage that are still zero their [`Tables::inherited`] value.
    pub fn inherit(&self, slot: usize, stage: usize) {
        for places in self.slots.places(slot) {
            for &place in places {
                let weight = &self.weights[place as usize];
                if weight.get() == 0.0 {
                    weight.set(self.tables.inherited(place as usize, stage));
                }
            }
        }
    }
}
