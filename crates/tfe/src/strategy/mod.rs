//! What a player is, and the three simplest ones (feature `strategy`).

mod many;
mod simple;

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::game::policy::Policy;
use crate::{Board, Direction, FourChance, GameRng, Moves, SeededGame};
#[doc(hidden)]
pub use many::{ManyAtOnce, Seat};
pub(crate) use simple::or_game_over;
pub use simple::{Greedy, Priority, Random};

/// Why a strategy could not move.
pub type StrategyError = Box<dyn Error + Send + Sync>;

/// What a player knows when it is to move.
#[non_exhaustive]
pub struct Turn<'a> {
    /// The tiles.
    pub board: Board,
    /// The moves to choose from; never empty during a run.
    pub legal: Moves,
    /// The points so far.
    pub score: u32,
    /// The moves so far.
    pub moves: u32,
    /// The chance that a new tile is a 4.
    pub four_chance: FourChance,
    /// The player's own random stream. Drawing from it never changes the spawns.
    pub rng: &'a mut GameRng,
    /// Set when the answer is no longer wanted. A slow player should look, and return any move.
    pub cancelled: &'a AtomicBool,
}

impl<'a> Turn<'a> {
    /// The turn in `game`, for asking a strategy outside a run.
    #[inline]
    pub fn new(game: &SeededGame, rng: &'a mut GameRng, cancelled: &'a AtomicBool) -> Self {
        Self {
            board: game.board(),
            legal: game.legal_moves(),
            score: game.score(),
            moves: game.moves(),
            four_chance: game.four_chance(),
            rng,
            cancelled,
        }
    }

    /// Whether [`cancelled`](Self::cancelled) is set.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

/// A player. Any closure `|turn: &mut Turn| -> Direction` is one.
pub trait Strategy {
    /// Picks one of `turn.legal`.
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError>;

    /// Called before each game. To keep runs reproducible, forget here whatever could change a move.
    fn new_game(&mut self, _index: u64) {}

    /// A promise that `choose` is exactly `turn.legal.choose(turn.rng)`, which lets a run play the
    /// same games on the vector kernel.
    fn is_uniformly_random(&self) -> bool {
        false
    }

    /// The kernel's name for this same player, if it has one.
    #[doc(hidden)]
    fn policy(&self) -> Option<Policy> {
        self.is_uniformly_random().then_some(Policy::Random)
    }

    /// For a player that goes by the board alone: its moves in several games, so that their waits
    /// for memory overlap. A `None` leaves that board to `choose`. Any other player gives `false`.
    #[doc(hidden)]
    fn choose_in_each(&mut self, _boards: &[Board], _moves: &mut [Option<Direction>]) -> bool {
        false
    }

    /// This same player, if it may want many games at once.
    #[doc(hidden)]
    fn as_many(&mut self) -> Option<&mut dyn ManyAtOnce> {
        None
    }
}

impl<F: FnMut(&mut Turn) -> Direction> Strategy for F {
    #[inline]
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        Ok(self(turn))
    }
}

impl Strategy for Box<dyn Strategy + '_> {
    #[inline]
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        (**self).choose(turn)
    }

    fn new_game(&mut self, index: u64) {
        (**self).new_game(index);
    }

    fn is_uniformly_random(&self) -> bool {
        (**self).is_uniformly_random()
    }

    fn policy(&self) -> Option<Policy> {
        (**self).policy()
    }

    fn choose_in_each(&mut self, boards: &[Board], moves: &mut [Option<Direction>]) -> bool {
        (**self).choose_in_each(boards, moves)
    }

    fn as_many(&mut self) -> Option<&mut dyn ManyAtOnce> {
        (**self).as_many()
    }
}
