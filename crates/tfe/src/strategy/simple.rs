//! The three simplest players.

use super::{Strategy, StrategyError, Turn};
use crate::game::policy::{Policy, greediest, look_up_choice};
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

impl Strategy for Greedy {
    #[inline]
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        or_game_over(greediest(turn.legal, |way| turn.board.slide(way).points))
    }

    fn policy(&self) -> Option<Policy> {
        Some(Policy::Greedy)
    }
}

/// The first legal move of a list.
#[derive(Clone, Copy, Debug)]
pub struct Priority {
    /// As in `Policy::ByLegalMoves`.
    choices: [u8; 16],
}

impl Priority {
    /// Directions that `order` leaves out come last, in the order of [`Direction::ALL`].
    pub fn new(order: &[Direction]) -> Self {
        let first_of = |bits: usize| {
            let legal = Moves::from_bits(bits as u8);
            let first =
                order.iter().copied().chain(Direction::ALL).find(|&way| legal.contains(way));
            first.map_or(0, |direction| direction as u8)
        };
        Self { choices: std::array::from_fn(first_of) }
    }

    #[inline]
    pub(crate) fn first_of(&self, legal: Moves) -> Result<Direction, StrategyError> {
        or_game_over(look_up_choice(&self.choices, legal))
    }
}

impl Strategy for Priority {
    #[inline]
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        self.first_of(turn.legal)
    }

    fn policy(&self) -> Option<Policy> {
        Some(Policy::ByLegalMoves(self.choices))
    }
}
