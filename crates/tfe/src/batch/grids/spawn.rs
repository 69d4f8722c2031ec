//! New tiles on grids, and the legal moves that follow them.

use fearless_simd::prelude::*;

use super::block::Cells;
use super::slide::can_merge;
use crate::batch::block::Streams;
use crate::batch::lanes::{draw, load, store};
use crate::grid::{Rules, Size};

/// Spawns a tile in the lanes that `moved`, and gives its exponent, or zero in the others.
#[inline(always)]
pub(super) fn spawn<S: Simd>(
    simd: S,
    cells: &mut Cells,
    start: usize,
    rules: &Rules,
    streams: &mut Streams,
    moved: S::mask8s,
) -> S::u8s {
    let (cells, zero) = (&mut cells[..rules.size.cells()], S::u8s::splat(simd, 0));
    let (place, kind) = draw(simd, streams, start, Some(moved));
    // A comparison gives -1 where it holds, so subtracting it counts.
    let mut exponent = S::u8s::splat(simd, 1);
    for threshold in rules.spawns.thresholds() {
        exponent -= kind.below(simd, threshold).bitcast::<S::u8s>();
    }
    let exponent = moved.select(exponent, zero);
    let mut empty_cells = zero;
    for cell in &*cells {
        empty_cells -=
            load::<S, S::u8s>(simd, cell, start).simd_eq(0).to_vector().bitcast::<S::u8s>();
    }
    let mut to_skip = place.rank(simd, empty_cells);
    for cell in cells {
        let before: S::u8s = load(simd, cell, start);
        let is_empty = before.simd_eq(0);
        store((is_empty & to_skip.simd_eq(0)).select(exponent, before), cell, start);
        to_skip += is_empty.to_vector().bitcast::<S::u8s>();
    }
    exponent
}

/// The bits of each board's legal moves.
#[inline(always)]
pub(super) fn legal_moves<S: Simd>(simd: S, cells: &Cells, start: usize, size: Size) -> S::u8s {
    let mut legal = S::i8s::splat(simd, 0);
    for (is_vertical, bit) in [(false, 1), (true, 4)] {
        let lines = size.lines(is_vertical);
        let mut to_start = S::mask8s::splat(simd, false);
        let mut to_end = to_start;
        for line in 0..lines.count {
            let mut first: S::u8s = load(simd, &cells[lines.cell(line, 0)], start);
            for place in 1..lines.length {
                let second: S::u8s = load(simd, &cells[lines.cell(line, place)], start);
                let merges = first.simd_eq(second) & can_merge::<S>(first);
                to_start |= merges | first.simd_eq(0) & !second.simd_eq(0);
                to_end |= merges | second.simd_eq(0) & !first.simd_eq(0);
                first = second;
            }
        }
        legal |= to_start.to_vector() & bit | to_end.to_vector() & (2 * bit);
    }
    legal.bitcast()
}
