//! A board as the network sees it: turned one way, with its large tiles known by rank alone.
//!
//! So one lesson serves all eight symmetries, and what is learned under a 4096 serves under a 32768.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u64x2};
use tfe::Bitboard;

/// Tiles from this exponent up are ranked: the smallest value, the next, and all others.
pub(crate) const FIRST_RANKED: usize = 10;
const RANKS: usize = 3;
pub(crate) const SYMBOLS: usize = FIRST_RANKED + RANKS;

/// Tiles from this exponent up outlast a stretch of the game.
const FIRST_LARGE: usize = 9;
pub(crate) const LARGE_SETS: usize = 1 << (16 - FIRST_LARGE);

/// How hard a tile pulls the board's centre of mass. The smallest move too often to count.
const MASS: [i16; 16] = [0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 24, 32, 40, 48, 56, 64];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outline {
    /// Each cell's symbol, turned so that the mass lies toward cell 0, and along the first row
    /// more than along the first column.
    pub cells: [u8; 16],
    /// Which large tiles stand, the 512 in the lowest bit.
    pub large_tiles: u8,
    /// Half the sum of the other tiles.
    pub small_sum: u16,
}

/// What some cells add to a board. The fields of two add up as one `u64`, since none overflows.
#[derive(Clone, Copy)]
struct Totals(u64);

impl Totals {
    /// Keeps the moments of each pair of cells above zero.
    const PAIR_OFFSET: i16 = 512;
    const BOARD_OFFSET: i16 = 8 * Self::PAIR_OFFSET;

    const fn of_pair(pair: usize, tiles: usize) -> Self {
        let (mut small_sum, mut across, mut down) = (0, Self::PAIR_OFFSET, Self::PAIR_OFFSET);
        let mut half = 0;
        while half < 2 {
            let (cell, exponent) = ((2 * pair + half) as i16, tiles >> (4 * half) & 15);
            across += MASS[exponent] * (2 * (cell % 4) - 3);
            down += MASS[exponent] * (2 * (cell / 4) - 3);
            small_sum += if exponent < FIRST_LARGE { (1 << exponent) / 2 } else { 0 };
            half += 1;
        }
        Self(small_sum | (across as u64) << 16 | (down as u64) << 32)
    }

    #[inline(always)]
    fn small_sum(self) -> u16 {
        self.0 as u16
    }

    /// The place in [`TURNS`] of the turn that brings the mass toward cell 0.
    #[inline(always)]
    fn turn(self) -> usize {
        let across = (self.0 >> 16) as i16 - Self::BOARD_OFFSET;
        let down = (self.0 >> 32) as i16 - Self::BOARD_OFFSET;
        usize::from(across > 0)
            | usize::from(down > 0) << 1
            | usize::from(across.abs() > down.abs()) << 2
    }
}

/// For each byte of a board and its value.
static TOTALS: [[Totals; 256]; 8] = {
    let mut totals = [[Totals(0); 256]; 8];
    let mut at = 0;
    while at < 8 * 256 {
        totals[at / 256][at % 256] = Totals::of_pair(at / 256, at % 256);
        at += 1;
    }
    totals
};

/// The large tiles in a byte of a board.
static LARGE_TILES: [u8; 256] = {
    let mut sets = [0; 256];
    let mut tiles = 0;
    while tiles < 256 {
        sets[tiles] = ((1u16 << (tiles >> 4) | 1 << (tiles & 15)) >> FIRST_LARGE) as u8;
        tiles += 1;
    }
    sets
};

/// Each exponent's symbol, for each set of large tiles.
static LENSES: [[u8; 16]; LARGE_SETS] = {
    let mut lenses = [[0; 16]; LARGE_SETS];
    let mut at = 0;
    while at < 16 * LARGE_SETS {
        let (set, exponent) = (at / 16, at % 16);
        let smaller = (set << FIRST_LARGE) % (1 << exponent);
        let rank = (smaller >> FIRST_RANKED).count_ones() as usize;
        lenses[set][exponent] = match exponent {
            ..FIRST_RANKED => exponent,
            _ if rank < RANKS => FIRST_RANKED + rank,
            _ => SYMBOLS - 1,
        } as u8;
        at += 1;
    }
    lenses
};

