//! A move's loss in a word.

use serde::Serialize;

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
