//! Hints and play under any rules.

use std::sync::atomic::AtomicBool;

use tfe::grid::{Grid, GridGame, GridStrategy, GridTurn, Rules, Standard};
use tfe::strategy::{ManyAtOnce, StrategyError};
use tfe::{Direction, GameRng};

use super::adviser::Adviser;
use super::any_turn::AnyTurn;
use super::hint::Hint;
use super::values::{Meaning, Rating};
use crate::judge::walls;

/// Gives each move on a grid a value: the sibling of [`Rater`](crate::Rater).
pub(crate) trait GridRater: Send {
    fn meaning(&self) -> Meaning;

    /// At least one move is legal.
    fn rate(&mut self, turn: &mut GridTurn) -> Result<Rating, StrategyError>;

    fn begin_game(&mut self) {}

    /// This same player, if it is quicker with many games at once.
    fn many_at_once(&mut self) -> Option<&mut dyn ManyAtOnce> {
        None
    }
}

impl GridStrategy for Box<dyn GridRater> {
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        turn.forced_or_best(|turn| self.rate(turn))
    }

    fn new_game(&mut self, _index: u64) {
        self.begin_game();
    }

    fn as_many(&mut self) -> Option<&mut dyn ManyAtOnce> {
        self.many_at_once()
    }
}

/// Gives hints under any rules, by a [`GridSpec`](crate::GridSpec::adviser)'s strategy: the sibling
/// of [`Adviser`].
pub struct GridAdviser(Source);

enum Source {
    Standard(Adviser),
    Rates(Box<dyn GridRater>),
    Chooses(Box<dyn GridStrategy + Send>),
}

impl GridAdviser {
    pub(crate) fn new(rater: impl GridRater + 'static) -> Self {
        Self(Source::Rates(Box::new(rater)))
    }

    pub(crate) fn without_values(strategy: impl GridStrategy + Send + 'static) -> Self {
        Self(Source::Chooses(Box::new(strategy)))
    }

    pub(crate) fn into_player(self) -> Box<dyn GridStrategy> {
        match self.0 {
            Source::Standard(adviser) => Box::new(Standard(adviser.into_player())),
            Source::Rates(player) => Box::new(player),
            Source::Chooses(player) => player,
        }
    }

    /// As [`Adviser::meaning`].
    pub fn meaning(&self) -> Option<&'static str> {
        Some(self.usual_meaning()?.text)
    }

    pub(crate) fn usual_meaning(&self) -> Option<Meaning> {
        match &self.0 {
            Source::Standard(adviser) => adviser.0.meaning(),
            Source::Rates(player) => Some(player.meaning()),
            Source::Chooses(_) => None,
        }
    }

    /// As [`Adviser::new_game`].
    pub fn new_game(&mut self, index: u64) {
        match &mut self.0 {
            Source::Standard(adviser) => adviser.new_game(index),
            Source::Rates(player) => player.new_game(index),
            Source::Chooses(player) => player.new_game(index),
        }
    }

    /// The hint for `board` alone, which does not depend on any before it. On 4x4 the board may have
    /// [walls](tfe::notation::read_walls), which the hint then writes as `f`.
    pub fn hint_on(
        &mut self,
        board: Grid,
        rules: Rules,
        cancelled: &AtomicBool,
    ) -> Result<Hint<Grid>, StrategyError> {
        let seen = if rules.as_standard().is_some() { walls::stand_ins(board)? } else { board };
        rules.check(seen)?;
        let game = GridGame::from_board(seen, 0, 0, rules.spawns);
        self.new_game(0);
        let hint = self.hint(&mut GridTurn::new(&game, &mut GameRng::new(0, 0), cancelled))?;
        Ok(if seen == board { hint } else { hint.among_walls(board) })
    }

    /// As [`Adviser::hint`].
    pub fn hint(&mut self, turn: &mut GridTurn) -> Result<Hint<Grid>, StrategyError> {
        match &mut self.0 {
            Source::Standard(adviser) => Ok(adviser.hint(&mut turn.to_standard()?)?.to_grid()),
            Source::Rates(rater) => {
                let rating = turn.rate_as_in_play(|turn| rater.rate(turn))?;
                turn.hint(rating, |turn| rater.choose(turn))
            }
            Source::Chooses(player) => turn.hint(None, |turn| player.choose(turn)),
        }
    }
}

/// It gives hints under standard rules only.
impl From<Adviser> for GridAdviser {
    fn from(adviser: Adviser) -> Self {
        Self(Source::Standard(adviser))
    }
}
