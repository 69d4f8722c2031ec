//! Choosing by value.

use tfe::Direction;
use tfe::strategy::StrategyError;

/// The move with the highest value; the first in [`Direction::ALL`] among equals.
pub(crate) fn best_of(values: [Option<f32>; 4]) -> Result<Direction, StrategyError> {
    let rated =
        Direction::ALL.into_iter().zip(values).filter_map(|(way, value)| Some((way, value?)));
    let best = rated.reduce(|best, other| if other.1 > best.1 { other } else { best });
    Ok(best.ok_or("no move is legal")?.0)
}
