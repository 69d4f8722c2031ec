//! Which rows of the network a board reads.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x8, u16x16};

use super::outline::{LARGE_SETS, Outline, SYMBOLS};

/// The four lines each way, and every square but the one under the largest tiles.
#[rustfmt::skip]
const QUADS: [[u8; 4]; 16] = [
    [0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15],
    [0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15],
    [1, 2, 5, 6], [2, 3, 6, 7], [4, 5, 8, 9], [5, 6, 9, 10],
    [6, 7, 10, 11], [8, 9, 12, 13], [9, 10, 13, 14], [10, 11, 14, 15],
];
const QUAD_ROWS: usize = SYMBOLS.pow(4);

/// Pairs of neighbours have few rows, all well trained, so they carry a board whose quads are rare.
const PAIRS: usize = 8;
const PAIR_ROWS: usize = SYMBOLS.pow(2);

const SMALL_SUMS: usize = 512;

/// The quads' rows come first. They are too many to stay in the cache.
pub(crate) const QUAD_READS: usize = QUADS.len();
pub(crate) const FIRST_PAIR_ROW: usize = QUADS.len() * QUAD_ROWS;
const FIRST_SET_ROW: usize = FIRST_PAIR_ROW + PAIRS * PAIR_ROWS;
const FIRST_SUM_ROW: usize = FIRST_SET_ROW + LARGE_SETS;
pub(crate) const ROWS: usize = FIRST_SUM_ROW + SMALL_SUMS;

/// One row for each quad and pair, one for the set of large tiles, and one for the sum of the others.
pub(crate) type Reads = [u32; READS];
pub(crate) const READS: usize = QUADS.len() + PAIRS + 2;

/// For each of a quad's cells, the shuffle that puts it in both bytes of the quad's lane.
const GATHERS: [[u8; 32]; 4] = {
    let mut gathers = [[0; 32]; 4];
    let mut at = 0;
    while at < 4 * 32 {
        gathers[at / 32][at % 32] = QUADS[at % 32 / 2][at / 32];
        at += 1;
    }
    gathers
};

#[inline(always)]
pub(crate) fn find_reads<S: Simd>(simd: S, outline: &Outline, reads: &mut Reads) {
    let cells = u8x16::load_array(simd, outline.cells);
    let mut quads = u16x16::splat(simd, 0);
    for gather in GATHERS {
        let digits: u16x16<S> =
            u8x32::block_splat(cells).swizzle_dyn_within_blocks(gather).bitcast();
        quads = quads * SYMBOLS as u16 + (digits >> 8);
    }
    let pairs: u16x8<S> = cells.bitcast();
    let pairs = (pairs & 0xFF) * SYMBOLS as u16 + (pairs >> 8);
    for (quad, pattern) in quads.to_array().into_iter().enumerate() {
        reads[quad] = (quad * QUAD_ROWS) as u32 + u32::from(pattern);
    }
    for (pair, pattern) in pairs.to_array().into_iter().enumerate() {
        reads[QUAD_READS + pair] = (FIRST_PAIR_ROW + pair * PAIR_ROWS) as u32 + u32::from(pattern);
    }
    reads[READS - 2] = FIRST_SET_ROW as u32 + u32::from(outline.large_tiles);
    reads[READS - 1] =
        FIRST_SUM_ROW as u32 + u32::from(outline.small_sum).min(SMALL_SUMS as u32 - 1);
}

#[cfg(test)]
pub(crate) fn plain_reads(outline: &Outline) -> Vec<usize> {
    let symbol = |cell: usize| usize::from(outline.cells[cell]);
    let quads = QUADS.iter().enumerate().map(|(quad, cells)| {
        cells.iter().fold(quad, |row, &cell| SYMBOLS * row + symbol(cell.into()))
    });
    let pair = |pair| {
        FIRST_PAIR_ROW + (SYMBOLS * pair + symbol(2 * pair)) * SYMBOLS + symbol(2 * pair + 1)
    };
    let set = FIRST_SET_ROW + usize::from(outline.large_tiles);
    let sum = FIRST_SUM_ROW + usize::from(outline.small_sum.min(511));
    quads.chain((0..PAIRS).map(pair)).chain([set, sum]).collect()
}
