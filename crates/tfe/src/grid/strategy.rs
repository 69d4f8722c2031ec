//! What a player on a grid is (feature `strategy`).

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Grid, GridGame, Rules, Spawns};
use crate::game::policy::greediest;
use crate::strategy::{
    Greedy, ManyAtOnce, Priority, Random, Strategy, StrategyError, Turn, or_game_over,
};
use crate::{Direction, GameRng, Moves};

/// What a player knows when it is to move: the sibling of [`Turn`].
#[non_exhaustive]
pub struct GridTurn<'a> {
    /// The tiles.
    pub board: Grid,
    /// The moves to choose from; never empty during a run.
    pub legal: Moves,
    /// The points so far.
    pub score: u32,
    /// The moves so far.
    pub moves: u32,
    /// The new tiles.
    pub spawns: &'a Spawns,
    /// The player's own random stream. Drawing from it never changes the spawns.
    pub rng: &'a mut GameRng,
    /// Set when the answer is no longer wanted. A slow player should look, and return any move.
    pub cancelled: &'a AtomicBool,
}

impl<'a> GridTurn<'a> {
    /// The turn in `game`, for asking a strategy outside a run.
    #[inline]
    pub fn new(game: &'a GridGame, rng: &'a mut GameRng, cancelled: &'a AtomicBool) -> Self {
        let GridGame { board, score, moves, ref spawns, .. } = *game;
        Self { board, legal: game.legal_moves(), score, moves, spawns, rng, cancelled }
    }

    /// The size and the new tiles.
    pub fn rules(&self) -> Rules {
        Rules::new(self.board.size(), *self.spawns)
    }

    /// Whether [`cancelled`](Self::cancelled) is set.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// The same turn for a [`Strategy`], or why the rules are not [standard](Rules::as_standard).
    pub fn to_standard(&mut self) -> Result<Turn<'_>, StrategyError> {
        let rules = self.rules();
        let four_chance =
            rules.as_standard().ok_or_else(|| format!("this player cannot play on {rules}"))?;
        let Self { legal, score, moves, cancelled, .. } = *self;
        let (board, rng) = (self.board.try_into()?, &mut *self.rng);
        Ok(Turn { board, legal, score, moves, four_chance, rng, cancelled })
    }
}

/// A player under any rules: the sibling of [`Strategy`]. Any closure
/// `|turn: &mut GridTurn| -> Direction` is one, and so are [`Random`], [`Greedy`] and [`Priority`].
pub trait GridStrategy {
    /// Picks one of `turn.legal`.
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError>;

    /// As [`Strategy::new_game`].
    fn new_game(&mut self, _index: u64) {}

    /// As [`Strategy::is_uniformly_random`].
    fn is_uniformly_random(&self) -> bool {
        false
    }

    /// This same player on a [`Board`](crate::Board), which a run under standard rules then uses
    /// for its speed.
    fn as_standard(&mut self) -> Option<&mut dyn Strategy> {
        None
    }

    /// This same player, if it may want many games at once.
    #[doc(hidden)]
    fn as_many(&mut self) -> Option<&mut dyn ManyAtOnce> {
        None
    }
}

impl<F: FnMut(&mut GridTurn) -> Direction> GridStrategy for F {
    #[inline]
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        Ok(self(turn))
    }
}

impl GridStrategy for Box<dyn GridStrategy + '_> {
    #[inline]
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        (**self).choose(turn)
    }

    fn new_game(&mut self, index: u64) {
        (**self).new_game(index);
    }

    fn is_uniformly_random(&self) -> bool {
        (**self).is_uniformly_random()
    }

    fn as_standard(&mut self) -> Option<&mut dyn Strategy> {
        (**self).as_standard()
    }

    fn as_many(&mut self) -> Option<&mut dyn ManyAtOnce> {
        (**self).as_many()
    }
}

/// A [`Strategy`] where a [`GridStrategy`] is wanted. Under other rules than its own it fails.
pub struct Standard<'a>(pub Box<dyn Strategy + 'a>);

impl GridStrategy for Standard<'_> {
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        self.0.choose(&mut turn.to_standard()?)
    }

    fn new_game(&mut self, index: u64) {
        self.0.new_game(index);
    }

    fn is_uniformly_random(&self) -> bool {
        self.0.is_uniformly_random()
    }

    fn as_standard(&mut self) -> Option<&mut dyn Strategy> {
        Some(&mut *self.0)
    }

    fn as_many(&mut self) -> Option<&mut dyn ManyAtOnce> {
        self.0.as_many()
    }
}

impl GridStrategy for Random {
    #[inline]
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        or_game_over(turn.legal.choose(turn.rng))
    }

    fn is_uniformly_random(&self) -> bool {
        true
    }
}

impl GridStrategy for Greedy {
    #[inline]
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        or_game_over(greediest(turn.legal, |way| turn.board.slide(way).points))
    }
}

impl GridStrategy for Priority {
    #[inline]
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        self.first_of(turn.legal)
    }
}
