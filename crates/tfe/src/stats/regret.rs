//! What a judge makes of a run's moves.

use serde::Serialize;

use super::intervals::{MISS_RATE, student_interval};

/// The mean of a sample of real numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mean {
    /// NaN for no numbers.
    pub mean: f64,
    /// Student's 95% interval, from two numbers up.
    pub ci95: Option<[f64; 2]>,
}

impl Mean {
    /// Of these `numbers`.
    pub fn of(numbers: &[f64]) -> Self {
        let count = numbers.len() as f64;
        let mean = numbers.iter().sum::<f64>() / count;
        let variance =
            numbers.iter().map(|number| (number - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self { mean, ci95: student_interval(mean, variance.sqrt(), count, MISS_RATE) }
    }
}

/// How much a strategy's moves lose in a game, against the best moves of a judge.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Regret {
    /// Who judged.
    pub judge: String,
    /// What is lost: `points`, `moves`, `chance`, or `value` on a scale of the judge's own.
    pub unit: String,
    /// How many games were judged.
    pub games: u64,
    /// Of a game's total loss.
    #[serde(flatten)]
    pub total: Mean,
}

impl Regret {
    /// From each game's total loss.
    pub fn new(judge: String, unit: &str, totals: &[f64]) -> Self {
        Self { judge, unit: unit.to_owned(), games: totals.len() as u64, total: Mean::of(totals) }
    }
}
