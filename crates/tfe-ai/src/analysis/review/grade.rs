//! A move's loss in a word.

use serde::Serialize;

use super::Assessment;

/// How bad a move is, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// It loses nothing.
    Best,
    /// It loses less than 1% of outlook, and does not multiply the risk.
    Good,
    /// Less than 3%, or 4 times the risk.
    Inaccuracy,
    /// Less than 10%, or 15 times the risk.
    Mistake,
    /// More, or 60 times the risk.
    Blunder,
}

/// Counts as part of any risk, so that one too small to matter cannot be multiplied.
const RISK_OF_NO_MATTER: f32 = 0.0002;

impl Grade {
    /// The grade of a move with this `loss` by an `assessment`. With chances it also counts how many
    /// times the risk of failing grew, as the mistakes on a roomy board cost little each.
    pub fn by(assessment: &Assessment, loss: f32) -> Self {
        let least_risk = 1.0 - assessment.outlook() + RISK_OF_NO_MATTER;
        let by_risk = match (least_risk + loss) / least_risk {
            _ if !assessment.basis.is_chance() => Self::Best,
            ..4.0 => Self::Best,
            ..15.0 => Self::Inaccuracy,
            ..60.0 => Self::Mistake,
            _ => Self::Blunder,
        };
        Self::of(loss).max(by_risk)
    }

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
