//! A board's cells, as patterns pick them.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u64x2};
use tfe::grid::{Grid, Size};
use tfe::{Bitboard, Symmetry};

use crate::arena::HIGHEST_PACKED;

/// Of 6x6.
pub(crate) const MOST_CELLS: usize = 36;

pub(crate) trait Cells: Copy {
    /// The exponents in these [`place`]s.
    fn pick<S: Simd>(self, simd: S, places: &[u8; 32]) -> u8x32<S>;

    /// What its distinct tiles add up to.
    fn distinct_sum(self) -> u32;
}

/// Rows begin at least four places apart, so that a small board lies as it does in a [`Bitboard`].
pub(super) fn place(size: Size, cell: usize) -> usize {
    cell / size.columns() * size.columns().max(4) + cell % size.columns()
}

/// Which cell of the board itself a `symmetry` of its own brings to `cell`.
pub(super) fn source(size: Size, symmetry: Symmetry, cell: u8) -> usize {
    let marked =
        Vec::from_iter((0..size.cells()).map(|other| u8::from(other == usize::from(cell))));
    let marked = Grid::from_exponents(size, &marked).expect("there is one for each cell");
    marked.transform(symmetry.inverse()).exponents().iter().take_while(|&&tile| tile == 0).count()
}

impl Cells for Bitboard {
    #[inline(always)]
    fn pick<S: Simd>(self, simd: S, places: &[u8; 32]) -> u8x32<S> {
        let pairs: u8x16<S> = u64x2::splat(simd, self.0.swap_bytes()).bitcast();
        u8x32::block_splat((pairs >> 4).zip_low(pairs & 15)).swizzle_dyn_within_blocks(*places)
    }

    #[inline]
    fn distinct_sum(self) -> u32 {
        (0..16).fold(0, |tiles, cell| tiles | 1 << (self.0 >> (4 * cell) & 15)) & !1
    }
}

/// Any board, with tiles above 32768 as that one.
#[derive(Clone, Copy)]
pub(crate) struct Spread([u8; MOST_CELLS]);

impl From<Grid> for Spread {
    #[inline]
    fn from(grid: Grid) -> Self {
        let (mut places, size) = ([0; MOST_CELLS], grid.size());
        let rows =
            places.chunks_mut(size.columns().max(4)).zip(grid.exponents().chunks(size.columns()));
        for (places, row) in rows {
            places[..row.len()].copy_from_slice(row);
        }
        Self(places.map(|exponent| exponent.min(HIGHEST_PACKED)))
    }
}

impl Cells for Spread {
    #[inline(always)]
    fn pick<S: Simd>(self, simd: S, places: &[u8; 32]) -> u8x32<S> {
        u8x32::load_array(simd, places.map(|place| self.0[usize::from(place)]))
    }

    fn distinct_sum(self) -> u32 {
        self.0.iter().fold(0, |tiles, exponent| tiles | 1 << exponent) & !1
    }
}
