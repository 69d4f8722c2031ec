//! What data needs of either kind of board.

use std::sync::atomic::AtomicBool;

use tfe::grid::{AnyBoard, Grid, GridGame, GridTurn, Rules};
use tfe::strategy::{StrategyError, Turn};
use tfe::{Board, Direction, GameRng, SeededGame};

use crate::{Adviser, GridAdviser, GridSpec, Hint};

/// No other crate can name this, so it may change.
pub trait Rated: AnyBoard {
    type Adviser: Send;

    /// With whether it has values.
    fn adviser(spec: &GridSpec) -> (Self::Adviser, bool);

    fn begin(adviser: &mut Self::Adviser, index: u64);

    fn game_on(self, rules: &Rules) -> Self::Game;

    fn hint(
        adviser: &mut Self::Adviser,
        game: &Self::Game,
        rng: &mut GameRng,
        cancelled: &AtomicBool,
    ) -> Result<Hint<Self>, StrategyError>;

    /// Gives the points.
    fn step(game: &mut Self::Game, direction: Direction) -> Result<u32, StrategyError>;

    fn of_game(game: &Self::Game) -> Self;
}

macro_rules! rated {
    ($board:ty, $adviser:ty, $turn:ident, $make:expr, $game_on:expr) => {
        impl Rated for $board {
            type Adviser = $adviser;

            fn adviser(spec: &GridSpec) -> ($adviser, bool) {
                let adviser: $adviser = $make(spec);
                let has_values = adviser.meaning().is_some();
                (adviser, has_values)
            }

            fn begin(adviser: &mut $adviser, index: u64) {
                adviser.new_game(index);
            }

            fn game_on(self, rules: &Rules) -> Self::Game {
                $game_on(self, rules)
            }

            fn hint(
                adviser: &mut $adviser,
                game: &Self::Game,
                rng: &mut GameRng,
                cancelled: &AtomicBool,
            ) -> Result<Hint<Self>, StrategyError> {
                adviser.hint(&mut $turn::new(game, rng, cancelled))
            }

            fn step(game: &mut Self::Game, direction: Direction) -> Result<u32, StrategyError> {
                Ok(game.step(direction)?)
            }

            fn of_game(game: &Self::Game) -> Self {
                game.board()
            }
        }
    };
}

rated!(Board, Adviser, Turn, |spec: &GridSpec| spec.spec.adviser(1), |board, rules: &Rules| {
    SeededGame::from_board(board, 0, 0, rules.spawns.four_chance().unwrap_or_default())
});
rated!(Grid, GridAdviser, GridTurn, |spec: &GridSpec| spec.adviser(1), |board, rules: &Rules| {
    GridGame::from_board(board, 0, 0, rules.spawns)
});
