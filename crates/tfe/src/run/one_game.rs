//! One game of one strategy.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::error::Failure;
use super::schedule::Schedule;
use crate::GameRng;
use crate::stats::Outcome;
use crate::strategy::{Strategy, Turn};

/// What to note of a game besides its end. Each has its cost.
#[derive(Clone, Copy)]
pub(super) struct Notes {
    pub moves: bool,
    pub time: bool,
}

/// Plays game `index` to its end, or gives `None` once `cancelled` is set.
#[inline]
pub(super) fn play_game(
    strategy: &mut impl Strategy,
    schedule: &Schedule,
    index: u64,
    notes: Notes,
    cancelled: &AtomicBool,
) -> Result<Option<Outcome>, Failure> {
    let plan = schedule.plan();
    let started = notes.time.then(Instant::now);
    let mut game = schedule.game(index);
    let mut rng = GameRng::new(plan.seed, index);
    let (mut move_list, mut saved) = (notes.moves.then(Vec::new), None);
    let looks_at_boards = plan.looks_at_boards();
    strategy.new_game(index);
    loop {
        if looks_at_boards {
            saved = saved.or_else(|| Some(game.board()).filter(|&board| plan.saves(board)));
            if plan.is_reached_on(game.board()) {
                break;
            }
        }
        let mut turn = Turn::new(&game, &mut rng, cancelled);
        if turn.legal.is_empty() {
            break;
        }
        let choice = strategy.choose(&mut turn);
        // A player that saw the flag may have answered anything.
        if cancelled.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let number = game.moves() + 1;
        let name = || plan.strategy.clone();
        let direction =
            choice.map_err(|error| Failure::Strategy { strategy: name(), index, number, error })?;
        game.step(direction).map_err(|illegal| Failure::IllegalMove {
            strategy: name(),
            index,
            number,
            illegal,
        })?;
        if let Some(list) = &mut move_list {
            list.push(direction);
        }
    }
    let time = started.map(|started| started.elapsed());
    Ok(Some(schedule.complete(Outcome { move_list, saved, time, ..Outcome::of(index, &game) })))
}
