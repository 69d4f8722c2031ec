//! The kernel's new tiles, and the legal moves that follow them.

use fearless_simd::prelude::*;

use super::block::{EMPTY, Streams, code};
use super::lanes::{Cells, SINGLE_BITS, draw, each, is_negative, look_up, member, table};
use crate::board::moves::SIZES;
use crate::board::spawn::FourChance;

/// Spawns a tile in all lanes or `only` some, and returns the legal moves after that.
#[inline(always)]
pub(super) fn spawn<S: Simd>(
    simd: S,
    cells: &mut Cells<S>,
    streams: &mut Streams,
    start: usize,
    chance: FourChance,
    only: Option<S::mask8s>,
) -> S::u8s {
    let (place, kind) = draw(simd, streams, start, only);
    let mut gaps = gaps(simd, cells);
    let zero = S::u8s::splat(simd, 0);
    let counts = each!(row in [0, 1, 2, 3] => look_up(simd, SIZES, gaps[row]));
    let before = [zero, counts[0], counts[0] + counts[1], counts[0] + counts[1] + counts[2]];
    let rank = place.rank(simd, before[3] + counts[3]);

    // The rank within each row wraps round to a negative number in rows after the chosen one.
    let ranks = each!(row in [0, 1, 2, 3] => rank - before[row]);
    let past = each!(row in [1, 2, 3] => is_negative::<S>(ranks[row].bitcast()));
    let chosen_gaps =
        past[0].select(gaps[0], past[1].select(gaps[1], past[2].select(gaps[2], gaps[3])));
    let column = member(simd, chosen_gaps, ranks[0].min(ranks[1]).min(ranks[2].min(ranks[3])));
    let mut in_row = [past[0], past[1] ^ past[0], past[2] ^ past[1], !past[2]];
    if let Some(only) = only {
        in_row = each!(row in [0, 1, 2, 3] => in_row[row] & only);
    }
    let filled = look_up(simd, SINGLE_BITS, column);

    let change = (kind.below(simd, chance.threshold) + code(1)) ^ EMPTY;
    let in_column = each!(index in [0, 1, 2, 3] => column.simd_eq(index as u8).to_vector());
    each!(row in [0, 1, 2, 3] => {
        let chosen = in_row[row].to_vector();
        each!(column in [0, 1, 2, 3] => cells[4 * row + column] ^= change & chosen & in_column[column]);
        gaps[row] ^= filled & chosen.bitcast::<S::u8s>();
    });
    sliding_moves(simd, gaps) | merging_moves(simd, cells)
}

/// For each row, the set of its empty columns.
#[inline(always)]
fn gaps<S: Simd>(simd: S, cells: &Cells<S>) -> [S::u8s; 4] {
    each!(first in [0, 4, 8, 12] => {
        // Read as unsigned, only `EMPTY` is large enough to leave something of this subtraction.
        let [a, b, c, d] = each!(column in [0, 1, 2, 3] => {
            let excess = S::u8s::splat(simd, EMPTY as u8 - (1 << column));
            cells[first + column].bitcast::<S::u8s>().saturating_sub(excess)
        });
        a | b | c | d
    })
}

/// The moves in which some tile has a gap ahead of it.
#[inline(always)]
fn sliding_moves<S: Simd>(simd: S, gaps: [S::u8s; 4]) -> S::u8s {
    const SIDEWAYS: [u8; 16] = table!(gaps => {
        let tiles = gaps ^ 15;
        (gaps & tiles >> 1 != 0) as u8 | ((gaps & tiles << 1 != 0) as u8) << 1
    });
    const UP: [u8; 16] = table!(columns => if columns == 0 { 0 } else { 4 });
    const DOWN: [u8; 16] = table!(columns => if columns == 0 { 0 } else { 8 });
    let [a, b, c, d] = each!(row in [0, 1, 2, 3] => look_up(simd, SIDEWAYS, gaps[row]));
    let up = gaps[0] & !gaps[1] | gaps[1] & !gaps[2] | gaps[2] & !gaps[3];
    let down = gaps[1] & !gaps[0] | gaps[2] & !gaps[1] | gaps[3] & !gaps[2];
    a | b | c | d | look_up(simd, UP, up) | look_up(simd, DOWN, down)
}

/// Spoils the codes of empty cells and of 131072, so that they equal no cell's, and keeps the others.
#[inline(always)]
pub(super) fn only_if_mergeable<S: Simd>(codes: S::i8s) -> S::i8s {
    codes & 0x2F
}

/// The moves in which two neighbours merge.
#[inline(always)]
fn merging_moves<S: Simd>(simd: S, cells: &Cells<S>) -> S::u8s {
    // Each pair of neighbours has one cell on a dark square of a chessboard.
    let mut marked = *cells;
    each!(cell in [0, 2, 5, 7, 8, 10, 13, 15] => marked[cell] = only_if_mergeable::<S>(cells[cell]));
    // A chain of "and" is free with AVX-512, whose comparisons take a mask.
    let mut none_across = S::mask8s::splat(simd, true);
    let mut none_along = none_across;
    each!(cell in [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14] =>
        none_across &= !marked[cell].simd_eq(marked[cell + 1]));
    each!(cell in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] =>
        none_along &= !marked[cell].simd_eq(marked[cell + 4]));
    (!none_across.to_vector() & 3 | !none_along.to_vector() & 12).bitcast()
}
