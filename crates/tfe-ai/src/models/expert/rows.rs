//! The rows of numbers that patterns pick, and their sum.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u8x64, u16x32, u32x16};

use super::patterns::{READS, Reads};

/// The numbers in a row, which then fills one cache line.
pub(crate) const WIDTH: usize = 64;
pub(crate) type Row = [u8; WIDTH];

/// The byte that stands for zero in a row. Bytes without a sign add up faster.
pub(crate) const ZERO: u8 = 128;

/// How many steps of a byte make 1.
pub(crate) const ROW_STEPS: f32 = 256.0;

/// No sum of rows goes beyond so many steps.
pub(crate) const SUM_LIMIT: i32 = READS as i32 * ZERO as i32;

/// What a head reads: numbers of 16 bits, two in each of these.
pub(crate) type Inputs = [i32; WIDTH / 2];

/// The sum of the rows read, as pairs of numbers. The first of a pair is cut off at zero. So is the
/// second, unless the pair is `gated`: then it is multiplied by the first, whatever their signs.
#[inline(always)]
pub(crate) fn add_rows<S: Simd>(
    simd: S,
    rows: &[Row],
    reads: &Reads,
    board: usize,
    gated: bool,
) -> Inputs {
    // Two bytes are added as one number. The high ones are also added alone, and taken out at the end.
    let (mut both, mut high) = (u16x32::splat(simd, 0), u16x32::splat(simd, 0));
    for read in 0..READS {
        let two_bytes: u16x32<S> = u8x64::from_slice(simd, &rows[reads.row(read, board)]).bitcast();
        both += two_bytes;
        high += two_bytes >> 8;
    }
    let low = both - (high << 8);
    let (low, high) = (low - SUM_LIMIT as u16, high - SUM_LIMIT as u16);
    let mut inputs = [0; WIDTH / 2];
    activate(low.zip_low(high).bitcast(), gated).store_slice(&mut inputs[..16]);
    activate(low.zip_high(high).bitcast(), gated).store_slice(&mut inputs[16..]);
    inputs
}

#[inline(always)]
fn activate<S: Simd>(pairs: i16x32<S>, gated: bool) -> i32x16<S> {
    let cut_off: i32x16<S> = pairs.max(0).bitcast();
    if !gated {
        return cut_off;
    }
    let seconds: i16x32<S> = (pairs.bitcast::<u32x16<S>>() >> 16).bitcast();
    let products = pairs.pairwise_dot_product(seconds) >> (ROW_STEPS as u32).ilog2();
    products.min(SUM_LIMIT).max(-SUM_LIMIT) << 16 | cut_off & 0xFFFF
}
