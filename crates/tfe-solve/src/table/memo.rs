//! The values that look-ups on a whole board have found, for all threads and with no lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tfe::Bitboard;

/// 64 MB. Games of perfect play keep to few enough boards that this holds most of them.
const SLOT_BITS: u32 = 22;

/// A later board takes the slot of an earlier one. Each slot has a value, and that value mixed with
/// its board, so that one which two threads have written at once fits no board.
pub(super) struct Memo(Box<[[AtomicU64; 2]]>);

impl Memo {
    pub fn new() -> Self {
        Self((0..1 << SLOT_BITS).map(|_| Default::default()).collect())
    }

    #[inline]
    fn slot(&self, afterstate: Bitboard) -> &[AtomicU64; 2] {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed = (afterstate.0 ^ afterstate.0 >> 32).wrapping_mul(GOLDEN_RATIO);
        &self.0[(mixed >> (u64::BITS - SLOT_BITS)) as usize]
    }

    /// Reads their slots in a loop so short that many of its waits for memory overlap.
    pub fn touch(&self, afterstates: &[Bitboard]) {
        for &afterstate in afterstates {
            std::hint::black_box(self.slot(afterstate)[0].load(Relaxed));
        }
    }

    #[inline]
    pub fn get(&self, afterstate: Bitboard) -> Option<f64> {
        let [value, mixed] = self.slot(afterstate).each_ref().map(|word| word.load(Relaxed));
        (value ^ mixed == !afterstate.0).then(|| f64::from_bits(value))
    }

    #[inline]
    pub fn set(&self, afterstate: Bitboard, value: f64) {
        let slot = self.slot(afterstate);
        slot[0].store(value.to_bits(), Relaxed);
        slot[1].store(value.to_bits() ^ !afterstate.0, Relaxed);
    }
}
