//! The legal moves of a grid. A row is one number, a byte for each cell, and no step is a branch.

use super::{Grid, Size};
use crate::Moves;

const ONE_IN_EACH_BYTE: u64 = u64::MAX / 0xFF;

pub(super) fn legal_moves(size: Size, cells: &[u8; Size::MOST_CELLS]) -> Moves {
    // With room to read eight bytes from the last row on.
    let mut padded = [0; Size::MOST_CELLS + 8];
    padded[..Size::MOST_CELLS].copy_from_slice(cells);
    let row = |row: usize| {
        let bytes = padded[row * size.columns()..].first_chunk().expect("there is room");
        u64::from_le_bytes(*bytes)
    };
    let [mut left, mut right, mut up, mut down] = [0; 4];
    for cells in (0..size.rows()).map(row) {
        let [toward_first, toward_second] = slides_between(cells, cells >> 8);
        (left, right) = (left | toward_first, right | toward_second);
    }
    for lower in 1..size.rows() {
        let [toward_first, toward_second] = slides_between(row(lower - 1), row(lower));
        (up, down) = (up | toward_first, down | toward_second);
    }
    let any_of = |flags: u64, columns: usize| u8::from(flags & ((1 << (8 * columns)) - 1) != 0);
    let (all, with_a_neighbour) = (size.columns(), size.columns() - 1);
    let sideways = any_of(left, with_a_neighbour) | any_of(right, with_a_neighbour) << 1;
    Moves::from_bits(sideways | any_of(up, all) << 2 | any_of(down, all) << 3)
}

/// For pairs of neighbours, flags where a tile can move toward the first, and toward the second.
#[inline]
fn slides_between(first: u64, second: u64) -> [u64; 2] {
    let (has_first, has_second) = (not_zero(first), not_zero(second));
    let can_grow = not_zero(first ^ (ONE_IN_EACH_BYTE * u64::from(Grid::MAX_EXPONENT)));
    let merges = has_first & can_grow & !not_zero(first ^ second);
    [merges | has_second & !has_first, merges | has_first & !has_second]
}

/// Sets the top bit of each byte that is not zero. None may be above 127.
#[inline]
fn not_zero(bytes: u64) -> u64 {
    (bytes + 0x7F * ONE_IN_EACH_BYTE) & (0x80 * ONE_IN_EACH_BYTE)
}
