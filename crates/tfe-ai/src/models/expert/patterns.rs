//! Which rows of the network a board reads.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use tfe::Bitboard;

use super::outline::{GROUP, LARGE_SETS, Outlines, SYMBOLS};
use super::shape::Shape;

/// The patterns of four cells. Their rows come first, and are too many to stay in the cache.
pub(crate) const QUADS: usize = 16;
const QUAD_ROWS: usize = SYMBOLS.pow(4);

/// Pairs of neighbours have few rows, all well trained, so they carry a board whose quads are rare.
const PAIRS: usize = 8;
const PAIR_ROWS: usize = SYMBOLS.pow(2);

const SMALL_SUMS: usize = 512;

pub(crate) const FIRST_PAIR_ROW: usize = QUADS * QUAD_ROWS;
const FIRST_SET_ROW: usize = FIRST_PAIR_ROW + PAIRS * PAIR_ROWS;
const FIRST_SUM_ROW: usize = FIRST_SET_ROW + LARGE_SETS;
pub(crate) const ROWS: usize = FIRST_SUM_ROW + SMALL_SUMS;

/// An array this long holds whatever [`Reads::row`] could give, so no index needs a check.
/// Nothing beyond [`ROWS`] is touched.
pub(crate) const PADDED_ROWS: usize = FIRST_SUM_ROW + (1 << u16::BITS);

/// One row for each quad and pair, one for the set of large tiles, and one for the sum of the others.
pub(crate) const READS: usize = QUADS + PAIRS + 2;

/// The parts of a network that judge each of a [`GROUP`] of boards.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reads {
    /// For each read and board, the row among that read's own.
    patterns: [[u16; GROUP]; READS],
    heads: [u16; GROUP],
}

impl Reads {
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, shape: &Shape, afterstates: &[Bitboard]) {
        let Outlines { cells, large_tiles, small_sum, crowding } =
            Outlines::of(simd, afterstates, &shape.arena.frame, shape.masses);
        for (pattern, quad) in self.patterns.iter_mut().zip(&shape.patterns) {
            let mut number = u16x16::splat(simd, 0);
            for &cell in quad {
                number = number * SYMBOLS as u16 + cells[usize::from(cell) % 16];
            }
            *pattern = number.to_array();
        }
        for (pattern, &[left, right]) in self.patterns[QUADS..].iter_mut().zip(cells.as_chunks().0)
        {
            *pattern = (left * SYMBOLS as u16 + right).to_array();
        }
        self.patterns[READS - 2] = large_tiles.to_array();
        self.patterns[READS - 1] = small_sum.min(SMALL_SUMS as u16 - 1).to_array();
        self.heads = crowding.min(shape.heads as u16 - 1).to_array();
    }

    #[inline(always)]
    pub fn row(&self, read: usize, board: usize) -> usize {
        let first = match read {
            ..QUADS => read * QUAD_ROWS,
            _ if read == READS - 1 => FIRST_SUM_ROW,
            _ => FIRST_PAIR_ROW + (read - QUADS) * PAIR_ROWS,
        };
        first + usize::from(self.patterns[read][board % GROUP])
    }

    #[inline(always)]
    pub fn head(&self, board: usize) -> usize {
        usize::from(self.heads[board % GROUP])
    }
}

#[cfg(test)]
pub(crate) fn plain_reads(board: Bitboard, shape: &Shape) -> (Vec<usize>, usize) {
    let cells = super::outline::tests::plain_cells(board, shape.masses);
    let quads = shape.patterns.iter().enumerate().map(|(quad, pattern)| {
        pattern.iter().fold(quad, |row, &cell| SYMBOLS * row + cells[usize::from(cell)])
    });
    let pair =
        |pair| FIRST_PAIR_ROW + (SYMBOLS * pair + cells[2 * pair]) * SYMBOLS + cells[2 * pair + 1];
    let exponents = board.exponents();
    let set: usize = (0..7).map(|bit| usize::from(exponents.contains(&(9 + bit))) << bit).sum();
    let small_tiles = exponents.iter().filter(|exponent| (1..9).contains(*exponent));
    let small_sum: usize = small_tiles.map(|exponent| 1 << (exponent - 1)).sum();
    let last_rows = [FIRST_SET_ROW + set, FIRST_SUM_ROW + small_sum.min(511)];
    let crowding = exponents.iter().filter(|&&exponent| exponent >= 8).count();
    (quads.chain((0..PAIRS).map(pair)).chain(last_rows).collect(), crowding.min(shape.heads - 1))
}
