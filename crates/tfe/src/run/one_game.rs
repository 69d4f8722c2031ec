//! One game of one strategy.

use std::sync::atomic::{AtomicBool, Ordering};

use super::error::Failure;
use crate::stats::{Outcome, Plan};
use crate::strategy::{Strategy, Turn};
use crate::{GameRng, SeededGame};

/// Plays game `index` of `plan` to its end, or gives `None` once `cancelled` is set.
#[inline]
pub(super) fn play_game(
    strategy: &mut impl Strategy,
    plan: &Plan,
    index: u64,
    keep_moves: bool,
    cancelled: &AtomicBool,
) -> Result<Option<Outcome>, Failure> {
    let mut game = SeededGame::with_chance(plan.seed, index, plan.four_chance);
    let mut rng = GameRng::new(plan.seed, index);
    let mut move_list = keep_moves.then(Vec::new);
    strategy.new_game(index);
    loop {
        let mut turn = Turn::new(&game, &mut rng, cancelled);
        if turn.legal.is_empty() {
            return Ok(Some(Outcome { move_list, ..Outcome::of(index, &game) }));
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
}
