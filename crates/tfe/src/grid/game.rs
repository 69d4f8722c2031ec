//! One reproducible game under any rules.

use super::{Grid, Rules, Spawns};
use crate::{Direction, GameRng, IllegalMove, Moves, SeededGame};

/// A game named by its rules, a seed and an index: the sibling of [`SeededGame`].
#[derive(Clone, Debug, PartialEq)]
pub struct GridGame {
    pub(crate) board: Grid,
    pub(crate) score: u32,
    pub(crate) moves: u32,
    pub(crate) spawns: Spawns,
    pub(crate) stream: GameRng,
}

impl GridGame {
    /// Runs and environments cut a game off once its tiles add up to this, 134,217,728. Until then
    /// its score and its tiles are exact.
    pub const TILE_SUM_LIMIT: u32 = 2 << Grid::MAX_EXPONENT;

    /// Game `index` under `seed`, with its two starting tiles.
    #[inline]
    pub fn new(rules: Rules, seed: u64, index: u64) -> Self {
        let mut game = Self::from_board(Grid::empty(rules.size), seed, index, rules.spawns);
        for _ in 0..2 {
            game.board = game.board.spawn(&game.spawns, &mut game.stream);
        }
        game
    }

    /// A game that starts on exactly `board`, with no score.
    #[inline]
    pub fn from_board(board: Grid, seed: u64, index: u64, spawns: Spawns) -> Self {
        Self { board, score: 0, moves: 0, spawns, stream: GameRng::for_spawns(seed, index) }
    }

    /// As [`SeededGame::reseed`].
    pub fn reseed(&mut self, seed: u64, index: u64) {
        self.stream = GameRng::for_spawns(seed, index);
    }

    /// Slides the tiles and spawns a new one; returns the points scored.
    /// An illegal move changes nothing, the random stream included.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Result<u32, IllegalMove<Grid>> {
        let after = self.board.slide(direction);
        if after.board == self.board {
            return Err(IllegalMove { board: self.board, direction });
        }
        self.board = after.board.spawn(&self.spawns, &mut self.stream);
        self.score = self.score.saturating_add(after.points);
        self.moves += 1;
        Ok(after.points)
    }

    /// The tiles now.
    #[inline]
    pub const fn board(&self) -> Grid {
        self.board
    }

    /// The sum of every tile that a merge has made.
    #[inline]
    pub const fn score(&self) -> u32 {
        self.score
    }

    /// How many moves have been made.
    #[inline]
    pub const fn moves(&self) -> u32 {
        self.moves
    }

    /// The size and the new tiles.
    pub const fn rules(&self) -> Rules {
        Rules::new(self.board.size(), self.spawns)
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

    /// Whether the tiles add up to [`TILE_SUM_LIMIT`](Self::TILE_SUM_LIMIT).
    #[inline]
    pub fn is_at_limit(&self) -> bool {
        self.board.tile_sum() >= Self::TILE_SUM_LIMIT
    }

    /// The same game, with the same future, if its rules are [standard](Rules::as_standard).
    pub fn to_standard(&self) -> Option<SeededGame> {
        let (chance, board) = (self.rules().as_standard()?, self.board.try_into().ok()?);
        let Self { score, moves, .. } = *self;
        Some(SeededGame { board, score, moves, chance, spawns: self.stream.clone() })
    }
}

impl From<SeededGame> for GridGame {
    fn from(SeededGame { board, score, moves, chance, spawns: stream }: SeededGame) -> Self {
        Self { board: board.into(), score, moves, spawns: chance.into(), stream }
    }
}
