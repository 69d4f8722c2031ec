//! Turns the boards of a whole small game one way, so that the memo needs an eighth of the room.

use std::hint::select_unpredictable;

use tfe::{Bitboard, Symmetry};

/// The image of `board` with the largest tiles first, and the symmetry that gives it. Large tiles
/// seldom move, so the images of one game follow each other as its boards do.
#[inline]
pub(super) fn facing_one_way(
    board: Bitboard,
    (rows, columns): (usize, usize),
) -> (Bitboard, Symmetry) {
    // A mirror carries a small board away from the top-left corner, by so many bits.
    let (sideways, downwards) = (4 * (4 - columns), 16 * (4 - rows));
    let images = |board: Bitboard| {
        let mirrored = board.transform(Symmetry::MirrorLeftRight).0 << sideways;
        let flipped = |cells| Bitboard(cells).transform(Symmetry::MirrorTopBottom).0 << downwards;
        [board.0, mirrored, flipped(board.0), flipped(mirrored)]
    };
    let transposed =
        if rows == columns { images(board.transform(Symmetry::Transpose)) } else { [0; 4] };
    let mut best = (board.0, 0);
    for (number, cells) in images(board).into_iter().chain(transposed).enumerate() {
        best = select_unpredictable(cells > best.0, (cells, number), best);
    }
    (Bitboard(best.0), Symmetry::ALL[best.1])
}
