//! Hints from a rater, or from a strategy that can only choose.

use tfe::strategy::{Greedy, Strategy, StrategyError, Turn};

use super::hint::Hint;
use super::rater::{ByRating, Rater, forced_or_best};
use super::values::Rating;

/// Gives hints by one strategy: a [`Spec`](crate::Spec::adviser)'s, or any [`Rater`].
pub struct Adviser(Judge);

enum Judge {
    Rates(Box<dyn RatingPlayer>),
    Chooses(Box<dyn Strategy + Send>),
}

/// Both faces of one box, so that playing costs one dynamic call a move and not two.
trait RatingPlayer: Strategy + Send {
    fn rater(&self) -> &dyn Rater;
    fn rater_mut(&mut self) -> &mut dyn Rater;
}

impl<R: Rater + Send> RatingPlayer for ByRating<R> {
    fn rater(&self) -> &dyn Rater {
        &self.0
    }

    fn rater_mut(&mut self) -> &mut dyn Rater {
        &mut self.0
    }
}

/// It plays as itself, so that a run knows it for one of the kernel's players.
impl RatingPlayer for Greedy {
    fn rater(&self) -> &dyn Rater {
        self
    }

    fn rater_mut(&mut self) -> &mut dyn Rater {
        self
    }
}

impl Adviser {
    /// Hints with the values of `rater`.
    pub fn new(rater: impl Rater + Send + 'static) -> Self {
        Self(Judge::Rates(Box::new(ByRating(rater))))
    }

    pub(crate) fn greedy() -> Self {
        Self(Judge::Rates(Box::new(Greedy)))
    }

    pub(crate) fn without_values(strategy: impl Strategy + Send + 'static) -> Self {
        Self(Judge::Chooses(Box::new(strategy)))
    }

    pub(crate) fn into_player(self) -> Box<dyn Strategy> {
        match self.0 {
            Judge::Rates(player) => player,
            Judge::Chooses(player) => player,
        }
    }

    /// What the values usually mean, in a sentence; `None` if the strategy has none.
    /// [`Hint::meaning`] has the last word.
    pub fn meaning(&self) -> Option<&'static str> {
        match &self.0 {
            Judge::Rates(player) => Some(player.rater().meaning().text),
            Judge::Chooses(_) => None,
        }
    }

    /// See [`Strategy::new_game`].
    pub fn new_game(&mut self, index: u64) {
        match &mut self.0 {
            Judge::Rates(player) => player.new_game(index),
            Judge::Chooses(player) => player.new_game(index),
        }
    }

    /// The hint for the board of `turn`, which may be dead. Its best move, and what it draws from
    /// `turn.rng`, are those of the strategy in a run.
    pub fn hint(&mut self, turn: &mut Turn) -> Result<Hint, StrategyError> {
        let board = turn.board;
        let (best, rating) = match &mut self.0 {
            _ if turn.legal.is_empty() => (None, None),
            Judge::Rates(player) => {
                let rating = rate_as_in_play(player.rater_mut(), turn)?;
                let best = match rating.best() {
                    Some(_) => forced_or_best(turn, |_| Ok(rating))?,
                    // It has no value for any move, and may have another way to choose.
                    None => player.choose(turn)?,
                };
                (Some(best), Some(rating))
            }
            Judge::Chooses(player) => (Some(player.choose(turn)?), None),
        };
        Ok(Hint::new(board, board.afterstates(), best, rating)?)
    }
}

/// A player does not rate a forced move, so rating one must leave the player's stream as it was.
fn rate_as_in_play(rater: &mut dyn Rater, turn: &mut Turn) -> Result<Rating, StrategyError> {
    let stream_before = turn.rng.clone();
    let rating = rater.rate(turn);
    if turn.legal.len() == 1 {
        *turn.rng = stream_before;
    }
    rating
}
