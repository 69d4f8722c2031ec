//! What a player is, and the three simplest ones (feature `run`).

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Board, Direction, FourChance, GameRng, Moves, SeededGame};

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
}

#[inline]
fn or_game_over(choice: Option<Direction>) -> Result<Direction, StrategyError> {
    choice.ok_or_else(|| "no move is legal".into())
}

/// Any legal move, each as likely as the others.
#[derive(Clone, Copy, Debug)]
pub struct Random;

impl Strategy for Random {
    #[inline]
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        or_game_over(turn.legal.choose(turn.rng))
    }

    fn is_uniformly_random(&self) -> bool {
        true
    }
}

/// The move that scores most right now; the first in [`Direction::ALL`] among equals.
#[derive(Clone, Copy, Debug)]
pub struct Greedy;

impl Strategy for Greedy {
    #[inline]
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        // Opposite moves score the same, so two slides rank all four.
        let [across, along] =
            [Direction::Left, Direction::Up].map(|way| turn.board.slide(way).points);
        or_game_over(if along > across { Some(Direction::Up) } else { turn.legal.iter().next() })
    }
}

/// The first legal move of a list.
#[derive(Clone, Copy, Debug)]
pub struct Priority {
    /// The choice for each set of legal moves.
    choices: [Option<Direction>; 16],
}

impl Priority {
    /// Directions that `order` leaves out come last, in the order of [`Direction::ALL`].
    pub fn new(order: &[Direction]) -> Self {
        let first_of = |bits: usize| {
            let legal = Moves::from_bits(bits as u8);
            order.iter().copied().chain(Direction::ALL).find(|&way| legal.contains(way))
        };
        Self { choices: std::array::from_fn(first_of) }
    }
}

impl Strategy for Priority {
    #[inline]
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        or_game_over(self.choices[usize::from(turn.legal.bits())])
    }
}
