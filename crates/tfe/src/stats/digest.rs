//! The steps of a digest. `docs/rules.md` specifies them, and they can never change.

use crate::Board;
use crate::grid::{AnyBoard, Grid};
use crate::random::stream::splitmix;

#[inline]
pub(super) fn with_word(hash: u64, word: u64) -> u64 {
    splitmix(hash ^ word, 0)
}

/// A grid goes in sixteen cells at a time, so that 4x4 counts the same as a `Board`.
#[inline]
pub(super) fn with_board(hash: u64, board: impl AnyBoard) -> u64 {
    let with_packed = |hash, Board { low, high }| with_word(with_word(hash, low), high);
    if let Some(packed) = board.packed() {
        return with_packed(hash, packed);
    }
    let grid: Grid = board.into();
    grid.exponents().chunks(16).fold(hash, |hash, cells| {
        let mut filled_up = [0; 16];
        filled_up[..cells.len()].copy_from_slice(cells);
        with_packed(hash, Board::pack(filled_up))
    })
}
