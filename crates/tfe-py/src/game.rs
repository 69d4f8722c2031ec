//! One game and a batch of games, on the 4x4 engine where the rules are standard.

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use tfe::batch::{Backend, Batch, GridBatch, Step};
use tfe::grid::{Grid, GridGame, Rules};
use tfe::{Direction, Moves, SeededGame};

use crate::convert::mask;
use crate::memory::collect;

/// Evaluates `$body` on whichever of its two variants `$either` is.
macro_rules! either {
    ($either:expr, $inner:ident => $body:expr) => {
        match $either {
            Self::Standard($inner) => $body,
            Self::Other($inner) => $body,
        }
    };
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "GridGame", into = "GridGame")]
pub enum Game {
    Standard(SeededGame),
    Other(GridGame),
}

impl From<GridGame> for Game {
    fn from(game: GridGame) -> Self {
        game.to_standard().map_or(Self::Other(game), Self::Standard)
    }
}

impl From<Game> for GridGame {
    fn from(game: Game) -> Self {
        match game {
            Game::Standard(game) => game.into(),
            Game::Other(game) => game,
        }
    }
}

impl Game {
    #[inline]
    pub fn new(rules: &Rules, seed: u64, index: u64, start: Option<Grid>) -> Self {
        match (start, rules.as_standard()) {
            (Some(board), _) => GridGame::from_board(board, seed, index, rules.spawns).into(),
            (None, Some(chance)) => Self::Standard(SeededGame::with_chance(seed, index, chance)),
            (None, None) => Self::Other(GridGame::new(*rules, seed, index)),
        }
    }

    #[inline]
    pub fn board(&self) -> Grid {
        match self {
            Self::Standard(game) => game.board().into(),
            Self::Other(game) => game.board(),
        }
    }

    pub fn score(&self) -> u32 {
        either!(self, game => game.score())
    }

    pub fn moves(&self) -> u32 {
        either!(self, game => game.moves())
    }

    #[inline]
    pub fn legal_moves(&self) -> Moves {
        either!(self, game => game.legal_moves())
    }

    pub fn is_at_limit(&self) -> bool {
        matches!(self, Self::Other(game) if game.is_at_limit())
    }

    pub fn reseed(&mut self, seed: u64, index: u64) {
        either!(self, game => game.reseed(seed, index));
    }

    /// The points, or `None` if the move is illegal.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Option<u32> {
        either!(self, game => game.step(direction).ok())
    }
}

pub enum Games {
    Standard(Batch),
    Other(Box<GridBatch>),
}

impl Games {
    /// All must have the same rules.
    pub fn new(games: impl Iterator<Item = Game>) -> Self {
        let mut games = games.peekable();
        if let Some(Game::Other(_)) = games.peek() {
            return Self::Other(Box::new(GridBatch::new(
                Backend::default(),
                games.map(Into::into),
            )));
        }
        let standard = games.filter_map(|game| match game {
            Game::Standard(game) => Some(game),
            Game::Other(_) => None,
        });
        Self::Standard(Batch::new(Backend::default(), standard))
    }

    pub fn len(&self) -> usize {
        either!(self, batch => batch.len())
    }

    pub fn game(&self, position: usize) -> Game {
        match self {
            Self::Standard(batch) => Game::Standard(batch.game(position)),
            Self::Other(batch) => Game::Other(batch.game(position)),
        }
    }

    /// `game` must have the batch's rules.
    #[inline]
    pub fn replace(&mut self, position: usize, game: &Game) {
        match (self, game) {
            (Self::Standard(batch), Game::Standard(game)) => batch.replace(position, game),
            (Self::Other(batch), Game::Other(game)) => batch.replace(position, game),
            _ => unreachable!("an environment's games all have its rules"),
        }
    }

    pub fn step(&mut self, directions: &[Direction]) -> &[Step] {
        either!(self, batch => batch.step(directions))
    }

    /// Sets the flag of each game that is at the limit of tiles.
    pub fn mark_those_at_limit(&self, flags: &mut [bool]) {
        if let Self::Other(batch) = self {
            flags.iter_mut().enumerate().for_each(|(at, flag)| *flag |= batch.is_at_limit(at));
        }
    }

    pub fn masks(&self) -> PyResult<Vec<[i8; 4]>> {
        either!(self, batch => collect((0..batch.len()).map(|at| mask(batch.legal_moves(at)))))
    }

    pub fn scores(&self) -> PyResult<Vec<i64>> {
        match self {
            Self::Standard(batch) => collect(batch.scores().iter().map(|&score| score.into())),
            Self::Other(batch) => collect((0..batch.len()).map(|at| batch.score(at).into())),
        }
    }

    pub fn exponents(&self) -> Vec<u8> {
        match self {
            Self::Standard(batch) => batch.exponents().into_flattened(),
            Self::Other(batch) => batch.exponents(),
        }
    }
}
