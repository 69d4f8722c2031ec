//! A closer look at a few moves: the expert plays on from each for a while, many times.
//!
//! The network errs most on the boards that only a mistake leads to. Some moves later the expert has
//! either lost, or is on a board of a kind that the network knows well.

use tfe::{Board, Direction, GameRng};

use super::network::{Attempt, Forecast};
use crate::search::OutOfMemory;
use crate::search::expert::Care;

/// How much the tiles' sum grows in each game, which is about 27 moves.
const SUM_TO_PLAY: u32 = 60;

/// The first estimate counts as so many games.
const GAMES_IN_A_GLANCE: f32 = 1.0;

/// The chance after `first`, from so many `games` and the estimate at a `glance`.
pub(super) fn chance(
    forecast: &Forecast,
    board: Board,
    first: Direction,
    glance: f32,
    games: u32,
) -> Result<f32, OutOfMemory> {
    let (mut playout, mut total) = (forecast.playout(), GAMES_IN_A_GLANCE * glance);
    let plan = |now| {
        Some(if now == board { (Some(first), Care::JUDGING) } else { (None, Care::MEASURING) })
    };
    for number in 0..games {
        let mut attempt = Attempt { board, rng: GameRng::new(0, number.into()), luck: 0.0 };
        let end =
            forecast.play_on(&mut playout, &mut attempt, board.tile_sum() + SUM_TO_PLAY, &plan)?;
        total += end - attempt.luck;
    }
    let mean = total / (games as f32 + GAMES_IN_A_GLANCE);
    let afterstate = forecast.arena.moves(board)[first as usize];
    Ok(afterstate.map_or(glance, |afterstate| forecast.bounded(mean, afterstate)))
}
