//! What the evaluator sees of a board.
//!
//! Each tuple is six cells, read in all eight symmetries through a lens that turns a tile into one
//! of eight symbols. No lens tells how large a large tile is, so what is learned on the way to 4096
//! also serves on the way to 32768.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u32x8};
use tfe::{Bitboard, Symmetry};

#[derive(Clone, Copy)]
enum Lens {
    /// Tiles up to 64 as they are; the larger ones are walls.
    Small,
    /// Tiles from 16 to 512 as they are; the smaller ones are nothing and the larger ones walls.
    Medium,
    /// Tiles from 64 up by their rank among the values on the board.
    Rank,
}

const WIDE: [usize; 6] = [0, 1, 2, 3, 4, 5];
const BLOCK: [usize; 6] = [0, 1, 2, 4, 5, 6];
const INNER_WIDE: [usize; 6] = [4, 5, 6, 7, 8, 9];
const INNER_BLOCK: [usize; 6] = [4, 5, 6, 8, 9, 10];

pub(super) const TUPLES: usize = 10;
const SHAPES: [(Lens, [usize; 6]); TUPLES] = [
    (Lens::Small, WIDE),
    (Lens::Small, BLOCK),
    (Lens::Small, INNER_WIDE),
    (Lens::Small, INNER_BLOCK),
    (Lens::Medium, WIDE),
    (Lens::Medium, BLOCK),
    (Lens::Medium, INNER_WIDE),
    (Lens::Medium, INNER_BLOCK),
    (Lens::Rank, WIDE),
    (Lens::Rank, BLOCK),
];

/// Entries of one tuple's table: three bits for each cell, the first cell highest.
pub(super) const ENTRIES: usize = 1 << 18;

/// The sum of the tiles tells how far the game has come. It is read in steps of 16.
pub(super) const CLOCK_ENTRIES: usize = 1 << 12;

const SMALL: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 7, 7, 7, 7, 7, 7, 7, 7];
const MEDIUM: [u8; 16] = [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 7, 7, 7, 7, 7];
const FIRST_RANKED: usize = 6;

/// The rank lens for each set of tiles from 64 up: 7 for the largest, and never below 1.
static RANKS: [[u8; 16]; 1 << (16 - FIRST_RANKED)] = {
    let mut lenses = [[0; 16]; 1 << (16 - FIRST_RANKED)];
    let mut set = 0;
    while set < lenses.len() {
        let mut exponent = FIRST_RANKED;
        while exponent < 16 {
            let larger = (set >> (exponent + 1 - FIRST_RANKED)).count_ones() as u8;
            lenses[set][exponent] = if larger < 6 { 7 - larger } else { 1 };
            exponent += 1;
        }
        set += 1;
    }
    lenses
};

/// For each pair of cells, the set of their tiles and their sum.
static PAIRS: [[u32; 2]; 256] = {
    let mut pairs = [[0; 2]; 256];
    let mut pair = 0;
    while pair < 256 {
        let (a, b) = (1 << (pair >> 4) & !1, 1 << (pair & 15) & !1);
        pairs[pair] = [a | b, a + b];
        pair += 1;
    }
    pairs
};

/// For each tuple, the cells to gather into the low and the high three bits of a symmetry's bytes.
const GATHERS: [[[u8; 32]; 2]; TUPLES] = {
    let mut gathers = [[[0; 32]; 2]; TUPLES];
    let mut at = 0;
    while at < TUPLES * 8 * 6 {
        let (tuple, symmetry, digit) = (at / 48, at / 6 % 8, at % 6);
        let numbered = Bitboard(0x0123_4567_89AB_CDEF).transform(Symmetry::ALL[symmetry]).0;
        let cell = numbered >> (60 - 4 * SHAPES[tuple].1[5 - digit]) & 15;
        gathers[tuple][digit % 2][4 * symmetry + digit / 2] = cell as u8;
        at += 1;
    }
    gathers
};

/// The table entries that one board reads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub(super) struct Features {
    entries: [[u32; 8]; TUPLES],
    clock: u32,
}

