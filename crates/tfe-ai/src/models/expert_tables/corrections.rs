//! Corrections to the network's log-odds, by patterns far larger than its own.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use tfe::Bitboard;

use crate::models::expert::Network;
use crate::models::expert::outline::{FIRST_RANKED, GROUP, Outlines};
use crate::models::expert::risk::evaluate_by_risk;
use crate::models::logistic;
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

/// The network with its corrections. All patterns share one array and are found by their hash.
/// Two that meet in a slot share its correction, and the common one outweighs the rare.
pub(crate) struct Corrected {
    pub network: Arc<Network>,
    /// As many as a power of two.
    pub corrections: Pages<i16>,
}

/// Where the corrections of at most a [`GROUP`] of `afterstates` lie, among `count`.
#[inline(always)]
pub(crate) fn find_slots<S: Simd>(
    simd: S,
    network: &Network,
    afterstates: &[Bitboard],
    count: usize,
) -> [[u32; READS]; GROUP] {
    let outlines =
        Outlines::of(simd, afterstates, &network.shape.arena.frame, network.shape.masses);
    let mut boards = [0_u64; GROUP];
    for (cell, symbols) in outlines.cells.into_iter().enumerate() {
        // The ranks of the largest tiles are the network's concern; here they would only thin out the samples.
        for (board, symbol) in boards.iter_mut().zip(symbols.min(FIRST_RANKED).to_array()) {
            *board |= u64::from(symbol) << (4 * cell);
        }
    }
    let large_tiles = outlines.large_tiles.to_array();
    std::array::from_fn(|board| {
        let crowding = u64::from(large_tiles[board].count_ones());
        std::array::from_fn(|number| {
            // Any large odd factor sets the patterns and the degrees of crowding far apart.
            let salt = (crowding << 8 | number as u64).wrapping_mul(0xD1B5_4A32_D192_ED03);
            slot_of((boards[board] & PATTERNS[number]) ^ salt, 64 - count.trailing_zeros()) as u32
        })
    })
}

impl Corrected {
    #[inline(always)]
    fn judge<S: Simd>(&self, simd: S, afterstates: &[Bitboard], log_odds: &mut [f32]) {
        let corrections = &*self.corrections;
        for (afterstates, log_odds) in afterstates.chunks(GROUP).zip(log_odds.chunks_mut(GROUP)) {
            let slots = find_slots(simd, &self.network, afterstates, corrections.len());
            for &slot in slots[..afterstates.len()].as_flattened() {
                prefetch(&corrections[slot as usize]);
            }
            self.network.log_odds(afterstates, log_odds);
            for (log_odds, slots) in log_odds.iter_mut().zip(&slots) {
                let steps: i32 =
                    slots.iter().map(|&slot| i32::from(corrections[slot as usize])).sum();
                *log_odds += steps as f32 / STEPS;
            }
        }
    }

    pub fn log_odds(&self, afterstates: &[Bitboard], log_odds: &mut [f32]) {
        dispatch!(Level::new(), simd => self.judge(simd, afterstates, log_odds));
    }

    fn risks(&self, afterstates: &[Bitboard], risks: &mut [f32]) {
        self.log_odds(afterstates, risks);
        risks.iter_mut().for_each(|risk| *risk = logistic(*risk));
    }
}

evaluate_by_risk!(Corrected);
