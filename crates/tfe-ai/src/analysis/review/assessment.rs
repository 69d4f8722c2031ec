//! The four moves of one board, on a scale from 0 to 1.

use serde::Serialize;
use tfe::Direction;
use tfe::grid::Grid;

use super::chance;
use super::goal::Goal;
use crate::{Hint, Unit};

/// What an outlook is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// The chance of the goal under perfect play, from a table.
    Exact,
    /// The chance of the goal under strong play, as the expert estimates it.
    Estimated,
    /// How safe and orderly the search finds the board, where nothing gives a chance.
    Rough,
    /// The move's value as a share of the best move's, for any other strategy.
    Share,
}

impl Basis {
    /// As in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Estimated => "estimated",
            Self::Rough => "rough",
            Self::Share => "share",
        }
    }

    /// For people, as words that can follow "the outlook is".
    pub const fn text(self) -> &'static str {
        match self {
            Self::Exact => "the exact chance of the goal under perfect play",
            Self::Estimated => "the estimated chance of the goal under strong play",
            Self::Rough => "how safe and orderly the board is a few moves on, which is no chance",
            Self::Share => "a move's value as a share of the best move's",
        }
    }
}

/// How bad a move is, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// It loses nothing.
    Best,
    /// It loses less than 1% of outlook.
    Good,
    /// Less than 3%.
    Inaccuracy,
    /// Less than 10%.
    Mistake,
    /// More.
    Blunder,
}

impl Grade {
    /// The grade of a move with this `loss`.
    pub fn of(loss: f32) -> Self {
        match loss {
            ..=0.0 => Self::Best,
            ..0.01 => Self::Good,
            ..0.03 => Self::Inaccuracy,
            ..0.1 => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    /// As in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

/// The outlook after each move of a board that has one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// What the outlooks are.
    pub basis: Basis,
    /// The tile that they are chances of, if that is known.
    pub goal: Option<u32>,
    /// In the order of [`Direction::ALL`]; `None` for a move that is illegal, or outside a table.
    pub outlooks: [Option<f32>; 4],
    /// The move with the highest outlook.
    pub best: Direction,
}

impl Assessment {
    /// What `hint` comes to, unless it has no values.
    pub fn of(hint: &Hint<Grid>) -> Option<Self> {
        let (meaning, best) = (hint.meaning?, hint.best?);
        let values = hint.moves.map(|rated| Some(rated?.value?.max(0.0)));
        let highest = values[best as usize]?;
        let assessed = |basis, goal, outlook: &dyn Fn(f32) -> f32| {
            Some(Self { basis, goal, outlooks: values.map(|value| value.map(outlook)), best })
        };
        match (meaning.source, meaning.unit) {
            ("table", Unit::Probability) => assessed(Basis::Exact, None, &|value| value),
            ("expert", _) => {
                let (goal, sum) = (Goal::of(hint.board), hint.board.tile_sum());
                let chance = |value| chance::estimate(value, sum, goal);
                assessed(Basis::Estimated, Some(goal.tile()), &chance)
            }
            _ if meaning == crate::search::GRID_MEANING => {
                assessed(Basis::Rough, None, &|value| value)
            }
            _ if highest == 0.0 => assessed(Basis::Share, None, &|_| 1.0),
            _ => assessed(Basis::Share, None, &|value| value / highest),
        }
    }

    /// The outlook after the best move.
    pub fn outlook(&self) -> f32 {
        self.outlooks[self.best as usize].unwrap_or_default()
    }

    /// How much lower the outlook is after `played`.
    pub fn loss(&self, played: Direction) -> Option<f32> {
        Some((self.outlook() - self.outlooks[played as usize]?).max(0.0))
    }
}
