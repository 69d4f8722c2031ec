//! The next big tile.

use tfe::grid::{Grid, Size};

/// The first goal on a board of 12 cells or more.
const FIRST_TILE: u32 = 2048;

/// No smaller tile is a goal on 4x4.
const STEP: u32 = 1024;

/// A stretch that needs so many cells ends a stage, even if it makes no new largest tile.
/// Otherwise all that follows 32768 would be one stage, and nearly hopeless from its first move.
const CROWDED: u32 = 15;

/// The point at which the large tiles merge into the binary digits of `sum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Goal {
    pub sum: u32,
}

impl Goal {
    /// The first one that `board` has not made.
    pub fn of(board: Grid) -> Self {
        let first = FIRST_TILE.min(1 << (board.size().cells().min(12) - 1));
        let doubled = Self { sum: first.max(2 * board.largest_tile()) };
        if board.size() != Size::STANDARD {
            return doubled;
        }
        let sums =
            (board.largest_tile().next_multiple_of(STEP)..doubled.sum).step_by(STEP as usize);
        let mut crowded = sums.filter(|&sum| cells_needed(sum) >= CROWDED).map(|sum| Self { sum });
        crowded.find(|goal| !goal.is_made_on(board)).unwrap_or(doubled)
    }

    /// The tile that the last merge makes.
    pub fn tile(self) -> u32 {
        1 << self.sum.trailing_zeros()
    }

    fn is_made_on(self, board: Grid) -> bool {
        board.tiles().filter(|&tile| tile >= self.tile()).sum::<u32>() >= self.sum
    }
}

/// How many tiles stand on the board, at the least, just before they merge into `sum`.
pub(super) fn cells_needed(sum: u32) -> u32 {
    sum.saturating_sub(1).count_ones()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_goal_doubles_the_largest_tile_until_the_board_is_crowded() {
        for (hex, tile) in [
            ("0000000000000000", 2048),
            ("a900000000000001", 2048),
            ("bb00000000000001", 4096),
            ("edc0000000000001", 32768),
            ("f000000000000001", 16384),
            ("fdd0000000000001", 16384),
            ("fe00000000000001", 8192),
            ("fedcba0000000001", 65536),
            ("g000000000000001", 16384),
            ("100/000/001", 256),
            ("900/000/001", 1024),
            ("c000/0000/0001", 8192),
        ] {
            assert_eq!(Goal::of(Grid::from_hex(hex).unwrap()).tile(), tile, "{hex}");
        }
    }
}
