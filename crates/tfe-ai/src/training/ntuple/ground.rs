//! What learning needs of a game's rules, on packed boards and on any.

use tfe::grid::{Grid, Rules};
use tfe::{Afterstate, Bitboard, Board, Direction, GameRng};

use crate::arena::{Arena, HIGHEST_PACKED};
use crate::models::ntuple::cells::{Cells, Spread};

pub(super) trait Ground {
    type Board: Copy + PartialEq;

    fn empty(&self) -> Self::Board;

    fn add_tile(&self, afterstate: Self::Board, rng: &mut GameRng) -> Self::Board;

    /// An illegal move leaves the board as it is.
    fn slides(&self, board: Self::Board) -> [Afterstate<Self::Board>; 4];

    fn cells(board: Self::Board) -> impl Cells;

    fn largest_tile(board: Self::Board) -> u32;
}

impl Ground for Arena {
    type Board = Bitboard;

    fn empty(&self) -> Bitboard {
        Bitboard(0)
    }

    #[inline(always)]
    fn add_tile(&self, afterstate: Bitboard, rng: &mut GameRng) -> Bitboard {
        self.spawn(afterstate, rng)
    }

    #[inline(always)]
    fn slides(&self, board: Bitboard) -> [Afterstate<Bitboard>; 4] {
        self.frame.slides(board)
    }

    #[inline(always)]
    fn cells(board: Bitboard) -> impl Cells {
        board
    }

    fn largest_tile(board: Bitboard) -> u32 {
        Board::from(board).largest_tile()
    }
}

impl Ground for Rules {
    type Board = Grid;

    fn empty(&self) -> Grid {
        Grid::empty(self.size)
    }

    fn add_tile(&self, afterstate: Grid, rng: &mut GameRng) -> Grid {
        afterstate.spawn(&self.spawns, rng)
    }

    /// A pattern cannot tell tiles above 32768 apart, so the first of them ends the game.
    fn slides(&self, board: Grid) -> [Afterstate<Grid>; 4] {
        if board.largest_tile() > 1 << HIGHEST_PACKED {
            return [Afterstate { board, points: 0 }; 4];
        }
        Direction::ALL.map(|direction| board.slide(direction))
    }

    #[inline(always)]
    fn cells(board: Grid) -> impl Cells {
        Spread::from(board)
    }

    fn largest_tile(board: Grid) -> u32 {
        board.largest_tile().min(1 << HIGHEST_PACKED)
    }
}
