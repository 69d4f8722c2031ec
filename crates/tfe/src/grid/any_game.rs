//! What `SeededGame` and `GridGame` have in common.

use super::{Grid, GridGame};
use crate::{Board, Direction, IllegalMove, SeededGame};
#[cfg(feature = "run")]
use crate::{
    GameRng,
    batch::{Backend, GridPlayout, Playout, play_by, play_new, play_random_grids},
    game::policy::Policy,
    run::Schedule,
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

    /// Plays the games with these `indices` on the kernel. That of 4x4 knows no cut-off, and that
    /// of grids only random play.
    #[cfg(feature = "run")]
    fn play_in_lanes(
        policy: &Policy,
        backend: Backend,
        schedule: &Schedule<B>,
        indices: &[u64],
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

    #[inline(always)]
    fn make(&mut self, direction: Direction) -> Result<u32, IllegalMove<Board>> {
        self.step_when_chosen(direction)
    }

    #[cfg(feature = "run")]
    #[inline(always)]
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
        schedule: &Schedule<Board>,
        indices: &[u64],
        finished: impl FnMut(usize, Self),
    ) {
        let plan = schedule.plan();
        if schedule.starts().is_empty() {
            return play_new(policy, backend, plan.four_chance, plan.seed, indices, finished);
        }
        let playouts = indices.iter().map(|&index| Playout {
            game: schedule.game(index),
            player: GameRng::new(plan.seed, index),
        });
        play_by(policy, backend, plan.four_chance, playouts, finished);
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
        schedule: &Schedule<Grid>,
        indices: &[u64],
        finished: impl FnMut(usize, Self),
    ) {
        assert_eq!(*policy, Policy::Random);
        let plan = schedule.plan();
        let playouts = indices.iter().map(|&index| GridPlayout {
            game: schedule.game(index),
            player: GameRng::new(plan.seed, index),
        });
        play_random_grids(backend, plan.max_moves.unwrap_or(u32::MAX), playouts, finished);
    }
}
