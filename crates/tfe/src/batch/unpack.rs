//! Turns blocks, which have a row for each cell, into a row for each game.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::backend::Job;
use super::block::{Block, CODE_BASE, LANES};
use super::lanes::{each, load};

pub(super) struct Unpack<'a>(pub &'a [Block], pub &'a mut Vec<[u8; 16]>);

impl Job for Unpack<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self(blocks, boards) = self;
        for block in blocks {
            for start in (0..LANES).step_by(16) {
                let mut rows = each!(cell in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => {
                    let codes: fearless_simd::i8x16<S> = load(simd, &block.cells[cell], start);
                    u8x16::splat(simd, CODE_BASE).saturating_sub(codes.bitcast::<u8x16<S>>())
                });
                // Four perfect shuffles transpose sixteen rows of sixteen.
                for _ in 0..4 {
                    rows = each!(row in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => {
                        let (first, second) = (rows[row / 2], rows[row / 2 + 8]);
                        if row.is_multiple_of(2) { first.zip_low(second) } else { first.zip_high(second) }
                    });
                }
                boards.extend(each!(row in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => rows[row].to_array()));
            }
        }
    }
}
