//! The score that a board and a move count imply.

use crate::board::exact::Board;
use crate::grid::Grid;

/// A figure that every move raises by exactly its points (modulo 2³²).
///
/// With `(e - 3) * 2^e` for each tile, a merge adds the merged tile's value and either kind of new
/// tile takes off 4, which the move count puts back.
#[inline(always)]
pub(crate) fn implied_score(board: Board, moves: u32) -> u32 {
    const PAIRS: [u32; 256] = {
        let mut pairs = [0; 256];
        let mut pair = 0;
        while pair < 256 {
            pairs[pair] = worth(pair >> 4).wrapping_add(worth(pair & 15));
            pair += 1;
        }
        pairs
    };
    let Some(packed) = board.to_bitboard() else { return implied_on_grid(board.into(), moves) };
    let pairs = packed.0.to_le_bytes().into_iter().map(|pair| PAIRS[usize::from(pair)]);
    pairs.fold(moves.wrapping_mul(4), u32::wrapping_add)
}

/// The same for any size, as long as the new tiles are 2s and 4s.
#[inline]
pub(crate) fn implied_on_grid(board: Grid, moves: u32) -> u32 {
    let tiles = board.exponents().iter().map(|&exponent| worth(exponent.into()));
    tiles.fold(moves.wrapping_mul(4), u32::wrapping_add)
}

const fn worth(exponent: usize) -> u32 {
    if exponent == 0 { 0 } else { (exponent as u32).wrapping_sub(3) << exponent }
}
