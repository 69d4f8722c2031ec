//! Hints and play under any rules.

use tfe::Direction;
use tfe::grid::{Grid, GridStrategy, GridTurn, Standard};
use tfe::strategy::StrategyError;

use super::adviser::Adviser;
use super::hint::Hint;
use super::values::{Meaning, Rating};

/// Gives each move on a grid a value: the sibling of [`Rater`](crate::Rater).
pub(crate) trait GridRater: Send {
    fn meaning(&self) -> Meaning;

    /// At least one move is legal.
    fn rate(&mut self, turn: &mut GridTurn) -> Result<Rating, StrategyError>;

    fn begin_game(&mut self) {}
}

/// Gives hints under any rules, by a [`GridSpec`](crate::GridSpec::adviser)'s strategy: the sibling
/// of [`Adviser`].
pub struct GridAdviser(Judge);

enum Judge {
    Standard(Adviser),
    Rates(ByRating),
    Chooses(Box<dyn GridStrategy + Send>),
}

struct ByRating(Box<dyn GridRater>);

impl GridStrategy for ByRating {
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        match turn.legal.len() {
            0 | 1 => Ok(turn.legal.iter().next().ok_or("no move is legal")?),
            _ => best_of(self.0.rate(turn)?, turn.board),
        }
    }

    fn new_game(&mut self, _index: u64) {
        self.0.begin_game();
    }
}

fn best_of(rating: Rating, board: Grid) -> Result<Direction, StrategyError> {
    Ok(rating.best().ok_or_else(|| format!("no move has a value on board {}", board.to_hex()))?)
}

impl GridAdviser {
    pub(crate) fn new(rater: impl GridRater + 'static) -> Self {
        Self(Judge::Rates(ByRating(Box::new(rater))))
    }

    pub(crate) fn without_values(strategy: impl GridStrategy + Send + 'static) -> Self {
        Self(Judge::Chooses(Box::new(strategy)))
    }

    pub(crate) fn into_player(self) -> Box<dyn GridStrategy> {
        match self.0 {
            Judge::Standard(adviser) => Box::new(Standard(adviser.into_player())),
            Judge::Rates(player) => Box::new(player),
            Judge::Chooses(player) => player,
        }
    }

    /// As [`Adviser::meaning`].
    pub fn meaning(&self) -> Option<&'static str> {
        match &self.0 {
            Judge::Standard(adviser) => adviser.meaning(),
            Judge::Rates(player) => Some(player.0.meaning().text),
            Judge::Chooses(_) => None,
        }
    }

    /// As [`Adviser::new_game`].
    pub fn new_game(&mut self, index: u64) {
        match &mut self.0 {
            Judge::Standard(adviser) => adviser.new_game(index),
            Judge::Rates(player) => player.new_game(index),
            Judge::Chooses(player) => player.new_game(index),
        }
    }

    /// As [`Adviser::hint`].
    pub fn hint(&mut self, turn: &mut GridTurn) -> Result<Hint<Grid>, StrategyError> {
        let (best, rating) = match &mut self.0 {
            Judge::Standard(adviser) => {
                return Ok(adviser.hint(&mut turn.to_standard()?)?.to_grid());
            }
            _ if turn.legal.is_empty() => (None, None),
            Judge::Rates(player) => {
                let stream_before = turn.rng.clone();
                let rating = player.0.rate(turn)?;
                // A player does not rate a forced move, and so draws nothing for it.
                if turn.legal.len() == 1 {
                    *turn.rng = stream_before;
                    (turn.legal.iter().next(), Some(rating))
                } else {
                    (Some(best_of(rating, turn.board)?), Some(rating))
                }
            }
            Judge::Chooses(player) => (Some(player.choose(turn)?), None),
        };
        Ok(Hint::new(turn.board, turn.board.afterstates(), best, rating)?)
    }
}

/// It gives hints under standard rules only.
impl From<Adviser> for GridAdviser {
    fn from(adviser: Adviser) -> Self {
        Self(Judge::Standard(adviser))
    }
}
