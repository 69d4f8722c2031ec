//! A game that was played, move by move.

use std::fmt;

use crate::grid::{AnyBoard, Grid, Spawns};
use crate::{Board, Direction, IllegalMove};

/// A start, then each move with its new tile. It may be unfinished, but it never breaks the rules.
///
/// ```
/// use tfe::{Board, Direction, Transcript};
///
/// let mut game = Transcript::new(Board::from_hex("1100_0000_0000_0000")?);
/// game.push(Direction::Left, 15, 1)?;
/// assert_eq!((game.board().to_hex().as_str(), game.score()), ("2000000000000001", 4));
/// assert!(game.push(Direction::Up, 0, 1).is_err(), "that cell is taken");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript<B = Board> {
    start: B,
    moves: Vec<PlayedMove<B>>,
}

/// One move of a [`Transcript`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedMove<B = Board> {
    /// The board that it was made on.
    pub before: B,
    /// Which way the tiles slid.
    pub direction: Direction,
    /// What it scored.
    pub points: u32,
    /// The new tile's cell, from 0 in reading order.
    pub cell: usize,
    /// 1 if the new tile is a 2, 2 if it is a 4, and so on.
    pub exponent: u8,
    /// The board afterwards, with the new tile.
    pub board: B,
    /// The score afterwards.
    pub score: u32,
}

impl<B: AnyBoard> Transcript<B> {
    /// A game on `start`, with no moves and no score. On a [`Board`] its new tiles are 2s and 4s,
    /// and on a [`Grid`] any up to 65536.
    pub fn new(start: B) -> Self {
        Self { start, moves: Vec::new() }
    }

    /// Adds a move, after which a tile of `exponent` appeared in `cell`. An error changes nothing.
    pub fn push(
        &mut self,
        direction: Direction,
        cell: usize,
        exponent: u8,
    ) -> Result<PlayedMove<B>, TranscriptError> {
        let before = self.board();
        let slid = before.slid(direction);
        if slid.board == before {
            return Err(self.refuse(BrokenRule::Move(before.into(), direction)));
        }
        let mut grid: Grid = slid.board.into();
        let largest = if B::IS_STANDARD { 2 } else { Spawns::MAX_EXPONENT };
        if grid.exponents().get(cell) != Some(&0) || !(1..=largest).contains(&exponent) {
            let tile = if B::IS_STANDARD { "2 or 4" } else { "new tile" };
            return Err(self.refuse(BrokenRule::NewTile(grid, tile)));
        }
        grid.cells[cell] = exponent;
        let (board, points) = (B::of(grid), slid.points);
        let score = self.score().saturating_add(points);
        let played = PlayedMove { before, direction, points, cell, exponent, board, score };
        self.moves.push(played);
        Ok(played)
    }

    /// Adds a move that, with its new tile, led to `board`. An error changes nothing.
    pub fn push_board(
        &mut self,
        direction: Direction,
        board: B,
    ) -> Result<PlayedMove<B>, TranscriptError> {
        let [slid, found]: [Grid; 2] = [self.board().slid(direction).board, board].map(B::into);
        let mut changed =
            (0..slid.cells.len()).filter(|&cell| slid.cells[cell] != found.cells[cell]);
        match (changed.next(), changed.next()) {
            (Some(cell), None) if slid.size() == found.size() => {
                self.push(direction, cell, found.cells[cell])
            }
            // No tile has exponent 0, so this names the move if that is illegal, or else the tile.
            _ => self.push(direction, 0, 0),
        }
    }

    /// Takes back the last move.
    pub fn pop(&mut self) -> Option<PlayedMove<B>> {
        self.moves.pop()
    }

    /// The first board.
    pub fn start(&self) -> B {
        self.start
    }

    /// The moves in order.
    pub fn moves(&self) -> &[PlayedMove<B>] {
        &self.moves
    }

    /// The last board.
    pub fn board(&self) -> B {
        self.moves.last().map_or(self.start, |last| last.board)
    }

    /// The points since the start.
    pub fn score(&self) -> u32 {
        self.moves.last().map_or(0, |last| last.score)
    }

    /// Whether no move is left.
    pub fn is_over(&self) -> bool {
        self.board().moves().is_empty()
    }

    fn refuse(&self, rule: BrokenRule) -> TranscriptError {
        TranscriptError { number: self.moves.len() + 1, rule }
    }
}

/// A move that a [`Transcript`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TranscriptError {
    /// The move's number in the game, from 1.
    pub number: usize,
    rule: BrokenRule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BrokenRule {
    Move(Grid, Direction),
    /// Holds the board after the slide, and what may appear on it.
    NewTile(Grid, &'static str),
}

impl fmt::Display for TranscriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {}: ", self.number)?;
        match self.rule {
            BrokenRule::Move(board, direction) => IllegalMove { board, direction }.fmt(f),
            BrokenRule::NewTile(slid, tile) => {
                write!(f, "one {tile} must appear in an empty cell of board {}", slid.to_hex())
            }
        }
    }
}

impl std::error::Error for TranscriptError {}
