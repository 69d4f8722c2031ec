//! Boards with walls, as the players of 4x4 can take them.

use tfe::grid::{Grid, Size};
use tfe::notation::WALL;

use super::goal::Goal;
use crate::models::expert::chances::MILESTONE;

/// Of 131072, the largest tile on 4x4.
const HIGHEST_EXPONENT: u8 = 17;

/// The network sees the largest tile as 32768, and each next one as half of that.
const HIGHEST_SEEN: usize = 15;

pub(in crate::analysis) fn count(board: Grid) -> usize {
    let is_wall = |&&exponent: &&u8| exponent == WALL && board.size() == Size::STANDARD;
    board.exponents().iter().filter(is_wall).count()
}

fn largest_free(board: Grid) -> u8 {
    board.exponents().iter().copied().filter(|&exponent| exponent != WALL).fold(0, u8::max)
}

/// The board with a different large tile for each wall, so that it has the same moves.
pub(crate) fn stand_ins(board: Grid) -> Result<Grid, String> {
    let count = count(board);
    if count == 0 {
        return Ok(board);
    }
    if usize::from(largest_free(board)) + count >= usize::from(HIGHEST_EXPONENT) {
        let tile = 1 << largest_free(board);
        return Err(format!("with {count} walls, a tile of {tile} is too large to judge"));
    }
    let mut unused = (0..=HIGHEST_EXPONENT).rev();
    let stand_in =
        |&exponent: &u8| if exponent == WALL { unused.next().unwrap_or(0) } else { exponent };
    let exponents = Vec::from_iter(board.exponents().iter().map(stand_in));
    Grid::from_exponents(board.size(), &exponents).map_err(|error| error.to_string())
}

/// Twice the largest free tile, unless the network would take a free tile for a wall on the way.
pub(super) fn goal(board: Grid) -> Option<Goal> {
    let tile = MILESTONE.max(2 << largest_free(board));
    let is_below_walls = tile.ilog2() as usize + count(board) <= HIGHEST_SEEN + 1;
    is_below_walls.then_some(Goal::another(tile, stand_ins(board).ok()?))
}
