//! The kernel's new tiles, and the legal moves that follow them.

use fearless_simd::prelude::*;

use super::block::{EMPTY, Streams, code};
use super::lanes::{Cells, columns, draw, each, look_up, rows, table};
use crate::board::spawn::FourChance;

/// A countdown from here picks no cell.
const FAR_FROM_ANY_CODE: u8 = u8::MAX;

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
    let rows = rows::<S>(cells);
    let ones =
        each!(row in [0, 1, 2, 3] => each!(at in [0, 1, 2, 3] => if_empty(simd, rows[row][at], 1)));
    let counts =
        each!(row in [0, 1, 2, 3] => ones[row][0] + ones[row][1] + ones[row][2] + ones[row][3]);
    let zero = S::u8s::splat(simd, 0);
    let before = [zero, counts[0], counts[0] + counts[1], counts[0] + counts[1] + counts[2]];

    // It falls by one after each empty cell, and so equals a cell's code only at the chosen one.
    let mut countdown = place.rank(simd, before[3] + counts[3]) + EMPTY as u8;
    if let Some(only) = only {
        countdown = only.select(countdown, S::u8s::splat(simd, FAR_FROM_ANY_CODE));
    }
    let change = (kind.below(simd, chance.threshold) + code(1)) ^ EMPTY;
    each!(row in [0, 1, 2, 3] => {
        let mut countdown = countdown - before[row];
        each!(at in [0, 1, 2, 3] => {
            let is_chosen = rows[row][at].simd_eq(countdown.bitcast::<S::i8s>());
            cells[4 * row + at] ^= is_chosen.to_vector() & change;
            countdown -= ones[row][at];
        });
    });
    sliding_moves(simd, gaps(simd, cells)) | merging_moves::<S>(cells)
}

/// `mark` where the cell is empty, and 0 elsewhere.
#[inline(always)]
fn if_empty<S: Simd>(simd: S, cell: S::i8s, mark: u8) -> S::u8s {
    // Read as unsigned, only `EMPTY` is large enough to leave something of this subtraction.
    cell.bitcast::<S::u8s>().saturating_sub(S::u8s::splat(simd, EMPTY as u8 - mark))
}

/// For each row, the set of its empty columns.
#[inline(always)]
fn gaps<S: Simd>(simd: S, cells: &Cells<S>) -> [S::u8s; 4] {
    each!(first in [0, 4, 8, 12] => {
        let [a, b, c, d] =
            each!(column in [0, 1, 2, 3] => if_empty(simd, cells[first + column], 1 << column));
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
fn merging_moves<S: Simd>(cells: &Cells<S>) -> S::u8s {
    // Each pair of neighbours has one cell on a dark square of a chessboard.
    let mut marked = *cells;
    each!(cell in [0, 2, 5, 7, 8, 10, 13, 15] => marked[cell] = only_if_mergeable::<S>(cells[cell]));
    let across = has_equal_neighbours::<S>(rows::<S>(&marked));
    let along = has_equal_neighbours::<S>(columns::<S>(&marked));
    (across.to_vector() & 3 | along.to_vector() & 12).bitcast()
}

/// A tree of minimums waits less than a chain of comparisons would.
#[inline(always)]
fn has_equal_neighbours<S: Simd>(lines: [[S::i8s; 4]; 4]) -> S::mask8s {
    let [a, b, c, d] = each!(line in [0, 1, 2, 3] => {
        let [left, middle, right]: [S::u8s; 3] =
            each!(at in [0, 1, 2] => (lines[line][at] ^ lines[line][at + 1]).bitcast());
        left.min(middle).min(right)
    });
    a.min(b).min(c.min(d)).simd_eq(0)
}
