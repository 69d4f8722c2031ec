//! The score that a board and a move count imply.

use crate::board::exact::Board;

/// A figure that every move raises by exactly its points (modulo 2³²).
///
/// With `(e - 3) * 2^e` for each tile, a merge adds the merged tile's value and either kind of new
/// tile takes off 4, which the move count puts back.
#[inline(always)]
pub(crate) fn implied_score(board: Board, moves: u32) -> u32 {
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
