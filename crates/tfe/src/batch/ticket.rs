//! Moves and points of a random playout, worked out afterwards so that the kernel counts neither.

use super::block::Lane;
use crate::board::Board;
use crate::seeded::SeededGame;
use crate::spawn::FourChance;

/// What to remember of a game while it is in a lane. All sums wrap.
#[derive(Clone, Copy, Default)]
pub(super) struct Ticket {
    pub position: usize,
    /// The game's moves, less the kernel's step count once it is in a lane.
    pub moves: u32,
    /// The game's score less its [`implied_score`], which no move changes.
    score_offset: u32,
}

impl Ticket {
    #[inline]
    pub fn new(position: usize, game: &SeededGame) -> Self {
        let score_offset = game.score.wrapping_sub(implied_score(game.board, game.moves));
        Self { position, moves: game.moves, score_offset }
    }

    #[inline]
    pub fn settle(self, lane: Lane, chance: FourChance) -> SeededGame {
        let board = lane.board();
        let score = self.score_offset.wrapping_add(implied_score(board, self.moves));
        SeededGame { board, score, moves: self.moves, chance, spawns: lane.spawns }
    }
}

/// A figure that every move raises by exactly its points (modulo 2³²).
///
/// With `(e - 3) * 2^e` for each tile, a merge adds the merged tile's value and either kind of new
/// tile takes off 4, which the move count puts back.
#[inline(always)]
fn implied_score(board: Board, moves: u32) -> u32 {
    const fn worth(exponent: usize) -> u32 {
        if exponent == 0 { 0 } else { (exponent as u32).wrapping_sub(3) << exponent }
    }
    const PAIRS: [u32; 256] = {
        let mut pairs = [0; 256];
        let mut pair = 0;
        while pair < 256 {
            pairs[pair] = worth(pair >> 4).wrapping_add(worth(pair & 15));
            pair += 1;
        }
        pairs
    };
    let tiles = match board.to_bitboard() {
        Some(packed) => packed
            .0
            .to_le_bytes()
            .iter()
            .fold(0u32, |sum, &pair| sum.wrapping_add(PAIRS[pair as usize])),
        None => {
            board.exponents().iter().fold(0u32, |sum, &cell| sum.wrapping_add(worth(cell.into())))
        }
    };
    tiles.wrapping_add(moves.wrapping_mul(4))
}
