//! Choosing by value.

use tfe::Direction;
use tfe::strategy::{StrategyError, Turn};

/// The move with the highest value; the first in [`Direction::ALL`] among equals.
pub(crate) fn best_of(values: [Option<f32>; 4]) -> Result<Direction, StrategyError> {
    let rated =
        Direction::ALL.into_iter().zip(values).filter_map(|(way, value)| Some((way, value?)));
    let best = rated.reduce(|best, other| if other.1 > best.1 { other } else { best });
    Ok(best.ok_or("no move is legal")?.0)
}

/// The best move by `rate`, which is spared when only one is legal.
pub(crate) fn choose_by(
    turn: &mut Turn,
    rate: impl FnOnce(&mut Turn) -> [Option<f32>; 4],
) -> Result<Direction, StrategyError> {
    match turn.legal.iter().next() {
        Some(forced) if turn.legal.len() == 1 => Ok(forced),
        _ => best_of(rate(turn)),
    }
}
