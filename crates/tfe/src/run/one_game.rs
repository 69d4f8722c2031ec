//! One game of one strategy.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::any_strategy::AnyStrategy;
use super::error::Failure;
use super::schedule::Schedule;
use crate::grid::AnyBoard;
use crate::grid::any_board::recast;
use crate::grid::any_game::{AnyGame, State};
use crate::stats::{Outcome, Plan};
use crate::strategy::StrategyError;
use crate::{Board, Direction, GameRng, IllegalMove};

/// What to note of a game besides its end. Each has its cost.
#[derive(Clone, Copy)]
pub(crate) struct Notes {
    pub moves: bool,
    pub time: bool,
}

/// A strategy with the loop of a game compiled around it. The rest of a run takes this as a trait
/// object, and so is not compiled again for each strategy.
pub(crate) trait Player<B: AnyBoard>: AnyStrategy<B> {
    fn play_game(
        &mut self,
        schedule: &Schedule<B>,
        index: u64,
        notes: Notes,
        cancelled: &AtomicBool,
    ) -> Result<Option<Outcome<B>>, Failure> {
        play_game(self, schedule, index, notes, cancelled)
    }
}

impl<B: AnyBoard, S: AnyStrategy<B>> Player<B> for S {}

/// Plays game `index` to its end, or gives `None` once `cancelled` is set.
#[inline]
pub(super) fn play_game<B: AnyBoard>(
    strategy: &mut (impl AnyStrategy<B> + ?Sized),
    schedule: &Schedule<B>,
    index: u64,
    notes: Notes,
    cancelled: &AtomicBool,
) -> Result<Option<Outcome<B>>, Failure> {
    let (plan, start) = (schedule.plan(), schedule.start(index));
    match strategy.on_packed_boards().filter(|_| plan.other_rules.is_none()) {
        Some(faster) => {
            let played = play::<Board>(faster, plan, index, start.map(recast), notes, cancelled)?;
            Ok(played.map(Outcome::recast))
        }
        None => play(strategy, plan, index, start, notes, cancelled),
    }
}

#[inline]
fn play<B: AnyBoard>(
    strategy: &mut (impl AnyStrategy<B> + ?Sized),
    plan: &Plan,
    index: u64,
    start: Option<B>,
    notes: Notes,
    cancelled: &AtomicBool,
) -> Result<Option<Outcome<B>>, Failure> {
    let started = notes.time.then(Instant::now);
    let mut game = plan.game(index, start);
    let mut rng = GameRng::new(plan.seed, index);
    let (mut move_list, mut saved) = (notes.moves.then(Vec::new), None);
    let is_watched = plan.looks_at_boards() || plan.max_moves.is_some();
    strategy.announce_game(index);
    loop {
        let State { board, moves, .. } = game.state();
        if is_watched {
            saved = saved.or_else(|| Some(board).filter(|&board| plan.saves(board)));
            if plan.stops_on(board, moves) {
                break;
            }
        }
        let Some(choice) = strategy.pick(&game, &mut rng, cancelled) else { break };
        // A player that saw the flag may have answered anything.
        if cancelled.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let direction = make_move(&mut game, choice, plan, index)?;
        if let Some(list) = &mut move_list {
            list.push(direction);
        }
    }
    let time = started.map(|started| started.elapsed());
    let outcome = Outcome { move_list, saved, time, ..Outcome::unchecked(index, game.state()) };
    Ok(Some(outcome.completed(plan, start)))
}

/// Makes the player's `choice` in game `index`, or says why it cannot be made.
#[inline(always)]
pub(super) fn make_move<B: AnyBoard>(
    game: &mut impl AnyGame<B>,
    choice: Result<Direction, StrategyError>,
    plan: &Plan,
    index: u64,
) -> Result<Direction, Failure> {
    let State { board, moves, .. } = game.state();
    let (number, name) = (moves + 1, || plan.strategy.clone());
    let direction =
        choice.map_err(|error| Failure::Strategy { strategy: name(), index, number, error })?;
    game.make(direction).map_err(|_| {
        Failure::illegal(name(), index, number, IllegalMove { board: board.into(), direction })
    })?;
    Ok(direction)
}
