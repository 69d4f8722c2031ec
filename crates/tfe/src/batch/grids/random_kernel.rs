//! One random move of a whole vector of games on grids, whose new tiles are 2s and 4s.
//!
//! It counts neither points nor moves, and knows no largest tile, so it does half the work of
//! [`Block`](super::block::Block). A board that is not square is slid as a part of one that is.

use fearless_simd::prelude::*;

use super::block::Cells;
use super::slide::remove;
use crate::batch::block::Streams;
use crate::batch::lanes::{draw, load, random_member, store};
use crate::board::spawn::FourChance;

/// The rows of a square board, a vector for each cell.
type Square<S, const SIDE: usize> = [[<S as Simd>::u8s; SIDE]; SIDE];

#[repr(C, align(64))]
pub(super) struct Lanes {
    pub cells: Cells,
    pub tiles: Streams,
    pub players: Streams,
}

/// Moves in the lanes from `start` on, and gives those that had no move. They keep their boards.
/// `SIDE` is the longer of `rows` and `columns`.
#[inline(always)]
pub(super) fn step<S: Simd, const SIDE: usize>(
    simd: S,
    lanes: &mut Lanes,
    start: usize,
    [rows, columns]: [usize; 2],
    chance: FourChance,
) -> S::mask8s {
    let mut board = [[S::u8s::splat(simd, 0); SIDE]; SIDE];
    for (row, cells) in board.iter_mut().enumerate().take(rows) {
        for (column, cell) in cells.iter_mut().enumerate().take(columns) {
            *cell = load(simd, &lanes.cells[row * columns + column], start);
        }
    }
    let legal = legal_moves(simd, &board, [rows, columns]);
    let direction = random_member(simd, legal, &mut lanes.players, start);
    let board = slide(simd, &board, [rows, columns], direction);

    let (place, kind) = draw(simd, &mut lanes.tiles, start, None);
    // A comparison gives -1 where it holds, so subtracting it counts.
    let exponent = S::u8s::splat(simd, 1) - kind.below(simd, chance.threshold).bitcast::<S::u8s>();
    let mut empty_cells = S::u8s::splat(simd, 0);
    for cells in board.iter().take(rows) {
        for cell in cells.iter().take(columns) {
            empty_cells -= as_bytes::<S>(cell.simd_eq(0));
        }
    }
    let mut to_skip = place.rank(simd, empty_cells);
    for (row, cells) in board.iter().enumerate().take(rows) {
        for (column, &cell) in cells.iter().enumerate().take(columns) {
            let filled = (cell | to_skip).simd_eq(0).select(exponent, cell);
            store(filled, &mut lanes.cells[row * columns + column], start);
            to_skip += as_bytes::<S>(cell.simd_eq(0));
        }
    }
    legal.simd_eq(0)
}

#[inline(always)]
fn as_bytes<S: Simd>(mask: S::mask8s) -> S::u8s {
    mask.to_vector().bitcast()
}

/// The bits of each board's legal moves.
#[inline(always)]
fn legal_moves<S: Simd, const SIDE: usize>(
    simd: S,
    board: &Square<S, SIDE>,
    [rows, columns]: [usize; 2],
) -> S::u8s {
    let zero = S::u8s::splat(simd, 0);
    let [mut left, mut right, mut up, mut down, mut across, mut along] = [zero; 6];
    let (mut row_above, mut gaps_above) = ([zero; SIDE], zero);
    for (row, cells) in board.iter().enumerate().take(rows) {
        // A bit for each empty cell, the first column's highest.
        let (mut marked, mut gaps) = (*cells, zero);
        for column in 0..columns {
            let is_empty = as_bytes::<S>(cells[column].simd_eq(0));
            gaps = gaps + gaps - is_empty;
            // Empty cells are marked like a chessboard, so that no two neighbours of them are equal.
            if (row + column) % 2 == 1 {
                marked[column] |= is_empty;
            }
            if column > 0 {
                across |= as_bytes::<S>(marked[column].simd_eq(marked[column - 1]));
            }
            if row > 0 {
                along |= as_bytes::<S>(marked[column].simd_eq(row_above[column]));
            }
        }
        let gaps_to_the_right = gaps + gaps;
        left |= gaps & !gaps_to_the_right;
        right |= gaps_to_the_right & !gaps;
        if row > 0 {
            up |= gaps_above & !gaps;
            down |= gaps & !gaps_above;
        }
        (row_above, gaps_above) = (marked, gaps);
    }
    let all_but_last_column = (1u8 << columns) - 2;
    let (left, right) = (left & all_but_last_column, right & all_but_last_column);
    let sideways = !as_bytes::<S>(left.simd_eq(0)) & 1 | !as_bytes::<S>(right.simd_eq(0)) & 2;
    let vertical = !as_bytes::<S>(up.simd_eq(0)) & 4 | !as_bytes::<S>(down.simd_eq(0)) & 8;
    across & 3 | along & 12 | sideways | vertical
}

/// Reads each lane's lines in its own direction, slides them toward their starts, and puts them back.
#[inline(always)]
fn slide<S: Simd, const SIDE: usize>(
    simd: S,
    board: &Square<S, SIDE>,
    [rows, columns]: [usize; 2],
    direction: S::u8s,
) -> Square<S, SIDE> {
    let (mirrors, flips) = (direction.simd_eq(1), direction.simd_eq(3));
    let transposes = (direction & 2).simd_eq(2);
    let mut lines = transposed::<S, SIDE>(
        &reversed::<S, SIDE>(board, [rows, columns], mirrors, flips),
        transposes,
    );
    for line in &mut lines {
        for place in (0..SIDE - 1).rev() {
            remove(simd, line, place, line[place].simd_eq(0));
        }
        for place in 0..SIDE - 1 {
            // Empty cells "merge" too, which leaves them empty.
            let merges = line[place].simd_eq(line[place + 1]);
            line[place] += as_bytes::<S>(merges) & line[place].min(1);
            remove(simd, line, place + 1, merges);
        }
    }
    reversed::<S, SIDE>(&transposed::<S, SIDE>(&lines, transposes), [rows, columns], mirrors, flips)
}

#[inline(always)]
fn reversed<S: Simd, const SIDE: usize>(
    board: &Square<S, SIDE>,
    [rows, columns]: [usize; 2],
    mirrors: S::mask8s,
    flips: S::mask8s,
) -> Square<S, SIDE> {
    let mut turned = *board;
    for row in 0..rows {
        for column in 0..columns {
            let cell = flips.select(board[rows - 1 - row][column], board[row][column]);
            turned[row][column] = mirrors.select(board[row][columns - 1 - column], cell);
        }
    }
    turned
}

#[inline(always)]
fn transposed<S: Simd, const SIDE: usize>(
    board: &Square<S, SIDE>,
    lanes: S::mask8s,
) -> Square<S, SIDE> {
    let mut turned = *board;
    for (row, cells) in turned.iter_mut().enumerate() {
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell = lanes.select(board[column][row], *cell);
        }
    }
    turned
}
