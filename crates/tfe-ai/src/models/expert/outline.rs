//! Boards as the network sees them: turned one way, with their large tiles known by rank alone.
//!
//! So one episode serves all eight symmetries, and what is learned under a 4096 serves under a 32768.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x16, u8x32, u16x16};
use tfe::Bitboard;

use crate::arena::Frame;

/// So many boards are outlined at once, each in one lane of a vector.
pub(crate) const GROUP: usize = 16;

/// Tiles from this exponent up are ranked: the smallest value, the next, and all others.
pub(crate) const FIRST_RANKED: u16 = 10;
pub(crate) const SYMBOLS: usize = FIRST_RANKED as usize + 3;

/// Tiles from 512 up outlast a stretch of the game. Each has a bit in a set of them.
const LARGE_BITS: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64];
pub(crate) const LARGE_SETS: usize = 128;

const HALVES_OF_SMALL: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
const ONES_FROM_256: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1];

pub(crate) struct Outlines<S: Simd> {
    /// Each cell's symbol, turned so that the mass lies toward cell 0, and along the first row
    /// more than along the first column.
    pub cells: [u16x16<S>; 16],
    /// Which large tiles stand, the 512 in the lowest bit.
    pub large_tiles: u16x16<S>,
    /// Half the sum of the other tiles.
    pub small_sum: u16x16<S>,
    /// How many tiles from 256 up stand.
    pub crowding: u16x16<S>,
}

impl<S: Simd> Outlines<S> {
    /// Of at most a [`GROUP`] of boards. `masses` tells how hard each exponent pulls.
    #[inline(always)]
    pub fn of(simd: S, boards: &[Bitboard], frame: &Frame, masses: [u8; 16]) -> Self {
        let mut group = [Bitboard(0); GROUP];
        group[..boards.len()].copy_from_slice(boards);
        // Where the mass leaves a choice of turns, all symmetries of a board must make the same one.
        // The sides of 4x4 are constants here, so that its cells can stay in registers.
        if frame.is_full() {
            for board in &mut group {
                *board = board.canonical();
            }
            Self::of_canonical(simd, group, [4, 4], masses)
        } else {
            for board in &mut group[..boards.len()] {
                *board = frame.canonical(*board);
            }
            Self::of_canonical(simd, group, frame.sides(), masses)
        }
    }

    #[inline(always)]
    fn of_canonical(
        simd: S,
        boards: [Bitboard; GROUP],
        [rows, columns]: [usize; 2],
        masses: [u8; 16],
    ) -> Self {
        let zero = u16x16::splat(simd, 0);
        let exponents = exponents(simd, boards);
        let (mut large_tiles, mut small_sum, mut crowding) = (zero, zero, zero);
        let (mut in_column, mut in_row) = ([zero; 4], [zero; 4]);
        for (cell, &exponent) in exponents.iter().enumerate() {
            large_tiles |= look_up(simd, LARGE_BITS, exponent);
            small_sum += look_up(simd, HALVES_OF_SMALL, exponent);
            crowding += look_up(simd, ONES_FROM_256, exponent);
            let mass = look_up(simd, masses, exponent);
            in_column[cell % 4] += mass;
            in_row[cell / 4] += mass;
        }

        // Two bits above all tiles stand in for ranks that no tile has.
        let ranked = large_tiles & !1 | 0x300;
        let but_smallest = ranked & (ranked - 1);
        let but_two = but_smallest & (but_smallest - 1);
        let mut cells = exponents;
        for cell in &mut cells {
            let bit = look_up(simd, LARGE_BITS, *cell);
            *cell = cell.min(FIRST_RANKED) + (bit & but_smallest).min(1) + (bit & but_two).min(1);
        }

        let (across, down) = (moment(in_column, columns), moment(in_row, rows));
        let (mirrors, flips) = (across.simd_gt(0), down.simd_gt(0));
        let transposes = across.abs().simd_gt(down.abs());
        let opposite =
            |line: usize, lines: usize| if line < lines { lines - 1 - line } else { line };
        let mut mirrored = cells;
        for cell in 0..16 {
            mirrored[cell] =
                mirrors.select(cells[cell / 4 * 4 + opposite(cell % 4, columns)], cells[cell]);
        }
        let mut flipped = cells;
        for cell in 0..16 {
            flipped[cell] =
                flips.select(mirrored[opposite(cell / 4, rows) * 4 + cell % 4], mirrored[cell]);
        }
        if rows != columns {
            return Self { cells: flipped, large_tiles, small_sum, crowding };
        }
        for cell in 0..16 {
            cells[cell] = transposes.select(flipped[cell % 4 * 4 + cell / 4], flipped[cell]);
        }
        Self { cells, large_tiles, small_sum, crowding }
    }
}

