//! A hint's figures as people see them.

use tfe::Direction;
use tfe::grid::Grid;
use tfe_ai::judge::{Advice, Basis};
use tfe_ai::{Hint, Unit};

use crate::numbers::decimal;

/// The decimals of values from 0 to 1: as few as show that they differ, within these limits.
const LEAST_DECIMALS: usize = 3;
const MOST_DECIMALS: usize = 6;

/// The hint's advice, if that has chances. People then see those in place of the values.
pub fn advice(hint: &Hint<Grid>) -> Option<Advice> {
    hint.advice.filter(|advice| advice.basis().is_chance())
}

/// The move to recommend.
pub fn best(hint: &Hint<Grid>) -> Option<Direction> {
    advice(hint).filter(|_| hint.odds.is_none()).map_or(hint.best, |advice| advice.best())
}

/// A move's chance by the advice, or else its value.
pub fn figure(hint: &Hint<Grid>, direction: Direction) -> Option<String> {
    match advice(hint) {
        Some(advice) => Some(chance(advice.chances()[direction as usize]?.into(), advice.basis())),
        None => Some(in_digits(hint.moves[direction as usize]?.value?, hint)),
    }
}

/// What the figures are, as words that can follow "the value is".
pub fn meaning(hint: &Hint<Grid>) -> Option<String> {
    match advice(hint).and_then(|advice| advice.assessment) {
        Some(assessment) => Some(assessment.text()),
        None => Some(hint.meaning?.text.to_owned()),
    }
}

/// With as many digits as its basis deserves.
pub fn chance(chance: f64, basis: Basis) -> String {
    let decimals = if basis == Basis::Exact { 4 } else { 1 };
    format!("{:.decimals$}%", 100.0 * chance)
}

/// A number on the scale of the values in `hint`.
pub fn in_digits(number: f32, hint: &Hint<Grid>) -> String {
    let values = Vec::from_iter(hint.moves.iter().flatten().filter_map(|rated| rated.value));
    let is_fraction = match hint.meaning.map(|meaning| meaning.unit) {
        Some(Unit::Probability) => true,
        Some(Unit::Other) => values.iter().all(|value| value.abs() <= 1.0),
        _ => false,
    };
    if is_fraction { format!("{number:.*}", decimals(&values)) } else { decimal(number.into()) }
}

/// Enough to tell `values` from each other, and from 0 and 1.
fn decimals(values: &[f32]) -> usize {
    let tells_apart = |&decimals: &usize| {
        let looks_equal =
            |a: f32, b: f32| a != b && format!("{a:.decimals$}") == format!("{b:.decimals$}");
        let others = values.iter().chain(&[0.0, 1.0]);
        !values.iter().any(|&value| others.clone().any(|&other| looks_equal(value, other)))
    };
    (LEAST_DECIMALS..MOST_DECIMALS).find(tells_apart).unwrap_or(MOST_DECIMALS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_get_the_digits_in_which_they_differ_and_no_more() {
        let cases = [[0.402, 0.372], [0.5, 0.5], [0.9997, 0.2], [0.88612, 0.88608], [1e-9, 1.0]];
        assert_eq!(cases.map(|values| decimals(&values)), [3, 3, 4, 5, 6]);
    }
}
