//! The `u64` API, compatible with tfe 0.1.

use std::hint::select_unpredictable;

use crate::board::bitboard::Bitboard;
use crate::board::direction::Direction;
use crate::board::nibbles;
use crate::board::rows::Rows;
use crate::board::spawn::FourChance;
use crate::random::stream::GameRng;
use crate::random::unseeded::{split_rng, with_rng};

/// How often in a row [`Game::play`] lets a player repeat a move that has already failed.
const REPEAT_LIMIT: u32 = 1_000_000;

/// An unseeded game on a board packed into one `u64`.
///
/// Each nibble holds an exponent (0 is empty, 1 is the tile 2, 11 is 2048) and the top-left cell is
/// the highest, so hex reads like the board. Tiles stop at 32768: two of those merge into one.
/// For games that can be reproduced, real scores and larger tiles, use
/// [`SeededGame`](crate::SeededGame).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// The sixteen exponents.
    pub board: u64,
}

// `&Vec` is the signature that programs for tfe 0.1 were written against.
#[allow(clippy::ptr_arg)]
impl Game {
    /// A game with its two starting tiles.
    ///
    /// ```
    /// assert_eq!(tfe::Game::count_empty(tfe::Game::new().board), 14);
    /// ```
    #[inline]
    #[allow(clippy::new_without_default, reason = "a default should not be random")]
    pub fn new() -> Self {
        let first = Self::spawn_tile(0);
        Game { board: first | Self::spawn_tile(first) }
    }

    /// Plays a new game to its end, asking `mv` for each move.
    ///
    /// `mv` gets the board and the directions that have failed on it so far, at most three. The game
    /// ends when the fourth fails, or when `mv` repeats a failed one and no move is left.
    ///
    /// ```
    /// use tfe::{Direction, Game};
    ///
    /// let game = Game::play(|_board, failed| Direction::sample_without(failed));
    /// assert_eq!(Game::count_empty(game.board), 0);
    /// ```
    ///
    /// # Panics
    /// If `mv` repeats failed directions a million times in a row while a legal move remains.
    #[inline]
    pub fn play<F: Fn(u64, &Vec<Direction>) -> Direction>(mv: F) -> Self {
        // A generator of its own stays in registers while the player uses the thread's.
        let mut rng = split_rng();
        // The cells stay transposed after a vertical move, which saves turning them back: a spawn is
        // as uniform either way.
        let (mut cells, mut transposed) = (Self::new().board, false);
        let mut failed = Vec::with_capacity(4);
        let mut repeats = 0;
        loop {
            let other = nibbles::transpose(cells);
            let board = select_unpredictable(transposed, other, cells);
            let direction = mv(board, &failed);
            let lines = select_unpredictable(transposed == direction.is_vertical(), cells, other);
            let change = Rows::of(lines).change(direction.is_reverse());
            if change != 0 {
                cells = Bitboard(lines ^ change).spawn(FourChance::STANDARD, &mut rng).0;
                transposed = direction.is_vertical();
                failed.clear();
            } else if !failed.contains(&direction) {
                if failed.len() == 3 {
                    return Game { board };
                }
                failed.push(direction);
                repeats = 0;
            } else if Bitboard(board).legal_moves().is_empty() {
                return Game { board };
            } else {
                repeats += 1;
                assert!(
                    repeats < REPEAT_LIMIT,
                    "the player repeated a failed direction ({direction}) a million times in a row \
                     on board {board:016x}; it must return one that is not in its `failed` list"
                );
            }
        }
    }

    /// The board after sliding in `direction`, before any spawn.
    ///
    /// ```
    /// use tfe::{Direction, Game};
    ///
    /// assert_eq!(Game::execute(0x0000_0000_0022_1100, &Direction::Left), 0x0000_0000_3000_2000);
    /// ```
    #[inline]
    pub fn execute(board: u64, direction: &Direction) -> u64 {
        Bitboard(board).slide(*direction).board.0
    }

    /// The board with rows and columns exchanged.
    #[inline]
    pub fn transpose(board: u64) -> u64 {
        nibbles::transpose(board)
    }

    /// [`execute`](Self::execute) with [`Direction::Up`].
    #[inline]
    pub fn move_up(board: u64) -> u64 {
        Self::execute(board, &Direction::Up)
    }

    /// [`execute`](Self::execute) with [`Direction::Down`].
    #[inline]
    pub fn move_down(board: u64) -> u64 {
        Self::execute(board, &Direction::Down)
    }

    /// [`execute`](Self::execute) with [`Direction::Right`].
    #[inline]
    pub fn move_right(board: u64) -> u64 {
        Self::execute(board, &Direction::Right)
    }

    /// [`execute`](Self::execute) with [`Direction::Left`].
    #[inline]
    pub fn move_left(board: u64) -> u64 {
        Self::execute(board, &Direction::Left)
    }

    /// How many cells are empty.
    #[inline]
    pub fn count_empty(board: u64) -> u32 {
        Bitboard(board).count_empty()
    }

    /// Adds up the entries of `table` at the board's four 16-bit rows.
    ///
    /// # Panics
    /// If a row is past the end of `table`; 65,536 entries cover every row.
    #[inline]
    pub fn table_helper(board: u64, table: &Vec<u64>) -> u64 {
        (0..4).map(|row| table[usize::from((board >> (16 * row)) as u16)]).sum()
    }

    /// The points that building these tiles out of 2s would score.
    ///
    /// That is 4 more than the real score for each 4 that spawned.
    #[inline]
    pub fn score(board: u64) -> u64 {
        const PAIR_SCORES: [u32; 256] = {
            const fn tile(exponent: usize) -> u32 {
                (exponent.saturating_sub(1) as u32) << exponent
            }
            let mut scores = [0; 256];
            let mut pair = 0;
            while pair < 256 {
                scores[pair] = tile(pair >> 4) + tile(pair & 15);
                pair += 1;
            }
            scores
        };
        board.to_le_bytes().iter().map(|&pair| u64::from(PAIR_SCORES[usize::from(pair)])).sum()
    }

    /// The exponent of a random new tile: 1 (a 2) nine times in ten, otherwise 2 (a 4).
    #[inline]
    pub fn tile() -> u64 {
        FourChance::STANDARD.exponent(with_rng(GameRng::next_u32)).into()
    }

    /// A random new tile in one of the board's empty cells, alone: OR it into the board.
    /// A full board gives 0.
    #[inline]
    pub fn spawn_tile(board: u64) -> u64 {
        FourChance::STANDARD.tile_among(nibbles::empties(board), with_rng(GameRng::next_u32))
    }
}
