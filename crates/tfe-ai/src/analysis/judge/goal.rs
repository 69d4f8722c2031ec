//! The next big tile.

use std::fmt;

use tfe::grid::{Grid, Rules, Size};

use super::walls;
use crate::models::expert::chances::MILESTONE;

/// The first goal on a board of 12 cells or more.
const FIRST_TILE: u32 = 2048;

/// No smaller tile ends such a stretch.
const STEP: u32 = 1024;

/// A smaller tile could come as a new one.
const SMALLEST_TILE: u32 = 8;

/// A stretch that needs so many cells, or all, ends a stage, even if it makes no new largest tile.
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
    /// The first one that `board` has not made, and has enough cells for.
    pub fn of(board: Grid, rules: Rules) -> Option<Self> {
        if walls::count(board) > 0 {
            return walls::goal(board);
        }
        let cells = board.size().cells();
        // On eight cells the network's first milestone is nearly as easy as half of it.
        let first = if cells == 8 { MILESTONE } else { FIRST_TILE.min(1 << (cells.min(12) - 1)) };
        let doubled = Self::of_sum(first.max(2 * board.largest_tile()));
        let crowded = (cells <= Size::STANDARD.cells()).then(|| doubled.crowded_before(board));
        // Where the largest tile cannot double, the next ones are built beside it.
        let halves = (SMALLEST_TILE.ilog2()..doubled.tile.ilog2()).rev();
        let beside = halves.map(|exponent| Self::of_sum(doubled.sum - (1 << exponent)));
        // The largest new tile in the last free cell, and each other cell twice the one before.
        let largest_new = rules.spawns.tiles().map(|(tile, _)| tile).max()?;
        let fits =
            |goal: &Self| (goal.sum.saturating_sub(largest_new).count_ones() as usize) < cells;
        let mut goals = [crowded.flatten().unwrap_or(doubled)].into_iter().chain(beside);
        goals.find(|goal| fits(goal) && goal.tile > largest_new && !goal.is_made_on(board))
    }

    /// One more of `tile` than `board` has.
    pub fn another(tile: u32, board: Grid) -> Self {
        Self { tile, sum: sum_from(tile, board) + tile }
    }

    pub fn is_made_on(self, board: Grid) -> bool {
        sum_from(self.tile, walls::stand_ins(board).unwrap_or(board)) >= self.sum
    }

    /// It takes at least so many moves, as each can only double a tile once.
    pub fn merges_left(self, board: Grid) -> u32 {
        let lesser = board.tiles().filter(|&tile| tile < self.tile).fold(1, u32::max);
        self.tile.ilog2() - lesser.ilog2()
    }

    pub fn of_sum(sum: u32) -> Self {
        Self { tile: 1 << sum.trailing_zeros(), sum }
    }

    fn crowded_before(self, board: Grid) -> Option<Self> {
        let sums = (board.largest_tile().next_multiple_of(STEP)..self.sum).step_by(STEP as usize);
        let crowded = CROWDED.min(board.size().cells() as u32);
        let mut crowded = sums.filter(|&sum| cells_needed(sum) >= crowded).map(Self::of_sum);
        crowded.find(|goal| !goal.is_made_on(board))
    }
}

/// Such as `2048`, or `1024+512`. Among walls, and where many tiles stand, only the new one is named.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_NAMED: u32 = 3;
        let named = if self.sum.count_ones() <= MOST_NAMED { self.sum } else { self.tile };
        let tiles =
            (0..u32::BITS).rev().map(|exponent| named & 1 << exponent).filter(|&tile| tile > 0);
        f.write_str(&Vec::from_iter(tiles.map(|tile| tile.to_string())).join("+"))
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
            ("c000/0000/0001", 2048),
        ] {
            assert_eq!(tile_of(hex), Some(tile), "{hex}");
        }
    }

    #[test]
    fn a_goal_fits_the_board() {
        let name = |hex| {
            let board = Grid::from_hex(hex).unwrap();
            Goal::of(board, board.size().into()).map_or(String::new(), |goal| goal.to_string())
        };
        for (hex, goal) in [
            ("8000/0001", "512"),
            ("9000/0001", "512+256"),
            ("a00/000/001", "1024+512"),
            ("a90/000/001", "1024+512+256"),
            ("54/31", ""),
            ("f000000000000001", "32768+16384"),
        ] {
            assert_eq!(name(hex), goal, "{hex}");
        }
    }
}
