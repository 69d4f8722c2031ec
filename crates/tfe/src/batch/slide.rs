//! The kernel's slide: every board in its own direction, by blends alone.

use fearless_simd::prelude::*;

use super::block::{CODE_BASE, EMPTY, code};
use super::lanes::{Cells, each, is_negative, look_up, table};
use crate::board::rule::MAX_EXPONENT;

/// Slides every board in its lane's direction, adding to `points` if given. Without `points` it
/// also saves the test that keeps two tiles of 131072 apart.
#[inline(always)]
pub(super) fn slide<S: Simd>(
    simd: S,
    cells: &mut Cells<S>,
    direction: S::u8s,
    mut points: Option<&mut [S::u32s; 4]>,
) {
    // Mirroring in the main diagonal makes up into left, in the other one down into left, and in
    // both right into left. Each mirror leaves four cells alone, and undoes itself.
    const MAIN: [u8; 16] = table!(direction => [0, 0xFF, 0xFF, 0][direction % 4]);
    const OTHER: [u8; 16] = table!(direction => [0, 0xFF, 0, 0xFF][direction % 4]);
    let main = is_negative::<S>(look_up(simd, MAIN, direction).bitcast());
    let other = is_negative::<S>(look_up(simd, OTHER, direction).bitcast());
    turn::<S>(cells, main, other);
    for row in cells.as_chunks_mut().0 {
        *row = merge(simd, close_gaps(simd, *row), points.as_deref_mut());
    }
    turn::<S>(cells, main, other);
}

#[inline(always)]
fn turn<S: Simd>(cells: &mut Cells<S>, main: S::mask8s, other: S::mask8s) {
    each!(cell in [1, 2, 3, 6, 7, 11] => swap::<S>(cells, main, cell, cell % 4 * 4 + cell / 4));
    each!(cell in [0, 1, 2, 4, 5, 8] => swap::<S>(cells, other, cell, 15 - cell % 4 * 4 - cell / 4));
}

#[inline(always)]
fn swap<S: Simd>(cells: &mut Cells<S>, lanes: S::mask8s, one: usize, other: usize) {
    let (a, b) = (cells[one], cells[other]);
    (cells[one], cells[other]) = (lanes.select(b, a), lanes.select(a, b));
}

/// In the given lanes, drops the cell at `place` and moves those after it up.
#[inline(always)]
fn remove<S: Simd>(simd: S, row: &mut [S::i8s; 4], place: usize, lanes: S::mask8s) {
    for cell in place..3 {
        row[cell] = lanes.select(row[cell + 1], row[cell]);
    }
    row[3] = lanes.select(S::i8s::splat(simd, EMPTY), row[3]);
}

#[inline(always)]
pub(super) fn close_gaps<S: Simd>(simd: S, mut row: [S::i8s; 4]) -> [S::i8s; 4] {
    each!(place in [2, 1, 0] => {
        let gap = is_negative::<S>(row[place]);
        remove(simd, &mut row, place, gap);
    });
    row
}

/// Merges a row with no gaps. Empty cells "merge" too, which leaves them empty.
#[inline(always)]
fn merge<S: Simd>(simd: S, mut row: [S::i8s; 4], points: Option<&mut [S::u32s; 4]>) -> [S::i8s; 4] {
    let made = each!(place in [0, 1, 2] => {
        let mut equal = row[place].simd_eq(row[place + 1]);
        if points.is_some() {
            equal &= row[place].simd_gt(code(MAX_EXPONENT));
        }
        row[place] = row[place].saturating_add(equal.to_vector());
        remove(simd, &mut row, place + 1, equal);
        let exponent = S::u8s::splat(simd, CODE_BASE).saturating_sub(row[place].bitcast::<S::u8s>());
        exponent & equal.to_vector().bitcast::<S::u8s>()
    });
    if let Some(points) = points {
        // A merge at the third place rules out one at either of the first two.
        for exponents in [made[0] | made[2], made[1]] {
            let exponents: S::u32s = exponents.bitcast();
            each!(byte in [0, 1, 2, 3] => {
                let exponent = exponents >> (8 * byte as u32) & 31;
                points[byte] += S::u32s::splat(simd, 1) << exponent & !1;
            });
        }
    }
    row
}
