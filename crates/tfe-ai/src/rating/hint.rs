//! A strategy's view of one board.

use serde::{Serialize, Serializer};
use tfe::{Board, Direction};

use super::values::Meaning;
use crate::odds::{MoveOdds, Odds};

/// The best move on a board, and what each move would do. It serialises to what `tfe hint --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The board asked about.
    pub board: Board,
    /// The strategy's choice, or `None` if the game is over.
    #[serde(serialize_with = "as_name")]
    pub best: Option<Direction>,
    /// In the order of [`Direction::ALL`]; `None` where illegal.
    #[serde(serialize_with = "by_name")]
    pub moves: [Option<RatedMove>; 4],
    /// What this hint's values mean; `None` if it has none.
    #[serde(skip)]
    pub meaning: Option<Meaning>,
    /// The odds of a target, if they were [added](Self::with_odds).
    #[serde(flatten)]
    pub odds: Option<Odds>,
}

impl Hint {
    /// The hint with the odds of its board, whose best move it then takes.
    #[must_use]
    pub fn with_odds(self, odds: Odds) -> Self {
        let rated = |way: usize| Some(RatedMove { odds: odds.moves[way], ..self.moves[way]? });
        Self { best: odds.best(), moves: std::array::from_fn(rated), odds: Some(odds), ..self }
    }
}

/// One legal move in a [`Hint`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RatedMove {
    /// The board after it, before the new tile.
    pub board: Board,
    /// What it scores.
    pub points: u32,
    /// Higher is better; see [`Hint::meaning`]. `None` if the strategy has no value for this move.
    pub value: Option<f32>,
    /// Its part of [`Hint::odds`].
    #[serde(flatten)]
    pub odds: Option<MoveOdds>,
}

fn as_name<S: Serializer>(direction: &Option<Direction>, serializer: S) -> Result<S::Ok, S::Error> {
    direction.map(Direction::name).serialize(serializer)
}

fn by_name<S: Serializer>(
    moves: &[Option<RatedMove>; 4],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Direction::ALL.map(Direction::name).into_iter().zip(moves))
}
