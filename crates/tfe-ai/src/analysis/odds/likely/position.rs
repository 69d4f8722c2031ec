//! The two kinds of board that the solver can work on.

use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use rustc_hash::FxBuildHasher;
use tfe::{Afterstate, Bitboard, Board, Direction, FourChance};

use crate::search::downgrade;

/// [`Bitboard`] is several times faster, and serves for every target up to 65536.
pub(in crate::analysis::odds) trait Position:
    Copy + Ord + Hash + Send + Sync + UnwindSafe + RefUnwindSafe + Into<Board> + 'static
{
    fn from_board(board: Board) -> Option<Self>;

    /// In the order of [`Direction::ALL`]. An illegal move gives the same board.
    fn slides(self) -> [Afterstate<Self>; 4];

    /// The boards with a new tile of this exponent in each empty cell.
    fn with_new_tile(self, exponent: u8) -> impl Iterator<Item = Self>;

    fn count_empty(self) -> u32;

    fn for_network(self) -> Bitboard;

    /// Well mixed in its high bits.
    fn scrambled(self) -> u64;
}

/// 2⁶⁴ divided by the golden ratio, whose multiples spread evenly.
const SCRAMBLER: u64 = 0x9E37_79B9_7F4A_7C15;

impl Position for Bitboard {
    fn from_board(board: Board) -> Option<Self> {
        board.to_bitboard()
    }

    #[inline(always)]
    fn slides(self) -> [Afterstate<Self>; 4] {
        Bitboard::slides(self)
    }

    #[inline(always)]
    fn with_new_tile(self, exponent: u8) -> impl Iterator<Item = Self> {
        self.empty_cells().map(move |cell| Self(self.0 | (cell * u64::from(exponent))))
    }

    #[inline(always)]
    fn count_empty(self) -> u32 {
        Bitboard::count_empty(self)
    }

    #[inline(always)]
    fn for_network(self) -> Bitboard {
        self
    }

    #[inline(always)]
    fn scrambled(self) -> u64 {
        (self.0 ^ self.0 >> 29).wrapping_mul(SCRAMBLER)
    }
}

impl Position for Board {
    fn from_board(board: Board) -> Option<Self> {
        Some(board)
    }

    fn slides(self) -> [Afterstate<Self>; 4] {
        Direction::ALL.map(|direction| self.slide(direction))
    }

    fn with_new_tile(self, exponent: u8) -> impl Iterator<Item = Self> {
        let of_that_tile =
            self.spawns(FourChance::STANDARD).filter(move |spawn| spawn.exponent == exponent);
        of_that_tile.map(|spawn| spawn.board)
    }

    fn count_empty(self) -> u32 {
        Board::count_empty(self)
    }

    fn for_network(self) -> Bitboard {
        downgrade(self)
    }

    fn scrambled(self) -> u64 {
        Bitboard(std::hash::BuildHasher::hash_one(&FxBuildHasher, self)).scrambled()
    }
}
