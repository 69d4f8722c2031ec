//! One reproducible game, stepped move by move.

use std::fmt;

use crate::board::direction::Direction;
use crate::board::exact::Board;
use crate::board::moves::{Afterstate, Moves};
use crate::board::spawn::FourChance;
use crate::grid::any_board::{AnyBoard, hex};
use crate::random::stream::GameRng;

/// A game named by a seed and an index. The same moves give the same game, everywhere and always.
///
/// ```
/// use tfe::SeededGame;
///
/// let mut game = SeededGame::new(7, 0);
/// while let Some(direction) = game.legal_moves().iter().next() {
///     game.step(direction)?;
/// }
/// println!("{}\n{} points in {} moves", game.board(), game.score(), game.moves());
/// # Ok::<(), tfe::IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SeededGame {
    pub(crate) board: Board,
    pub(crate) score: u32,
    pub(crate) moves: u32,
    pub(crate) chance: FourChance,
    pub(crate) spawns: GameRng,
}

impl SeededGame {
    /// Game `index` under `seed`, with its two starting tiles and the standard chance of a 4.
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        Self::with_chance(seed, index, FourChance::STANDARD)
    }

    /// Like [`new`](Self::new), with another chance of a 4.
    #[inline]
    pub fn with_chance(seed: u64, index: u64, chance: FourChance) -> Self {
        let mut game = Self::from_board(Board::EMPTY, seed, index, chance);
        game.board = game.board.spawn(chance, &mut game.spawns).spawn(chance, &mut game.spawns);
        game
    }

    /// A game that starts on exactly `board`, with no score.
    #[inline]
    pub fn from_board(board: Board, seed: u64, index: u64, chance: FourChance) -> Self {
        Self { board, score: 0, moves: 0, chance, spawns: GameRng::for_spawns(seed, index) }
    }

    /// From here on, takes new tiles from the stream of game `index` under `seed`. A copy of a game
    /// shares its future until one of them is given fresh luck in this way.
    #[inline]
    pub fn reseed(&mut self, seed: u64, index: u64) {
        self.spawns = GameRng::for_spawns(seed, index);
    }

    /// Slides the tiles and spawns a new one; returns the points scored.
    /// An illegal move changes nothing, the random stream included.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Result<u32, IllegalMove> {
        self.step_to(self.board.slide(direction), direction)
    }

    /// [`step`](Self::step) for a loop that has only just chosen `direction`. All four slides are
    /// more work than one, but the processor does them while it waits for the choice.
    #[inline(always)]
    pub(crate) fn step_when_chosen(&mut self, direction: Direction) -> Result<u32, IllegalMove> {
        self.step_to(self.board.slide_by_all(direction), direction)
    }

    #[inline(always)]
    fn step_to(
        &mut self,
        after: Afterstate<Board>,
        direction: Direction,
    ) -> Result<u32, IllegalMove> {
        if after.board == self.board {
            return Err(IllegalMove { board: self.board, direction });
        }
        self.board = after.board.spawn(self.chance, &mut self.spawns);
        self.score += after.points;
        self.moves += 1;
        Ok(after.points)
    }

    /// The tiles now.
    #[inline]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// The real score: the sum of every tile that a merge has made.
    #[inline]
    pub const fn score(&self) -> u32 {
        self.score
    }

    /// How many moves have been made.
    #[inline]
    pub const fn moves(&self) -> u32 {
        self.moves
    }

    /// The chance that a new tile is a 4.
    #[inline]
    pub const fn four_chance(&self) -> FourChance {
        self.chance
    }

    /// The moves that change the board.
    #[inline]
    pub fn legal_moves(&self) -> Moves {
        self.board.legal_moves()
    }

    /// Whether no move is left.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.legal_moves().is_empty()
    }
}

/// A move that would not change the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IllegalMove<B = Board> {
    /// Where it was tried.
    pub board: B,
    /// What was tried.
    pub direction: Direction,
}

impl<B: AnyBoard> fmt::Display for IllegalMove<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is illegal on board {}", self.direction, hex(self.board))
    }
}

impl<B: AnyBoard> std::error::Error for IllegalMove<B> {}
