//! The network that judges a board's risk.
//!
//! Each pattern of a few cells picks a row of numbers. The rows are added up, and a small head
//! turns the sum into the log-odds of the risk. All but its last step is in whole numbers.

pub(crate) mod outline;
mod packing;
pub(crate) mod patterns;
pub(crate) mod risk;

use std::sync::{Arc, LazyLock};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i16x16, i32x8, u8x32, u16x16};
use tfe::Bitboard;

use crate::pages::Pages;
use crate::prefetch::prefetch;
use outline::Outline;
use patterns::{QUAD_READS, READS, ROWS, Reads, find_reads};

/// Raise this with any change to the search or to learning that changes a move. Then the games of
/// two releases never mix. A test pins the games to the fingerprint.
const REVISION: u32 = 1;

pub(crate) static PACKED_NETWORK: &[u8] = tfe_weights::EXPERT;

pub(crate) fn built_in() -> &'static Arc<Network> {
    static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
        Arc::new(Network::unpack(PACKED_NETWORK).expect("the built-in network fits the patterns"))
    });
    &NETWORK
}

/// Tells this release's expert from one that plays otherwise.
pub(crate) fn fingerprint() -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(REVISION);
    hasher.update(PACKED_NETWORK);
    hasher.finalize()
}

/// The numbers in a row, which then fills one cache line.
pub(crate) const WIDTH: usize = 64;
pub(crate) type Row = [u8; WIDTH];

/// The byte that stands for zero in a row. Bytes without a sign add up faster.
pub(crate) const ZERO: u8 = 128;

/// The head's units. The first is linear, and the others count only above zero.
pub(crate) const UNITS: usize = 16;
pub(crate) const UNIT_FLOORS: [f32; UNITS] = {
    let mut floors = [0.0; UNITS];
    floors[0] = f32::NEG_INFINITY;
    floors
};

/// How many steps of a whole number make 1, in a row and in the head.
pub(crate) const ROW_STEPS: f32 = 256.0;
pub(crate) const HEAD_STEPS: f32 = 2048.0;

/// The largest weight in the head, in steps. With it no unit's total can overflow 32 bits.
pub(crate) const HEAD_LIMIT: f32 = (i32::MAX as usize / (WIDTH * READS * 128)) as f32;

/// So many boards' rows are on their way from memory at once.
const GROUP: usize = 8;

pub(crate) struct Network {
    pub(crate) rows: Pages<Row>,
    pub(crate) head: Box<Head>,
}

#[derive(Clone, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Head {
    /// For each two places of a row, and each unit, the weights of both.
    pub weights: [[[i16; 2]; UNITS]; WIDTH / 2],
    pub biases: [f32; UNITS],
    pub outputs: [f32; UNITS],
}

impl Head {
    pub const ZERO: Self =
        Self { weights: [[[0; 2]; UNITS]; WIDTH / 2], biases: [0.0; UNITS], outputs: [0.0; UNITS] };

    #[inline(always)]
    fn log_odds<S: Simd>(&self, simd: S, sums: &Sums) -> f32 {
        let mut totals = [i32x8::splat(simd, 0); UNITS / 8];
        for (&two_sums, weights) in sums.iter().zip(&self.weights) {
            let two_sums: i16x16<S> = i32x8::splat(simd, two_sums).bitcast();
            for (total, weights) in totals.iter_mut().zip(weights.as_flattened().chunks_exact(16)) {
                *total += two_sums.pairwise_dot_product(i16x16::from_slice(simd, weights));
            }
        }
        let mut lanes = f32x8::splat(simd, 0.0);
        for (eighth, total) in totals.into_iter().enumerate() {
            let units = 8 * eighth..8 * eighth + 8;
            let total: f32x8<S> = total.to_float();
            let level = total * (1.0 / (ROW_STEPS * HEAD_STEPS))
                + f32x8::from_slice(simd, &self.biases[units.clone()]);
            let level = level.max(f32x8::from_slice(simd, &UNIT_FLOORS[units.clone()]));
            lanes += level * f32x8::from_slice(simd, &self.outputs[units]);
        }
        add_lanes(lanes.to_array())
    }
}

/// Sums of rows in 16 bits, two to a number as the head reads them.
type Sums = [i32; WIDTH / 2];

/// Adds in one order on every CPU, so that all play the same games.
#[inline(always)]
pub(crate) fn add_lanes([a, b, c, d, e, f, g, h]: [f32; 8]) -> f32 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

