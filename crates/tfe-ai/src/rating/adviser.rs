//! Hints from a rater, or from a strategy that can only choose.

use tfe::strategy::{Strategy, StrategyError, Turn};

use super::any_turn::AnyTurn;
use super::hint::Hint;
use super::rater::{ByRating, Rater};
use super::values::Meaning;

/// Gives hints by one strategy: a [`Spec`](crate::Spec::adviser)'s, or any [`Rater`].
pub struct Adviser(pub(super) Box<dyn Player>);

/// Both faces of one box, so that playing costs one dynamic call a move and not two.
pub(crate) trait Player: Strategy + Send {
    fn meaning(&self) -> Option<Meaning> {
        None
    }

    fn rater(&mut self) -> Option<&mut dyn Rater> {
        None
    }
}

impl<R: Rater + Send> Player for ByRating<R> {
    fn meaning(&self) -> Option<Meaning> {
        Some(self.0.meaning())
    }

    fn rater(&mut self) -> Option<&mut dyn Rater> {
        Some(&mut self.0)
    }
}

impl Adviser {
    /// Hints with the values of `rater`.
    pub fn new(rater: impl Rater + Send + 'static) -> Self {
        Self::of(ByRating(rater))
    }

    pub(crate) fn of(player: impl Player + 'static) -> Self {
        Self(Box::new(player))
    }

    pub(crate) fn into_player(self) -> Box<dyn Strategy> {
        self.0
    }

    /// What the values usually mean, in a sentence; `None` if the strategy has none.
    /// [`Hint::meaning`] has the last word.
    pub fn meaning(&self) -> Option<&'static str> {
        Some(self.0.meaning()?.text)
    }

    /// See [`Strategy::new_game`].
    pub fn new_game(&mut self, index: u64) {
        self.0.new_game(index);
    }

    /// The hint for the board of `turn`, which may be dead. Its best move, and what it draws from
    /// `turn.rng`, are those of the strategy in a run.
    pub fn hint(&mut self, turn: &mut Turn) -> Result<Hint, StrategyError> {
        let rating = match self.0.rater() {
            Some(rater) => turn.rate_as_in_play(|turn| rater.rate(turn))?,
            None => None,
        };
        turn.hint(rating, |turn| self.0.choose(turn))
    }
}
