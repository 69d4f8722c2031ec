//! A game that was played, move by move.

use std::fmt;

use crate::{Board, Direction, IllegalMove, SeededGame};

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
pub struct Transcript {
    start: Board,
    moves: Vec<PlayedMove>,
}

/// One move of a [`Transcript`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedMove {
    /// The board that it was made on.
    pub before: Board,
    /// Which way the tiles slid.
    pub direction: Direction,
    /// What it scored.
    pub points: u32,
    /// The new tile's cell, from 0 to 15 in reading order.
    pub cell: usize,
    /// 1 if the new tile is a 2, and 2 if it is a 4.
    pub exponent: u8,
    /// The board afterwards, with the new tile.
    pub board: Board,
    /// The score afterwards.
    pub score: u32,
}

impl Transcript {
    /// A game on `start`, with no moves and no score.
    pub fn new(start: Board) -> Self {
        Self { start, moves: Vec::new() }
    }

    /// What happens when these moves are made in `game`, from its present board on.
    pub fn of_moves(
        mut game: SeededGame,
        moves: impl IntoIterator<Item = Direction>,
    ) -> Result<Self, TranscriptError> {
        let mut transcript = Self::new(game.board());
        for direction in moves {
            game.step(direction).map_err(|illegal| transcript.refuse(BrokenRule::Move(illegal)))?;
            transcript.push_board(direction, game.board())?;
        }
        Ok(transcript)
    }

    /// Adds a move, after which a tile of `exponent` appeared in `cell`. An error changes nothing.
    pub fn push(
        &mut self,
        direction: Direction,
        cell: usize,
        exponent: u8,
    ) -> Result<PlayedMove, TranscriptError> {
        let before = self.board();
        let slid = before.slide(direction);
        if slid.board == before {
            return Err(self.refuse(BrokenRule::Move(IllegalMove { board: before, direction })));
        }
        let mut cells = slid.board.exponents();
        match cells.get_mut(cell) {
            Some(place @ 0) if matches!(exponent, 1 | 2) => *place = exponent,
            _ => return Err(self.refuse(BrokenRule::NewTile(slid.board))),
        }
        let (board, points) = (Board::pack(cells), slid.points);
        let score = self.score() + points;
        let played = PlayedMove { before, direction, points, cell, exponent, board, score };
        self.moves.push(played);
        Ok(played)
    }

    /// Adds a move that, with its new tile, led to `board`. An error changes nothing.
    pub fn push_board(
        &mut self,
        direction: Direction,
        board: Board,
    ) -> Result<PlayedMove, TranscriptError> {
        let (slid, found) = (self.board().slide(direction).board.exponents(), board.exponents());
        let mut changed = (0..slid.len()).filter(|&cell| slid[cell] != found[cell]);
        match (changed.next(), changed.next()) {
            (Some(cell), None) => self.push(direction, cell, found[cell]),
            // No tile has exponent 0, so this names the move if that is illegal, or else the tile.
            _ => self.push(direction, 0, 0),
        }
    }

    /// Takes back the last move.
    pub fn pop(&mut self) -> Option<PlayedMove> {
        self.moves.pop()
    }

    /// The first board.
    pub fn start(&self) -> Board {
        self.start
    }

    /// The moves in order.
    pub fn moves(&self) -> &[PlayedMove] {
        &self.moves
    }

    /// The last board.
    pub fn board(&self) -> Board {
        self.moves.last().map_or(self.start, |last| last.board)
    }

    /// The points since the start.
    pub fn score(&self) -> u32 {
        self.moves.last().map_or(0, |last| last.score)
    }

    /// Whether no move is left.
    pub fn is_over(&self) -> bool {
        self.board().legal_moves().is_empty()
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
    Move(IllegalMove),
    /// Holds the board after the slide.
    NewTile(Board),
}

impl fmt::Display for TranscriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {}: ", self.number)?;
        match self.rule {
            BrokenRule::Move(illegal) => illegal.fmt(f),
            BrokenRule::NewTile(slid) => {
                write!(f, "one 2 or 4 must appear in an empty cell of board {}", slid.to_hex())
            }
        }
    }
}

impl std::error::Error for TranscriptError {}
