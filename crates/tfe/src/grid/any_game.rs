//! What `SeededGame` and `GridGame` have in common.

use super::{Grid, GridGame};
use crate::{Board, Direction, IllegalMove, SeededGame};
#[cfg(feature = "run")]
use crate::{
    GameRng,
    batch::{Backend, GridPlayout, Playout, play_by, play_random_grids},
    game::policy::Policy,
    stats::Plan,
};

/// How far a game has come.
#[derive(Clone, Copy)]
pub struct State<B> {
    pub board: B,
    pub score: u32,
    pub moves: u32,
}

/// No other crate can name this, so it may change.
pub trait AnyGame<B>: Clone {
    fn state(&self) -> State<B>;

    /// A game under the same rules that has come so far.
    fn at(&self, state: State<B>) -> Self;

    fn make(&mut self, direction: Direction) -> Result<u32, IllegalMove<B>>;

    /// Game `index` before its first move.
    #[cfg(feature = "run")]
    fn planned(plan: &Plan, index: u64, start: Option<B>) -> Self;

    /// Plays each game with its player's stream on the kernel. That of 4x4 knows no cut-off, and that
    /// of grids only random play.
    #[cfg(feature = "run")]
    fn play_in_lanes(
        policy: &Policy,
        backend: Backend,
        plan: &Plan,
        games: impl Iterator<Item = (Self, GameRng)>,
        finished: impl FnMut(usize, Self),
    );
}

impl AnyGame<Board> for SeededGame {
    #[inline]
    fn state(&self) -> State<Board> {
        State { board: self.board, score: self.score, moves: self.moves }
    }

    fn at(&self, State { board, score, moves }: State<Board>) -> Self {
        Self { board, score, moves, ..self.clone() }
    }

    #[inline]
    fn make(&mut self, direction: Direction) -> Result<u32, IllegalMove<Board>> {
        self.step_when_chosen(direction)
    }

    #[cfg(feature = "run")]
    #[inline]
    fn planned(plan: &Plan, index: u64, start: Option<Board>) -> Self {
        match start {
            Some(board) => Self::from_board(board, plan.seed, index, plan.four_chance),
            None => Self::with_chance(plan.seed, index, plan.four_chance),
        }
    }

    #[cfg(feature = "run")]
    #[inline]
    fn play_in_lanes(
        policy: &Policy,
        backend: Backend,
        _plan: &Plan,
        games: impl Iterator<Item = (Self, GameRng)>,
        finished: impl FnMut(usize, Self),
    ) {
        play_by(policy, backend, games.map(|(game, player)| Playout { game, player }), finished);
    }
}

impl AnyGame<Grid> for GridGame {
    #[inline]
    fn state(&self) -> State<Grid> {
        State { board: self.board, score: self.score, moves: self.moves }
    }

    fn at(&self, State { board, score, moves }: State<Grid>) -> Self {
        Self { board, score, moves, ..self.clone() }
    }

    #[inline]
    fn make(&mut self, direction: Direction) -> Result<u32, IllegalMove<Grid>> {
        self.step(direction)
    }

    #[cfg(feature = "run")]
    #[inline]
    fn planned(plan: &Plan, index: u64, start: Option<Grid>) -> Self {
        match start {
            Some(board) => Self::from_board(board, plan.seed, index, plan.rules().spawns),
            None => Self::new(plan.rules(), plan.seed, index),
        }
    }

    #[cfg(feature = "run")]
    #[inline]
    fn play_in_lanes(
        policy: &Policy,
        backend: Backend,
        plan: &Plan,
        games: impl Iterator<Item = (Self, GameRng)>,
        finished: impl FnMut(usize, Self),
    ) {
        assert_eq!(*policy, Policy::Random);
        let playouts = games.map(|(game, player)| GridPlayout { game, player });
        play_random_grids(backend, plan.max_moves.unwrap_or(u32::MAX), playouts, finished);
    }
}
