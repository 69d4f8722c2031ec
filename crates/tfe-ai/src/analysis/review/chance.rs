//! From the expert's value to the chance of the next big tile.
//!
//! The value sees the next few hundred moves. The stretches beyond them are given the losses that
//! the expert usually has there. The example `calibrate` holds the result against real games.

use super::goal::{Goal, cells_needed};
use crate::models::expert::risk::DISCOUNT;

/// The value counts a loss for less the later it comes; this much makes up for that.
const UNDERCOUNT: f32 = 1.4;

/// Games are lost as the tiles' sum nears a multiple of this.
const STRETCH: u32 = 256;

/// What a move adds to that sum, in the mean.
const SUM_OF_A_MOVE: f32 = 2.2;

/// A hazard is minus the logarithm of the chance to get through. By the cells that a stretch needs.
fn usual_hazard(cells: u32) -> f32 {
    match cells {
        ..=11 => 0.0,
        12 => 0.0003,
        13 => 0.002,
        14 => 0.02,
        15 => 0.15,
        _ => 1.2,
    }
}

/// The chance of `goal` after a move of this `value`, on a board whose tiles add up to `sum`.
pub(super) fn estimate(value: f32, sum: u32, goal: Goal) -> f32 {
    let unseen_hazard = |end: u32| {
        let moves_away = (end - sum) as f32 / SUM_OF_A_MOVE;
        let seen = UNDERCOUNT * libm::powf(DISCOUNT, moves_away);
        usual_hazard(cells_needed(end)) * (1.0 - seen).max(0.0)
    };
    let ends = (sum.next_multiple_of(STRETCH)..=goal.sum).step_by(STRETCH as usize);
    libm::powf(value, UNDERCOUNT) * libm::expf(-ends.map(unseen_hazard).sum::<f32>())
}
