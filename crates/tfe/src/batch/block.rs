//! How a group of games lies in memory: an array for each cell, a byte in it for each game.

use std::array;

use crate::board::exact::Board;
use crate::game::seeded::SeededGame;
use crate::random::stream::GameRng;

/// Games in a block: the bytes of the widest vector.
pub(super) const LANES: usize = 64;

/// The code of an empty cell. It is the only negative one, so a blend can test it by sign alone,
/// and the lowest, so a saturating decrement leaves it empty.
pub(super) const EMPTY: i8 = i8::MIN;

/// Codes count down from here as tiles grow, so that adding a comparison's all-ones result merges
/// a pair. The tiles that can merge get `0x20..=0x2F`.
pub(super) const CODE_BASE: u8 = 0x30;

#[inline]
pub(super) const fn code(exponent: u8) -> i8 {
    if exponent == 0 { EMPTY } else { (CODE_BASE - exponent) as i8 }
}

/// The [`code`] of sixteen cells, by arithmetic on all their bytes at once.
#[inline]
fn codes(exponents: [u8; 16]) -> [i8; 16] {
    let in_each_byte = |byte: u8| u128::from_be_bytes([byte; 16]);
    let exponents = u128::from_be_bytes(exponents);
    let empty_cells = ((in_each_byte(0x80) - exponents) >> 7) & in_each_byte(1);
    let up_to_empty = empty_cells * u128::from(EMPTY as u8 - CODE_BASE);
    (in_each_byte(CODE_BASE) - exponents + up_to_empty).to_be_bytes().map(u8::cast_signed)
}

#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Block {
    pub cells: [[i8; LANES]; 16],
    /// The bits of each board's legal moves.
    pub legal: [u8; LANES],
    pub spawns: Streams,
}

impl Block {
    /// Empty boards, which have no legal move.
    pub const IDLE: Self =
        Self { cells: [[EMPTY; LANES]; 16], legal: [0; LANES], spawns: Streams::IDLE };

    #[inline]
    pub fn get(&self, lane: usize) -> Lane {
        let mut game = Lane::IDLE;
        self.read(lane, &mut game);
        game
    }

    /// [`get`](Self::get) straight into its place, as sixteen bytes do not fit the registers.
    #[inline]
    pub fn read(&self, lane: usize, game: &mut Lane) {
        let lane = lane % LANES;
        for (code, cells) in game.codes.iter_mut().zip(&self.cells) {
            *code = cells[lane];
        }
        (game.legal, game.spawns) = (self.legal[lane], self.spawns.get(lane));
    }

    #[inline]
    pub fn copy(&mut self, lane: usize, from: &Self, from_lane: usize) {
        let (lane, from_lane) = (lane % LANES, from_lane % LANES);
        for (cells, from) in self.cells.iter_mut().zip(&from.cells) {
            cells[lane] = from[from_lane];
        }
        self.legal[lane] = from.legal[from_lane];
        self.spawns.set(lane, &from.spawns.get(from_lane));
    }

    #[inline]
    pub fn set(&mut self, lane: usize, game: &Lane) {
        let lane = lane % LANES;
        for (cells, &code) in self.cells.iter_mut().zip(&game.codes) {
            cells[lane] = code;
        }
        self.legal[lane] = game.legal;
        self.spawns.set(lane, &game.spawns);
    }
}

/// One game's share of a [`Block`].
#[derive(Clone)]
pub(super) struct Lane {
    codes: [i8; 16],
    legal: u8,
    pub spawns: GameRng,
}

impl Lane {
    pub const IDLE: Self = Self { codes: [EMPTY; 16], legal: 0, spawns: GameRng([0; 2]) };

    #[inline]
    pub fn of(game: &SeededGame) -> Self {
        let codes = codes(game.board.exponents());
        Self { codes, legal: game.legal_moves().bits(), spawns: game.spawns.clone() }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.legal == 0
    }

    #[inline]
    pub fn board(&self) -> Board {
        Board::pack(array::from_fn(|cell| CODE_BASE.saturating_sub(self.codes[cell] as u8)))
    }
}

/// A 32-bit word for each lane. Lane `i` is `[i % 4][i / 4]`, so that the word and the lane's byte
/// share a 32-bit slot of their vectors, and no shuffle is needed between them.
pub(super) type Words = [[u32; LANES / 4]; 4];

#[inline]
pub(super) fn word(words: &Words, lane: usize) -> u32 {
    words[lane % 4][lane % LANES / 4]
}

/// The two state words of a [`GameRng`] for each lane.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Streams(pub [Words; 2]);

impl Streams {
    pub const IDLE: Self = Self([[[0; LANES / 4]; 4]; 2]);

    #[inline]
    pub fn get(&self, lane: usize) -> GameRng {
        GameRng([word(&self.0[0], lane), word(&self.0[1], lane)])
    }

    #[inline]
    pub fn set(&mut self, lane: usize, rng: &GameRng) {
        for (words, state) in self.0.iter_mut().zip(rng.0) {
            words[lane % 4][lane % LANES / 4] = state;
        }
    }
}
