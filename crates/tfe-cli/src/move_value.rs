//! A move's value as people see it.

use tfe::grid::Grid;
use tfe_ai::{Hint, Unit};

use crate::numbers::decimal;

/// One of the values in `hint`. A chance keeps all its digits, as good moves may differ in the last only.
pub fn in_digits(value: f32, hint: &Hint<Grid>) -> String {
    let is_chance = hint.meaning.is_some_and(|meaning| meaning.unit == Unit::Probability);
    if is_chance { value.to_string() } else { decimal(value.into()) }
}
