//! The three simplest players.

use super::{Strategy, StrategyError, Turn};
use crate::{Direction, Moves};

#[inline]
pub(crate) fn or_game_over(choice: Option<Direction>) -> Result<Direction, StrategyError> {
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

impl Greedy {
    #[inline]
    pub(crate) fn best_of(
        legal: Moves,
        points: impl Fn(Direction) -> u32,
    ) -> Result<Direction, StrategyError> {
        // Opposite moves score the same, so two slides rank all four.
        let [across, along] = [Direction::Left, Direction::Up].map(points);
        or_game_over(if along > across { Some(Direction::Up) } else { legal.iter().next() })
    }
}

impl Strategy for Greedy {
    #[inline]
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        Self::best_of(turn.legal, |way| turn.board.slide(way).points)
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

    #[inline]
    pub(crate) fn first_of(&self, legal: Moves) -> Result<Direction, StrategyError> {
        or_game_over(self.choices[usize::from(legal.bits())])
    }
}

impl Strategy for Priority {
    #[inline]
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        self.first_of(turn.legal)
    }
}
