//! Data to learn from: a strategy's values for many boards, and its whole games.

mod move_values;
mod rated;
mod trajectories;

pub use trajectories::{Step, Trajectories, Trajectory};

use crate::Hint;

const CANCELLED: &str = "cancelled";

/// As arrays want them: NaN where a move is illegal or has no value.
fn values_of<B: Copy>(hint: &Hint<B>) -> [f32; 4] {
    hint.moves.map(|rated| rated.and_then(|rated| rated.value).unwrap_or(f32::NAN))
}
