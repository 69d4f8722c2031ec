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

/// Five cells, and the two sixth cells that make two tuples of them. The tuples' weights lie side by
/// side, so that one cache line serves both.
type Pair = ([usize; 5], [usize; 2]);
const OUTER: Pair = ([0, 1, 2, 4, 5], [3, 6]);
const INNER: Pair = ([4, 5, 6, 8, 9], [7, 10]);

const PAIRS: [(Lens, Pair); 5] = [
    (Lens::Small, OUTER),
    (Lens::Small, INNER),
    (Lens::Medium, OUTER),
    (Lens::Medium, INNER),
    (Lens::Rank, OUTER),
];
pub(crate) const TUPLES: usize = 2 * PAIRS.len();

/// Entries of one pair's table. From the top down: three bits for each of the five cells, which
/// tuple it is, and three bits for its sixth cell.
const PAIR_ENTRIES: usize = 1 << 19;
pub(crate) const ENTRIES: usize = PAIRS.len() * PAIR_ENTRIES;

/// The sum of the tiles tells how far the game has come. It is read in steps of 16.
pub(crate) const CLOCK_ENTRIES: usize = 1 << 12;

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
static TWO_CELLS: [[u32; 2]; 256] = {
    let mut pairs = [[0; 2]; 256];
    let mut pair = 0;
    while pair < 256 {
        let (a, b) = (1 << (pair >> 4) & !1, 1 << (pair & 15) & !1);
        pairs[pair] = [a | b, a + b];
        pair += 1;
    }
    pairs
};

/// For each pair, the cells to gather into the low and the high three bits of a symmetry's bytes.
/// The sixth cells take the low bits of the first and the last byte.
const GATHERS: [[[u8; 32]; 2]; PAIRS.len()] = {
    let mut gathers = [[[0; 32]; 2]; PAIRS.len()];
    let mut at = 0;
    while at < PAIRS.len() * 8 * 7 {
        let (pair, symmetry, digit) = (at / 56, at / 7 % 8, at % 7);
        let ([a, b, c, d, e], [first, second]) = PAIRS[pair].1;
        let numbered = Bitboard(0x0123_4567_89AB_CDEF).transform(Symmetry::ALL[symmetry]).0;
        let cell = numbered >> (60 - 4 * [first, e, d, c, b, a, second][digit]) & 15;
        gathers[pair][digit % 2][4 * symmetry + digit / 2] = cell as u8;
        at += 1;
    }
    gathers
};

/// The table entries that one board reads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub(crate) struct Features {
    entries: [[u32; 8]; TUPLES],
    clock: u32,
}

impl Features {
    pub const NONE: Self = Self { entries: [[0; 8]; TUPLES], clock: 0 };

    #[inline(always)]
    pub fn entry(&self, tuple: usize, symmetry: usize) -> usize {
        tuple / 2 * PAIR_ENTRIES + self.entries[tuple][symmetry] as usize % PAIR_ENTRIES
    }

    #[inline(always)]
    pub fn clock(&self) -> usize {
        self.clock as usize % CLOCK_ENTRIES
    }
}

/// Works out a tuple's entries for all eight symmetries at once.
pub(crate) struct Vectorised<S>(S);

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
            set |= TWO_CELLS[usize::from(pair)][0];
            sum += TWO_CELLS[usize::from(pair)][1];
        }
        features.clock = (sum / 16).min(CLOCK_ENTRIES as u32 - 1);
        let pairs: u8x16<S> = fearless_simd::u64x2::splat(simd, board.0.swap_bytes()).bitcast();
        let cells = u8x32::block_splat((pairs >> 4).zip_low(pairs & 15));
        let ranks = RANKS[set as usize >> FIRST_RANKED & (RANKS.len() - 1)];
        let views = [view(simd, SMALL, cells), view(simd, MEDIUM, cells), view(simd, ranks, cells)];
        for pair in 0..PAIRS.len() {
            let [plain, raised] = views[PAIRS[pair].0 as usize];
            let [low, high] = &GATHERS[pair];
            let bytes =
                plain.swizzle_dyn_within_blocks(*low) | raised.swizzle_dyn_within_blocks(*high);
            let bytes: u32x8<S> = bytes.bitcast();
            let common = bytes << 1 & 0x70 | bytes >> 1 & 0x1F80 | bytes >> 3 & 0x7E000;
            features.entries[2 * pair] = (common | bytes & 7).to_array();
            features.entries[2 * pair + 1] = (common | bytes >> 24 & 7 | 8).to_array();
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
        let entries = std::array::from_fn(|tuple| {
            let (lens, (five, sixth)) = PAIRS[tuple / 2];
            Symmetry::ALL.map(|symmetry| {
                let cells = board.transform(symmetry).exponents();
                let digit = |cell: usize| u32::from(symbol(lens, cells[cell]));
                let common = five.into_iter().fold(0, |entry, cell| 8 * entry + digit(cell));
                16 * common + 8 * (tuple as u32 % 2) + digit(sixth[tuple % 2])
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