/// Each cell of the boards, from the bottom right.
#[inline(always)]
fn exponents<S: Simd>(simd: S, group: [Bitboard; GROUP]) -> [u16x16<S>; 16] {
    let mut rows = [[0; GROUP]; 4];
    for (lane, board) in group.into_iter().enumerate() {
        for (row, lanes) in rows.iter_mut().enumerate() {
            lanes[lane] = (board.0 >> (16 * row)) as u16;
        }
    }
    let mut cells = [u16x16::splat(simd, 0); 16];
    for (cell, exponent) in cells.iter_mut().enumerate() {
        *exponent = u16x16::load_array(simd, rows[cell / 4]) >> (4 * (cell % 4) as u32) & 15;
    }
    cells
}

/// The table's first entry must be zero, as each lane's high byte looks it up.
#[inline(always)]
fn look_up<S: Simd>(simd: S, table: [u8; 16], exponents: u16x16<S>) -> u16x16<S> {
    let table = u8x32::block_splat(u8x16::load_array(simd, table));
    table.swizzle_dyn_within_blocks(exponents.bitcast::<u8x32<S>>()).bitcast()
}

/// How far the masses of so many `lines` lie beyond their middle.
#[inline(always)]
fn moment<S: Simd>([first, second, third, fourth]: [u16x16<S>; 4], lines: usize) -> i16x16<S> {
    match lines {
        2 => (second - first).bitcast(),
        3 => (third - first).bitcast(),
        _ => ((fourth - first) * 3 + (third - second)).bitcast(),
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use tfe::GameRng;

    use super::*;

    /// Full boards and sparse ones, with tiles of every size, and some whose mass is balanced.
    pub fn random_boards(count: usize) -> Vec<Bitboard> {
        let mut rng = GameRng::new(1, 0);
        let board =
            |case| Bitboard(rng.next_u64() & if case % 2 == 0 { rng.next_u64() } else { !0 });
        let balanced = [0, !0, 0xFFFF, 0xF000_F000_F000_F000, 0x1271_B712_C903_DA00, 0x1200_0300];
        (balanced.len()..count).map(board).chain(balanced.map(Bitboard)).collect()
    }

    pub fn plain_cells(board: Bitboard, masses: [u8; 16]) -> [usize; 16] {
        let mut exponents = board.canonical().exponents().map(usize::from);
        exponents.reverse();
        let moment = |coordinate: fn(usize) -> usize| -> i16 {
            let mass = |cell: usize| i16::from(masses[exponents[cell]]);
            (0..16).map(|cell| mass(cell) * (2 * coordinate(cell) as i16 - 3)).sum()
        };
        let (across, down) = (moment(|cell| cell % 4), moment(|cell| cell / 4));
        let mut grid: [[usize; 4]; 4] = exponents.as_chunks().0.try_into().unwrap();
        if across > 0 {
            grid.iter_mut().for_each(|row| row.reverse());
        }
        if down > 0 {
            grid.reverse();
        }
        std::array::from_fn(|cell| {
            let (row, column) = (cell / 4, cell % 4);
            let exponent =
                if across.abs() > down.abs() { grid[column][row] } else { grid[row][column] };
            let rank = (10..exponent).filter(|smaller| exponents.contains(smaller)).count();
            exponent.min(10) + rank.min(2)
        })
    }

    #[test]
    fn the_order_of_the_largest_tiles_does_not_turn_the_board() {
        let masses = crate::models::expert::shape::Shape::new(Default::default()).masses;
        let [ordered, swapped] = [0xEDCB_789A_0012_0001, 0xDECB_789A_0012_0001]
            .map(|board| plain_cells(Bitboard(board), masses));
        assert_eq!(ordered, swapped);
    }
}
