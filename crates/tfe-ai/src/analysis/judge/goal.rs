//! The next big tile.

use tfe::grid::{Grid, Rules, Size};

/// The first goal on a board of 12 cells or more.
const FIRST_TILE: u32 = 2048;

/// No smaller tile is a goal on 4x4.
const STEP: u32 = 1024;

/// A stretch that needs so many cells ends a stage, even if it makes no new largest tile.
/// Otherwise all that follows 32768 would be one stage, and nearly hopeless from its first move.
const CROWDED: u32 = 15;

/// The point at which the tiles from `tile` up first add up to `sum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::analysis) struct Goal {
    /// What the last merge makes.
    pub tile: u32,
    pub sum: u32,
}

impl Goal {
    /// The first one that `board` has not made, unless it has too few cells for that.
    pub fn of(board: Grid, rules: Rules) -> Option<Self> {
        let cells = board.size().cells();
        let first = FIRST_TILE.min(1 << (cells.min(12) - 1));
        let doubled = Self::of_sum(first.max(2 * board.largest_tile()));
        let crowded = (board.size() == Size::STANDARD).then(|| doubled.crowded_before(board));
        let goal = crowded.flatten().unwrap_or(doubled);
        // The largest new tile in the last free cell, and each other cell twice the one before.
        let largest_new = rules.spawns.tiles().map(|(tile, _)| tile).max()?;
        (goal.tile.ilog2() < largest_new.ilog2() + cells as u32).then_some(goal)
    }

    /// One more of `tile` than `board` has.
    pub fn another(tile: u32, board: Grid) -> Self {
        Self { tile, sum: sum_from(tile, board) + tile }
    }

    pub fn is_made_on(self, board: Grid) -> bool {
        sum_from(self.tile, board) >= self.sum
    }

    fn of_sum(sum: u32) -> Self {
        Self { tile: 1 << sum.trailing_zeros(), sum }
    }

    fn crowded_before(self, board: Grid) -> Option<Self> {
        let sums = (board.largest_tile().next_multiple_of(STEP)..self.sum).step_by(STEP as usize);
        let mut crowded = sums.filter(|&sum| cells_needed(sum) >= CROWDED).map(Self::of_sum);
        crowded.find(|goal| !goal.is_made_on(board))
    }
}

fn sum_from(least: u32, board: Grid) -> u32 {
    board.tiles().filter(|&tile| tile >= least).sum()
}

/// How many tiles stand on the board, at the least, just before they merge into `sum`.
fn cells_needed(sum: u32) -> u32 {
    sum.saturating_sub(1).count_ones()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tile_of(hex: &str) -> Option<u32> {
        let board = Grid::from_hex(hex).unwrap();
        Goal::of(board, board.size().into()).map(|goal| goal.tile)
    }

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
            assert_eq!(tile_of(hex), Some(tile), "{hex}");
        }
    }

    #[test]
    fn a_tile_that_does_not_fit_is_no_goal() {
        assert_eq!(["8000/0001", "9000/0001", "a00/000/001"].map(tile_of), [Some(512), None, None]);
    }
}
