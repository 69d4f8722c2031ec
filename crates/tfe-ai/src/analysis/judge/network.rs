//! The chances that the expert's network gives on 4x4.

use tfe::strategy::Turn;
use tfe::{Board, FourChance, GameRng, SeededGame};

use super::goal::{Goal, cells_needed};
use crate::Rater;
use crate::models::expert::risk::DISCOUNT;
use crate::search::expert::Expert;

/// The effort on each board. It is the same for every client, so that they agree, and low enough
/// that advice adds less to a list of hints than the hints take.
const EFFORT: u64 = 500;

/// No chance is above that of outlasting so many new tiles, which is found exactly. Search spends
/// nothing on a move that is clearly bad, and the network alone can miss how bad.
const TILES_TO_OUTLAST: u32 = 3;

pub(super) fn expert() -> impl Rater + Send {
    Expert::built_in(EFFORT)
}

/// The chance of a `tile` that `board` lacks, after each move. It must have one.
pub(in crate::analysis) fn chances_of_tile(
    board: Board,
    tile: u32,
    four_chance: FourChance,
) -> Option<[Option<f32>; 4]> {
    let game = SeededGame::from_board(board, 0, 0, four_chance);
    let rating = expert().rate(&mut Turn::new(&game, &mut GameRng::new(0, 0), &false.into()));
    Some(chances(board, rating.ok()?.values, Goal::another(tile, board.into()), four_chance))
}

/// The chance of `goal` after each move, from the `values` that the expert's search gave them.
pub(super) fn chances(
    board: Board,
    values: [Option<f32>; 4],
    goal: Goal,
    four_chance: FourChance,
) -> [Option<f32>; 4] {
    let afterstates = board.afterstates();
    std::array::from_fn(|way| {
        let (afterstate, value) = (afterstates[way]?.board, values[way]?);
        if goal.is_made_on(afterstate.into()) {
            return Some(1.0);
        }
        let at_most = outlasting(afterstate, TILES_TO_OUTLAST, goal, four_chance);
        Some(estimate(afterstate, value, goal).min(at_most as f32))
    })
}

/// The chance that perfect play has a move after each of the next `tiles`, or makes `goal` first.
fn outlasting(afterstate: Board, tiles: u32, goal: Goal, four_chance: FourChance) -> f64 {
    if tiles == 0 || afterstate.count_empty() > tiles || goal.is_made_on(afterstate.into()) {
        return 1.0;
    }
    let after_best_move = |board: Board| {
        let moves = board.afterstates().into_iter().flatten();
        moves.map(|after| outlasting(after.board, tiles - 1, goal, four_chance)).fold(0.0, f64::max)
    };
    afterstate.spawns(four_chance).map(|new| new.probability * after_best_move(new.board)).sum()
}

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

/// The chance of `goal` from an afterstate that has not made it, and that search gave this `value`.
///
/// The value sees the next few hundred moves. The stretches beyond them are given the losses that
/// the expert usually has there. The example `calibrate` holds the result against real games.
fn estimate(afterstate: Board, value: f32, goal: Goal) -> f32 {
    let sum = afterstate.tile_sum();
    let unseen_hazard = |end: u32| {
        let moves_away = (end - sum) as f32 / SUM_OF_A_MOVE;
        let seen = UNDERCOUNT * libm::powf(DISCOUNT, moves_away);
        usual_hazard(cells_needed(end)) * (1.0 - seen).max(0.0)
    };
    let ends = (sum.next_multiple_of(STRETCH)..=goal.sum).step_by(STRETCH as usize);
    libm::powf(value, UNDERCOUNT) * libm::expf(-ends.map(unseen_hazard).sum::<f32>())
}
