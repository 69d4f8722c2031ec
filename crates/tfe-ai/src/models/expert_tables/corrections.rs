//! Corrections to the network's log-odds, by patterns far larger than its own.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use tfe::Bitboard;

use crate::models::expert::Network;
use crate::models::expert::outline::{FIRST_RANKED, Outline};
use crate::models::expert::risk::evaluate_by_risk;
use crate::pages::Pages;
use crate::prefetch::prefetch;
use crate::search::slot_of;

/// The cells that each pattern reads, last row first. The large tiles lie toward the low end, so
/// these cover the cells where the play is, from six of them up to the whole board.
const PATTERNS: [u64; READS] = [
    0xFFF0_FFF0_0000_0000,
    0x0FFF_0FFF_0000_0000,
    0x0000_FFF0_FFF0_0000,
    0xFF00_FF00_FF00_0000,
    0xFFFF_FFFF_0000_0000,
    0x0000_FFFF_FFFF_0000,
    0xFF00_FF00_FF00_FF00,
    0xFFF0_FFF0_FFF0_0000,
    0x0FFF_0FFF_0FFF_0000,
    0x0000_FFFF_FFFF_FFFF,
    0xFFFF_FFFF_FFFF_0000,
    0xFFFF_FFFF_FFFF_FFFF,
];
pub(crate) const READS: usize = 12;

/// How many steps of a correction make 1 in log-odds.
pub(crate) const STEPS: f32 = 4096.0;

/// So many boards' corrections come from memory while the network judges them.
const GROUP: usize = 8;

/// The network with its corrections. All patterns share one array and are found by their hash.
/// Two that meet in a slot share its correction, and the common one outweighs the rare.
pub(crate) struct Corrected {
    pub network: Arc<Network>,
    /// As many as a power of two.
    pub corrections: Pages<i16>,
}

/// Where the corrections of `afterstate` lie, among `count`.
#[inline(always)]
pub(crate) fn find_slots<S: Simd>(simd: S, afterstate: Bitboard, count: usize) -> [u32; READS] {
    let outline = Outline::of(simd, afterstate);
    // The ranks of the largest tiles are the network's concern; here they would only thin out the samples.
    let cells = pack_nibbles(outline.cells.map(|symbol| symbol.min(FIRST_RANKED as u8)));
    let crowding = u64::from(outline.large_tiles.count_ones());
    let mut slots = [0; READS];
    for (number, (slot, pattern)) in (0..).zip(slots.iter_mut().zip(PATTERNS)) {
        // Any large odd factor sets the patterns and the degrees of crowding far apart.
        let salt = (crowding << 8 | number).wrapping_mul(0xD1B5_4A32_D192_ED03);
        *slot = slot_of((cells & pattern) ^ salt, 64 - count.trailing_zeros()) as u32;
    }
    slots
}

#[inline(always)]
fn pack_nibbles(cells: [u8; 16]) -> u64 {
    let pairs = std::array::from_fn(|pair| cells[2 * pair] | cells[2 * pair + 1] << 4);
    u64::from_le_bytes(pairs)
}

impl Corrected {
    #[inline(always)]
    fn judge<S: Simd>(&self, simd: S, afterstates: &[Bitboard], log_odds: &mut [f32]) {
        let corrections = &*self.corrections;
        let mut slots = [[0; READS]; GROUP];
        for (afterstates, log_odds) in afterstates.chunks(GROUP).zip(log_odds.chunks_mut(GROUP)) {
            for (slots, &afterstate) in slots.iter_mut().zip(afterstates) {
                *slots = find_slots(simd, afterstate, corrections.len());
                for &slot in &*slots {
                    prefetch(&corrections[slot as usize]);
                }
            }
            self.network.log_odds(afterstates, log_odds);
            for (log_odds, slots) in log_odds.iter_mut().zip(&slots) {
                let steps: i32 =
                    slots.iter().map(|&slot| i32::from(corrections[slot as usize])).sum();
                *log_odds += steps as f32 / STEPS;
            }
        }
    }
}

evaluate_by_risk!(Corrected);

impl Corrected {
    pub fn log_odds(&self, afterstates: &[Bitboard], log_odds: &mut [f32]) {
        dispatch!(Level::new(), simd => self.judge(simd, afterstates, log_odds));
    }
}