/// Where each cell comes from. Bit 0 of a turn mirrors the columns, bit 1 the rows, and bit 2 swaps the two.
static TURNS: [[u8; 16]; 8] = {
    let mut turns = [[0; 16]; 8];
    let mut at = 0;
    while at < 8 * 16 {
        let (turn, cell) = (at / 16, at % 16);
        let (column, row) = if turn & 4 == 0 { (cell % 4, cell / 4) } else { (cell / 4, cell % 4) };
        let column = if turn & 1 == 0 { column } else { 3 - column };
        let row = if turn & 2 == 0 { row } else { 3 - row };
        turns[turn][cell] = (4 * row + column) as u8;
        at += 1;
    }
    turns
};

impl Outline {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, board: Bitboard) -> Self {
        let (mut totals, mut large_tiles) = (Totals(0), 0);
        for (pair, tiles) in board.0.to_le_bytes().into_iter().enumerate() {
            totals.0 += TOTALS[pair][usize::from(tiles)].0;
            large_tiles |= LARGE_TILES[usize::from(tiles)];
        }
        let pairs: u8x16<S> = u64x2::splat(simd, board.0).bitcast();
        let exponents = (pairs & 15).zip_low(pairs >> 4);
        let lens = u8x16::load_array(simd, LENSES[usize::from(large_tiles) % LARGE_SETS]);
        let symbols = lens.swizzle_dyn_within_blocks(exponents);
        let cells = symbols.swizzle_dyn_within_blocks(TURNS[totals.turn()]).to_array();
        Self { cells, large_tiles, small_sum: totals.small_sum() }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use fearless_simd::{Level, dispatch};
    use tfe::{GameRng, Symmetry};

    use super::*;

    /// Full boards and sparse ones, with tiles of every size.
    pub fn random_boards(count: usize) -> Vec<Bitboard> {
        let mut rng = GameRng::new(1, 0);
        let board =
            |case| Bitboard(rng.next_u64() & if case % 2 == 0 { rng.next_u64() } else { !0 });
        (0..count).map(board).collect()
    }

    pub fn plain_outline(board: Bitboard) -> Outline {
        let mut exponents = board.exponents().map(usize::from);
        exponents.reverse();
        let moment = |coordinate: fn(usize) -> usize| -> i16 {
            (0..16).map(|cell| MASS[exponents[cell]] * (2 * coordinate(cell) as i16 - 3)).sum()
        };
        let (across, down) = (moment(|cell| cell % 4), moment(|cell| cell / 4));
        let mut grid: [[usize; 4]; 4] = exponents.as_chunks().0.try_into().unwrap();
        if across > 0 {
            grid.iter_mut().for_each(|row| row.reverse());
        }
        if down > 0 {
            grid.reverse();
        }
        let symbol = |cell: usize| {
            let (row, column) = (cell / 4, cell % 4);
            let exponent =
                if across.abs() > down.abs() { grid[column][row] } else { grid[row][column] };
            let rank = (10..exponent).filter(|smaller| exponents.contains(smaller)).count();
            (exponent.min(10) + rank.min(2)) as u8
        };
        let small_tiles = exponents.iter().filter(|exponent| (1..9).contains(*exponent));
        Outline {
            cells: std::array::from_fn(symbol),
            large_tiles: (0..7).map(|bit| u8::from(exponents.contains(&(9 + bit))) << bit).sum(),
            small_sum: small_tiles.map(|exponent| 1 << (exponent - 1)).sum(),
        }
    }

    #[test]
    fn vectors_give_the_plain_outline() {
        for board in random_boards(3000)
            .into_iter()
            .chain([0, !0, 0xFFFF, 0xF000_F000_F000_F000].map(Bitboard))
        {
            for level in [Level::new(), Level::baseline()] {
                assert_eq!(
                    dispatch!(level, simd => Outline::of(simd, board)),
                    plain_outline(board)
                );
            }
        }
    }

    #[test]
    fn a_board_has_one_outline_in_every_symmetry() {
        let board = Bitboard(0xEDC2_9AB1_1210_0010);
        for symmetry in Symmetry::ALL {
            let cells = plain_outline(board.transform(symmetry)).cells;
            assert_eq!(cells, [12, 12, 12, 2, 9, 10, 11, 1, 1, 2, 1, 0, 0, 0, 1, 0]);
        }
    }
}
