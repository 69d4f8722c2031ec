//! The chances that the expert's network gives on 4x4.

use tfe::{Board, FourChance};

use super::goal::Goal;
use crate::models::expert::{Weights, built_in};
use crate::search::expert::{JUDGING_EFFORT, Search, Task};
use crate::search::{downgrade, only_legal};

/// No chance is above that of outlasting so many new tiles, which is found exactly. Search spends
/// nothing on a move that is clearly bad, and the network alone can miss how bad.
const TILES_TO_OUTLAST: u32 = 3;

/// The estimates of two moves have errors of their own, which would pass for a loss where search
/// finds none. So a move keeps at least its share of the best one's safety, to this power.
const STEEPEST_LOSS: i32 = 4;

/// The chance of a `tile` that `board` lacks, after each move. `None` if memory is short.
pub(in crate::analysis) fn chances_of_tile(
    board: Board,
    tile: u32,
    four_chance: FourChance,
) -> Option<[Option<f32>; 4]> {
    let weights = built_in().ok()?;
    let task = Task {
        model: &weights.network,
        effort: JUDGING_EFFORT as f32,
        four_chance: four_chance.probability() as f32,
        cancelled: &false.into(),
    };
    let risks = Search::default().risks(downgrade(board), &task).ok()?;
    let safeties = only_legal(risks.map(|risk| Some(1.0 - risk?)), board);
    chances(weights, board, safeties, Goal::another(tile, board.into()), four_chance)
}

/// The chance of `goal` after each move, from the `safeties` that the expert's search gave them.
/// `None` if the `weights` have not learned chances.
pub(super) fn chances(
    weights: &Weights,
    board: Board,
    safeties: [Option<f32>; 4],
    goal: Goal,
    four_chance: FourChance,
) -> Option<[Option<f32>; 4]> {
    let (learned, afterstates) = (weights.chances.as_ref()?, board.afterstates());
    let moves: [_; 4] = std::array::from_fn(|way| Some((afterstates[way]?.board, safeties[way]?)));
    let is_made = |afterstate: Board| goal.is_made_on(afterstate.into());
    let estimate = |afterstate, safety: f32| match is_made(afterstate) {
        true => 1.0,
        false => learned.of_goal(&weights.network, afterstate, 1.0 - safety, goal.sum),
    };
    let (best, best_safety) = moves.into_iter().flatten().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let best_chance = estimate(best, best_safety);
    let chance = |(afterstate, safety): (Board, f32)| {
        if is_made(afterstate) {
            return 1.0;
        }
        let share = safety / best_safety.max(f32::MIN_POSITIVE);
        let at_least = (0..STEEPEST_LOSS).fold(best_chance, |chance, _| chance * share);
        let at_most = outlasting(afterstate, TILES_TO_OUTLAST, goal, four_chance) as f32;
        estimate(afterstate, safety).max(at_least).min(best_chance).min(at_most)
    };
    Some(moves.map(|legal| legal.map(chance)))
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
