//! A strategy's view of one board.

use serde::{Serialize, Serializer};
use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Board, Direction};

use crate::rating::values::best_of;

/// The best move on a board, and what each move would do. It serialises to what `tfe hint --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The board asked about.
    #[serde(serialize_with = "as_hex")]
    pub board: Board,
    /// The strategy's choice, or `None` if the game is over.
    #[serde(serialize_with = "as_name")]
    pub best: Option<Direction>,
    /// In the order of [`Direction::ALL`]; `None` where illegal.
    #[serde(serialize_with = "by_name")]
    pub moves: [Option<RatedMove>; 4],
}

/// One legal move in a [`Hint`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RatedMove {
    /// The board after it, before the new tile.
    #[serde(serialize_with = "as_hex")]
    pub board: Board,
    /// What it scores.
    pub points: u32,
    /// Higher is better; see [`Adviser::meaning`]. `None` if the strategy has no values.
    pub value: Option<f32>,
}

fn as_hex<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&board.to_hex())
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

pub(crate) type Rate = Box<dyn FnMut(&mut Turn) -> [Option<f32>; 4]>;

pub(crate) enum Judgement {
    /// The strategy has a value for each move, which means this.
    Values(Rate, &'static str),
    /// It can only choose.
    Choice(Box<dyn Strategy>),
}

/// Gives hints by one strategy; see [`Spec::adviser`](crate::Spec::adviser).
pub struct Adviser(pub(crate) Judgement);

impl Adviser {
    /// What the values mean, in a sentence; `None` if the strategy has none.
    pub fn meaning(&self) -> Option<&'static str> {
        match self.0 {
            Judgement::Values(_, meaning) => Some(meaning),
            Judgement::Choice(_) => None,
        }
    }

    /// See [`Strategy::new_game`].
    pub fn new_game(&mut self, index: u64) {
        if let Judgement::Choice(player) = &mut self.0 {
            player.new_game(index);
        }
    }

    /// The hint for the board of `turn`, which may be dead.
    pub fn hint(&mut self, turn: &mut Turn) -> Result<Hint, StrategyError> {
        let board = turn.board;
        let (best, values) = match &mut self.0 {
            _ if turn.legal.is_empty() => (None, [None; 4]),
            Judgement::Values(rate, _) => {
                let values = rate(turn);
                (Some(best_of(values)?), values)
            }
            Judgement::Choice(player) => (Some(player.choose(turn)?), [None; 4]),
        };
        if let Some(illegal) = best.filter(|&best| !board.legal_moves().contains(best)) {
            return Err(format!(
                "the strategy chose {illegal}, which is illegal on board {}",
                board.to_hex()
            )
            .into());
        }
        let afterstates = board.afterstates();
        let rated = |way: usize| {
            afterstates[way].map(|after| RatedMove {
                board: after.board,
                points: after.points,
                value: values[way],
            })
        };
        Ok(Hint { board, best, moves: std::array::from_fn(rated) })
    }
}
