//! What a `Strategy` and a `GridStrategy` have in common.

use std::sync::atomic::AtomicBool;

use crate::game::policy::Policy;
use crate::grid::{AnyBoard, Grid, GridGame, GridStrategy, GridTurn};
use crate::strategy::{ManyAtOnce, Strategy, StrategyError, Turn};
use crate::{Board, Direction, GameRng, SeededGame};

/// A player on `B`: every [`Strategy`] on a [`Board`], and every [`GridStrategy`] on a [`Grid`].
/// Implement one of those two, as this one's methods may change.
pub trait AnyStrategy<B: AnyBoard> {
    /// `None` if the game is over.
    #[doc(hidden)]
    fn pick(
        &mut self,
        game: &B::Game,
        rng: &mut GameRng,
        cancelled: &AtomicBool,
    ) -> Option<Result<Direction, StrategyError>>;

    #[doc(hidden)]
    fn announce_game(&mut self, index: u64);

    #[doc(hidden)]
    fn kernel_policy(&mut self) -> Option<Policy>;

    #[doc(hidden)]
    fn pick_in_each(&mut self, _boards: &[B], _moves: &mut [Option<Direction>]) -> bool {
        false
    }

    #[doc(hidden)]
    fn on_packed_boards(&mut self) -> Option<&mut dyn Strategy> {
        None
    }

    #[doc(hidden)]
    fn for_many_games(&mut self) -> Option<&mut dyn ManyAtOnce> {
        None
    }
}

impl<S: Strategy + ?Sized> AnyStrategy<Board> for S {
    #[inline]
    fn pick(
        &mut self,
        game: &SeededGame,
        rng: &mut GameRng,
        cancelled: &AtomicBool,
    ) -> Option<Result<Direction, StrategyError>> {
        let mut turn = Turn::new(game, rng, cancelled);
        (!turn.legal.is_empty()).then(|| self.choose(&mut turn))
    }

    fn announce_game(&mut self, index: u64) {
        self.new_game(index);
    }

    fn kernel_policy(&mut self) -> Option<Policy> {
        self.policy()
    }

    fn pick_in_each(&mut self, boards: &[Board], moves: &mut [Option<Direction>]) -> bool {
        self.choose_in_each(boards, moves)
    }

    fn for_many_games(&mut self) -> Option<&mut dyn ManyAtOnce> {
        self.as_many()
    }
}

impl<S: GridStrategy + ?Sized> AnyStrategy<Grid> for S {
    #[inline]
    fn pick(
        &mut self,
        game: &GridGame,
        rng: &mut GameRng,
        cancelled: &AtomicBool,
    ) -> Option<Result<Direction, StrategyError>> {
        let mut turn = GridTurn::new(game, rng, cancelled);
        (!turn.legal.is_empty()).then(|| self.choose(&mut turn))
    }

    fn announce_game(&mut self, index: u64) {
        self.new_game(index);
    }

    fn kernel_policy(&mut self) -> Option<Policy> {
        let random = self.is_uniformly_random().then_some(Policy::Random);
        random.or_else(|| self.as_standard()?.policy())
    }

    fn on_packed_boards(&mut self) -> Option<&mut dyn Strategy> {
        self.as_standard()
    }

    fn for_many_games(&mut self) -> Option<&mut dyn ManyAtOnce> {
        self.as_many()
    }
}

/// Starts each game from a clone of the original.
pub(super) struct Cloning<S> {
    original: S,
    current: S,
}

impl<S: Clone> Cloning<S> {
    pub fn new(original: S) -> Self {
        Self { current: original.clone(), original }
    }
}

impl<B: AnyBoard, S: AnyStrategy<B> + Clone> AnyStrategy<B> for Cloning<S> {
    #[inline]
    fn pick(
        &mut self,
        game: &B::Game,
        rng: &mut GameRng,
        cancelled: &AtomicBool,
    ) -> Option<Result<Direction, StrategyError>> {
        self.current.pick(game, rng, cancelled)
    }

    fn announce_game(&mut self, index: u64) {
        self.current.clone_from(&self.original);
        self.current.announce_game(index);
    }

    fn kernel_policy(&mut self) -> Option<Policy> {
        self.original.kernel_policy()
    }
}
