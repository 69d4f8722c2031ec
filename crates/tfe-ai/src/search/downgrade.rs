//! Tile downgrading: a smaller board that plays like the real one.

use tfe::{Bitboard, Board, Direction};

/// Below this exponent, closing a gap would change merges that are only a few moves away.
const SAFE_GAP: u8 = 7;

/// The board that search shows an evaluator in place of `board`: the same one up to 32768, and
/// beyond that one whose large tiles are halved until they fit.
#[inline]
pub fn downgrade(board: Board) -> Bitboard {
    board.to_bitboard().or_else(|| shrink(board, 32768)).unwrap_or_else(|| {
        // Sixteen different tiles leave no gap to close.
        Bitboard(
            board.exponents().iter().fold(0, |cells, &cell| cells << 4 | u64::from(cell.min(15))),
        )
    })
}

/// `values` for the moves that are legal on the real `board`. Two tiles of 131072 stay apart, but
/// their downgraded stand-ins would merge.
#[inline]
pub(super) fn only_legal(values: [Option<f32>; 4], board: Board) -> [Option<f32>; 4] {
    if board.to_bitboard().is_some() {
        return values;
    }
    let legal = board.legal_moves();
    Direction::ALL.map(|way| values[way as usize].filter(|_| legal.contains(way)))
}

/// Halves every tile above the largest absent one, until none is above `largest_tile` or that is no
/// longer safe; tiles above 32768 go in any case. Equal tiles stay equal and unequal ones unequal,
/// so every legal move stays so. Only a board with no legal move can give `None`.
#[inline]
pub(super) fn downgrade_above(board: Board, largest_tile: u32) -> Option<Bitboard> {
    // Spreading the cells over bytes leaves room to find any above the limit by one addition.
    const BYTES: u64 = 0x0101_0101_0101_0101;
    let headroom = 15u32.saturating_sub(largest_tile.max(1).ilog2());
    let raised = |cells: u64| (cells & (15 * BYTES)) + u64::from(headroom) * BYTES;
    let fits = |board: &Bitboard| (raised(board.0) | raised(board.0 >> 4)) & (16 * BYTES) == 0;
    board.to_bitboard().filter(fits).or_else(|| shrink(board, largest_tile))
}

fn shrink(mut board: Board, largest_tile: u32) -> Option<Bitboard> {
    while board.largest_tile() > largest_tile.min(32768) {
        let cells = board.exponents();
        let top = board.largest_tile().ilog2() as u8;
        let floor = if top > 15 { 1 } else { SAFE_GAP };
        let Some(gap) = (floor..top).rev().find(|exponent| !cells.contains(exponent)) else {
            break;
        };
        board = Board::from_exponents(cells.map(|cell| cell - u8::from(cell > gap))).ok()?;
    }
    board.to_bitboard()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_tiles_above_the_gap_shrink() {
        for (real, largest_tile, shrunk) in [
            ("fedb_0000_0000_0012", 32768, "fedb_0000_0000_0012"),
            ("fedb_0000_0000_0012", 16384, "edcb_0000_0000_0012"),
            ("hffd_0000_0000_0012", 32768, "feed_0000_0000_0012"),
            ("fedc_89ab_7000_0012", 16384, "fedc_89ab_7000_0012"),
            ("gfed_9abc_8765_0014", 32768, "fedc_89ab_7654_0013"),
        ] {
            let [real, shrunk] = [real, shrunk].map(|text| Board::from_hex(text).unwrap());
            assert_eq!(downgrade_above(real, largest_tile), shrunk.to_bitboard());
        }
    }
}
