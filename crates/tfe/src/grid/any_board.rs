//! What `Board` and `Grid` have in common, so that transcripts, runs and records are written once.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::any_game::AnyGame;
use super::{Grid, GridGame};
use crate::{Afterstate, Board, Direction, Moves, SeededGame};

/// [`Board`] or [`Grid`]. The types that hold boards take one of the two, and `Board` by default.
pub trait AnyBoard:
    Sealed + Copy + Ord + Hash + Debug + Display + Send + Sync + Into<Grid> + 'static
{
    /// [`SeededGame`] or [`GridGame`].
    type Game: AnyGame<Self>;
}

impl AnyBoard for Board {
    type Game = SeededGame;
}

impl AnyBoard for Grid {
    type Game = GridGame;
}

/// No other crate can name this, so it may change.
pub trait Sealed: Sized {
    /// Whether it serves only under standard rules.
    const IS_STANDARD: bool;

    /// `grid` must be one that `Self` can hold.
    fn of(grid: Grid) -> Self;
    fn of_packed(board: Board) -> Self;
    /// `None` for every grid, whatever its size. It lets shared code take a shortcut at no cost.
    fn packed(self) -> Option<Board>;
    fn slid(self, direction: Direction) -> Afterstate<Self>;
    fn moves(self) -> Moves;
    fn top_exponent(self) -> u8;
    fn sum(self) -> u32;
}

impl Sealed for Board {
    const IS_STANDARD: bool = true;

    #[inline]
    fn of(grid: Grid) -> Self {
        grid.try_into().expect("a board under standard rules fits a Board")
    }

    #[inline]
    fn of_packed(board: Board) -> Self {
        board
    }

    #[inline]
    fn packed(self) -> Option<Board> {
        Some(self)
    }

    #[inline]
    fn slid(self, direction: Direction) -> Afterstate<Self> {
        self.slide(direction)
    }

    #[inline]
    fn moves(self) -> Moves {
        self.legal_moves()
    }

    #[inline]
    fn top_exponent(self) -> u8 {
        self.largest_exponent()
    }

    #[inline]
    fn sum(self) -> u32 {
        self.tile_sum()
    }
}

impl Sealed for Grid {
    const IS_STANDARD: bool = false;

    #[inline]
    fn of(grid: Grid) -> Self {
        grid
    }

    #[inline]
    fn of_packed(board: Board) -> Self {
        board.into()
    }

    #[inline]
    fn packed(self) -> Option<Board> {
        None
    }

    #[inline]
    fn slid(self, direction: Direction) -> Afterstate<Self> {
        self.slide(direction)
    }

    #[inline]
    fn moves(self) -> Moves {
        self.legal_moves()
    }

    #[inline]
    fn top_exponent(self) -> u8 {
        self.largest_exponent()
    }

    #[inline]
    fn sum(self) -> u32 {
        self.tile_sum()
    }
}

/// The exponent digits of either kind of board.
pub(crate) fn hex(board: impl AnyBoard) -> String {
    board.into().to_hex()
}

/// The same board as the other kind, or as its own. `C` must be able to hold it.
#[cfg(feature = "run")]
#[inline]
pub(crate) fn recast<B: AnyBoard, C: AnyBoard>(board: B) -> C {
    match board.packed() {
        Some(packed) => C::of_packed(packed),
        None => C::of(board.into()),
    }
}