impl Network {
    pub fn zeroed() -> Self {
        let mut rows = Pages::zeroed(ROWS);
        rows.fill([ZERO; WIDTH]);
        Self { rows, head: Box::new(Head::ZERO) }
    }

    #[inline(always)]
    fn judge<S: Simd>(&self, simd: S, afterstates: &[Bitboard], log_odds: &mut [f32]) {
        let rows = &self.rows[..ROWS];
        let (mut reads, mut sums) = ([[0; READS]; GROUP], [[0; WIDTH / 2]; GROUP]);
        for (afterstates, log_odds) in afterstates.chunks(GROUP).zip(log_odds.chunks_mut(GROUP)) {
            for (reads, &afterstate) in reads.iter_mut().zip(afterstates) {
                find_reads(simd, &Outline::of(simd, afterstate), reads);
                for &row in &reads[..QUAD_READS] {
                    prefetch(&rows[row as usize]);
                }
            }
            for (sums, reads) in sums.iter_mut().zip(&reads[..afterstates.len()]) {
                add_rows(simd, rows, reads, sums);
            }
            for (log_odds, sums) in log_odds.iter_mut().zip(&sums) {
                *log_odds = self.head.log_odds(simd, sums);
            }
        }
    }
}

/// The sum of the rows read, cut off at zero.
#[inline(always)]
fn add_rows<S: Simd>(simd: S, rows: &[Row], reads: &Reads, sums: &mut Sums) {
    // Two bytes are added as one number. The high ones are also added alone, and taken out at the end.
    let mut both = [u16x16::splat(simd, 0); WIDTH / 32];
    let mut high = both;
    for &row in reads {
        for (half, bytes) in rows[row as usize].chunks_exact(32).enumerate() {
            let two_bytes: u16x16<S> = u8x32::from_slice(simd, bytes).bitcast();
            both[half] += two_bytes;
            high[half] += two_bytes >> 8;
        }
    }
    let zeros = u16x16::splat(simd, READS as u16 * u16::from(ZERO));
    for (half, sums) in sums.chunks_exact_mut(16).enumerate() {
        let low = both[half] - (high[half] << 8);
        let (low, high) = (low.saturating_sub(zeros), high[half].saturating_sub(zeros));
        low.zip_low(high).bitcast::<i32x8<S>>().store_slice(&mut sums[..8]);
        low.zip_high(high).bitcast::<i32x8<S>>().store_slice(&mut sums[8..]);
    }
}

risk::evaluate_by_risk!(Network);

impl Network {
    /// The log-odds of each afterstate's risk.
    pub fn log_odds(&self, afterstates: &[Bitboard], log_odds: &mut [f32]) {
        dispatch!(Level::new(), simd => self.judge(simd, afterstates, log_odds));
    }
}

#[cfg(test)]
mod tests {
    use super::outline::tests::{plain_outline, random_boards};
    use super::*;

    fn plain_log_odds(network: &Network, board: Bitboard) -> f64 {
        let reads = patterns::plain_reads(&plain_outline(board));
        let sum = |place: usize| {
            let steps =
                reads.iter().map(|&row| f64::from(network.rows[row][place]) - f64::from(ZERO));
            (steps.sum::<f64>() / f64::from(ROW_STEPS)).max(0.0)
        };
        let Head { weights, biases, outputs } = &*network.head;
        let output = |unit: usize| {
            let weight = |place: usize| {
                f64::from(weights[place / 2][unit][place % 2]) / f64::from(HEAD_STEPS)
            };
            let level = f64::from(biases[unit])
                + (0..WIDTH).map(|place| sum(place) * weight(place)).sum::<f64>();
            f64::from(outputs[unit]) * if unit == 0 { level } else { level.max(0.0) }
        };
        (0..UNITS).map(output).sum()
    }

    #[test]
    fn every_instruction_set_gives_the_same_bits_and_the_plain_values() {
        let (network, boards) = (built_in(), random_boards(301));
        let [fast, baseline] = [Level::new(), Level::baseline()].map(|level| {
            let mut log_odds = vec![0.0; boards.len()];
            dispatch!(level, simd => network.judge(simd, &boards, &mut log_odds));
            log_odds
        });
        assert_eq!(fast, baseline);
        for (board, found) in boards.into_iter().zip(fast) {
            assert!((f64::from(found) - plain_log_odds(network, board)).abs() < 1e-4, "{board:?}");
        }
    }
}