impl Features {
    pub const NONE: Self = Self { entries: [[0; 8]; TUPLES], clock: 0 };

    #[inline(always)]
    pub fn entry(&self, tuple: usize, symmetry: usize) -> usize {
        self.entries[tuple][symmetry] as usize % ENTRIES
    }

    #[inline(always)]
    pub fn clock(&self) -> usize {
        self.clock as usize % CLOCK_ENTRIES
    }
}

/// Works out a tuple's entries for all eight symmetries at once.
pub(super) struct Vectorised<S>(S);

impl<S: Simd> Vectorised<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self(simd)
    }

    #[inline(always)]
    pub fn extract(&self, board: Bitboard, features: &mut Features) {
        let simd = self.0;
        let (mut set, mut sum) = (0, 0);
        for pair in board.0.to_le_bytes() {
            set |= PAIRS[usize::from(pair)][0];
            sum += PAIRS[usize::from(pair)][1];
        }
        features.clock = (sum / 16).min(CLOCK_ENTRIES as u32 - 1);
        let pairs: u8x16<S> = fearless_simd::u64x2::splat(simd, board.0.swap_bytes()).bitcast();
        let cells = u8x32::block_splat((pairs >> 4).zip_low(pairs & 15));
        let ranks = RANKS[set as usize >> FIRST_RANKED & (RANKS.len() - 1)];
        let views = [view(simd, SMALL, cells), view(simd, MEDIUM, cells), view(simd, ranks, cells)];
        for tuple in 0..TUPLES {
            let [plain, raised] = views[SHAPES[tuple].0 as usize];
            let [low, high] = &GATHERS[tuple];
            let bytes =
                plain.swizzle_dyn_within_blocks(*low) | raised.swizzle_dyn_within_blocks(*high);
            let bytes: u32x8<S> = bytes.bitcast();
            features.entries[tuple] =
                (bytes & 0x3F | bytes >> 2 & 0xFC0 | bytes >> 4 & 0x3F000).to_array();
        }
    }
}

/// Every cell's symbol, as it is and three bits up.
#[inline(always)]
fn view<S: Simd>(simd: S, lens: [u8; 16], cells: u8x32<S>) -> [u8x32<S>; 2] {
    let symbols =
        u8x32::block_splat(u8x16::load_array(simd, lens)).swizzle_dyn_within_blocks(cells);
    [symbols, (symbols.bitcast::<u32x8<S>>() << 3).bitcast()]
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use tfe::GameRng;

    use super::*;

    fn plain_features(board: Bitboard) -> Features {
        let cells = board.exponents();
        let symbol = |lens, exponent: u8| match lens {
            Lens::Small => exponent.min(7),
            Lens::Medium => exponent.clamp(3, 10) - 3,
            Lens::Rank if exponent < 6 => 0,
            Lens::Rank => {
                7 - (exponent + 1..16).filter(|larger| cells.contains(larger)).count().min(6) as u8
            }
        };
        let entries = SHAPES.map(|(lens, shape)| {
            Symmetry::ALL.map(|symmetry| {
                let cells = board.transform(symmetry).exponents();
                shape
                    .iter()
                    .fold(0, |entry, &cell| 8 * entry + u32::from(symbol(lens, cells[cell])))
            })
        });
        let sum: u32 = tfe::Board::from(board).grid().as_flattened().iter().sum();
        Features { entries, clock: (sum / 16).min(4095) }
    }

    #[test]
    fn vectors_give_the_plain_features() {
        let mut rng = GameRng::new(1, 0);
        for case in 0..3000 {
            let board = Bitboard(rng.next_u64() & if case % 2 == 0 { rng.next_u64() } else { !0 });
            for level in [Level::new(), Level::baseline()] {
                let mut features = Features::NONE;
                dispatch!(level, simd => Vectorised::new(simd).extract(board, &mut features));
                assert_eq!(features, plain_features(board), "{board:?}");
            }
        }
    }
}
