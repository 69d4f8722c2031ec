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

/// A row or a column, a vector for each cell.
type Line<S, const SIDE: usize> = [<S as Simd>::u8s; SIDE];

#[repr(C, align(64))]
pub(super) struct Lanes {
    pub cells: Cells,
    pub tiles: Streams,
    pub players: Streams,
}

/// One vector of boards. They have more cells than there are registers, so each step here takes a
/// line at a time from memory and leaves its result there.
#[derive(Clone, Copy)]
pub(super) struct Kernel<S: Simd, const SIDE: usize> {
    pub simd: S,
    /// Neither is above `SIDE`.
    pub rows: usize,
    pub columns: usize,
}

/// What one step keeps between its parts.
pub(super) struct Room<S: Simd, const SIDE: usize> {
    /// Each lane's rows or columns, whichever it has slid.
    lines: [Line<S, SIDE>; SIDE],
    /// The empty cells are numbered from 1 in reading order. The others have 0.
    numbers: [Line<S, SIDE>; SIDE],
}

impl<S: Simd, const SIDE: usize> Kernel<S, SIDE> {
    #[inline(always)]
    pub fn room(self) -> Room<S, SIDE> {
        let blank = [[S::u8s::splat(self.simd, 0); SIDE]; SIDE];
        Room { lines: blank, numbers: blank }
    }

    /// Moves in the lanes from `start` on, and gives those that had no move. They keep their boards.
    #[inline(always)]
    pub fn step(
        self,
        room: &mut Room<S, SIDE>,
        lanes: &mut Lanes,
        start: usize,
        chance: FourChance,
    ) -> S::mask8s {
        let simd = self.simd;
        let legal = self.legal_moves(&lanes.cells, start);
        let direction = random_member(simd, legal, &mut lanes.players, start);
        let is_vertical = (direction & 2).simd_eq(2);
        for number in 0..self.rows.max(self.columns) {
            let mut line = self.row(&lanes.cells, start, number);
            for (row, cell) in line.iter_mut().enumerate() {
                *cell = is_vertical.select(self.cell(&lanes.cells, start, row, number), *cell);
            }
            let slid = slid(simd, self.turned(line, direction));
            room.lines[number] = self.turned(slid, direction);
        }

        let mut empty_cells = S::u8s::splat(simd, 0);
        for row in 0..self.rows {
            for column in 0..self.columns {
                let cell = is_vertical.select(room.lines[column][row], room.lines[row][column]);
                store(cell, &mut lanes.cells[row * self.columns + column], start);
                let is_empty = as_bytes::<S>(cell.simd_eq(0));
                // A comparison gives -1 where it holds, so subtracting it counts.
                empty_cells -= is_empty;
                room.numbers[row][column] = empty_cells & is_empty;
            }
        }
        let (place, kind) = draw(simd, &mut lanes.tiles, start, None);
        let exponent =
            S::u8s::splat(simd, 1) - kind.below(simd, chance.threshold).bitcast::<S::u8s>();
        let chosen = place.rank(simd, empty_cells) + 1;
        for row in 0..self.rows {
            for column in 0..self.columns {
                let is_chosen = room.numbers[row][column].simd_eq(chosen);
                let cell = is_chosen.select(exponent, self.cell(&lanes.cells, start, row, column));
                store(cell, &mut lanes.cells[row * self.columns + column], start);
            }
        }
        legal.simd_eq(0)
    }

    /// Cells outside the board are empty.
    #[inline(always)]
    fn cell(self, cells: &Cells, start: usize, row: usize, column: usize) -> S::u8s {
        if row < self.rows && column < self.columns {
            load(self.simd, &cells[row * self.columns + column], start)
        } else {
            S::u8s::splat(self.simd, 0)
        }
    }

    #[inline(always)]
    fn row(self, cells: &Cells, start: usize, row: usize) -> Line<S, SIDE> {
        let mut line = [S::u8s::splat(self.simd, 0); SIDE];
        for (column, cell) in line.iter_mut().enumerate() {
            *cell = self.cell(cells, start, row, column);
        }
        line
    }

    /// Reverses the lines that slide toward their ends, or turns them back.
    #[inline(always)]
    fn turned(self, line: Line<S, SIDE>, direction: S::u8s) -> Line<S, SIDE> {
        if self.rows == self.columns {
            return reversed::<S, SIDE>(line, self.rows, (direction & 1).simd_eq(1));
        }
        let line = reversed::<S, SIDE>(line, self.columns, direction.simd_eq(1));
        reversed::<S, SIDE>(line, self.rows, direction.simd_eq(3))
    }

    /// The bits of each board's legal moves.
    #[inline(always)]
    fn legal_moves(self, cells: &Cells, start: usize) -> S::u8s {
        let Self { simd, rows, columns } = self;
        let zero = S::u8s::splat(simd, 0);
        let [mut left, mut right, mut up, mut down, mut across, mut along] = [zero; 6];
        let (mut row_above, mut gaps_above) = ([zero; SIDE], zero);
        for row in 0..rows {
            // A bit for each empty cell, the first column's highest.
            let (mut marked, mut gaps) = (self.row(cells, start, row), zero);
            for column in 0..columns {
                let is_empty = as_bytes::<S>(marked[column].simd_eq(0));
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
}

#[inline(always)]
fn as_bytes<S: Simd>(mask: S::mask8s) -> S::u8s {
    mask.to_vector().bitcast()
}

/// Slides toward the first cell.
#[inline(always)]
fn slid<S: Simd, const SIDE: usize>(simd: S, mut line: Line<S, SIDE>) -> Line<S, SIDE> {
    for place in (0..SIDE - 1).rev() {
        let is_empty = line[place].simd_eq(0);
        remove(simd, &mut line, place, is_empty);
    }
    for place in 0..SIDE - 1 {
        // Empty cells "merge" too, which leaves them empty.
        let merges = line[place].simd_eq(line[place + 1]);
        line[place] += as_bytes::<S>(merges) & line[place].min(1);
        remove(simd, &mut line, place + 1, merges);
    }
    line
}

/// Reverses the first `length` cells in the given lanes.
#[inline(always)]
fn reversed<S: Simd, const SIDE: usize>(
    line: Line<S, SIDE>,
    length: usize,
    lanes: S::mask8s,
) -> Line<S, SIDE> {
    let mut turned = line;
    for (place, cell) in turned.iter_mut().enumerate().take(length) {
        *cell = lanes.select(line[length - 1 - place], *cell);
    }
    turned
}
