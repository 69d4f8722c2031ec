//! The game that odds are about: a tile to reach, and what the new tiles do.

use tfe::{Afterstate, Board, Direction, FourChance};

#[derive(Clone, Copy)]
pub(super) struct Target {
    /// At least 8, so that only a merge can make it.
    pub tile: u32,
    pub four_chance: FourChance,
}

impl Target {
    /// The exponents of the tiles that can appear, each with its chance. A tile's exponent is also
    /// the number of layers that it leads on.
    #[inline(always)]
    pub fn new_tiles(self) -> impl Iterator<Item = (u8, f64)> {
        let four = self.four_chance.probability();
        [(1, 1.0 - four), (2, four)].into_iter().filter(|&(_, chance)| chance > 0.0)
    }

    /// Whether one of the `slides` of `board` makes the target.
    #[inline(always)]
    pub fn can_win<P: Into<Board>>(self, board: P, [left, _, up, _]: &[Afterstate<P>; 4]) -> bool {
        // Opposite moves merge the same tiles, and one that makes the target scores at least that.
        left.points.max(up.points) >= self.tile && self.winning_move(board.into()).is_some()
    }

    /// How many layers it takes for the tiles to add up to the target.
    pub fn layers_from(self, board: Board) -> usize {
        (self.tile as usize / 2).saturating_sub(layer_of(board))
    }

    pub fn winning_move(self, board: Board) -> Option<Direction> {
        [Direction::Left, Direction::Up].into_iter().find(|&direction| {
            let after = board.slide(direction);
            after.points >= self.tile && after.board.largest_tile() >= self.tile
        })
    }
}

/// Half the sum of the tiles. Every move adds 1 or 2 to it.
pub(super) fn layer_of(board: Board) -> usize {
    board.tile_sum() as usize / 2
}
