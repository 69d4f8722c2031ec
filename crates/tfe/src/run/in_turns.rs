//! Several games of one player at a time, so that their waits for memory overlap.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::any_strategy::AnyStrategy;
use super::error::Failure;
use super::one_game::make_move;
use super::pool::Worker;
use super::schedule::Schedule;
use crate::grid::AnyBoard;
use crate::grid::any_game::AnyGame;
use crate::stats::{Outcome, Plan, Tally};
use crate::{Board, GameRng};

/// Memory is idle at both ends of a batch, so batches should be long. Twice as many gain little.
const GAMES_AT_ONCE: usize = 32;

/// Games that a thread takes at once. They are handed in together and in order, so a stopped run
/// loses this many: about a second's work.
const LARGEST_PORTION: u64 = 256;

pub(super) fn can_play<B: AnyBoard>(strategy: &mut dyn AnyStrategy<B>, plan: &Plan) -> bool {
    let is_able = match strategy.on_packed_boards() {
        Some(packed) => packed.choose_in_each(&[], &mut []),
        None => strategy.pick_in_each(&[], &mut []),
    };
    is_able && plan.max_moves.is_none() && plan.other_rules.is_none()
}

pub(super) fn portion(plan: &Plan, threads: usize) -> u64 {
    ((plan.games().end - plan.games().start) / threads as u64).clamp(1, LARGEST_PORTION)
}

pub(super) fn play<B: AnyBoard>(
    worker: &Worker<B>,
    schedule: &Schedule<B>,
    strategy: &mut dyn AnyStrategy<B>,
    tally: &mut Tally,
) -> Result<(), Failure> {
    let (packed_schedule, cancelled) = (schedule.recast::<Board>(), worker.cancelled());
    while let Some(indices) = worker.claim_portion() {
        let started = Instant::now();
        let outcomes = match strategy.on_packed_boards() {
            Some(packed) => play_portion(packed, &packed_schedule, &indices, cancelled)?
                .map(|outcomes| outcomes.into_iter().map(Outcome::recast).collect()),
            None => play_portion(strategy, schedule, &indices, cancelled)?,
        };
        let Some(mut outcomes) = outcomes else { break };
        outcomes.sort_unstable_by_key(|outcome| outcome.index);
        outcomes.iter().for_each(|outcome| tally.add(outcome));
        worker.finish(indices.len() as u64, || Outcome::sharing_time(outcomes, started.elapsed()));
    }
    Ok(())
}

/// The games' outcomes in the order of their ends, or `None` once `cancelled` is set.
fn play_portion<B: AnyBoard>(
    strategy: &mut (impl AnyStrategy<B> + ?Sized),
    schedule: &Schedule<B>,
    indices: &[u64],
    cancelled: &AtomicBool,
) -> Result<Option<Vec<Outcome<B>>>, Failure> {
    let plan = schedule.plan();
    let mut waiting = indices.iter().map(|&index| (index, schedule.game(index)));
    let mut games = Vec::from_iter(waiting.by_ref().take(GAMES_AT_ONCE));
    let (mut boards, mut outcomes) = (Vec::new(), Vec::new());
    let mut unused_rng = GameRng::new(plan.seed, 0);
    while !games.is_empty() {
        if cancelled.load(Ordering::Relaxed) {
            return Ok(None);
        }
        boards.clear();
        boards.extend(games.iter().map(|(_, game)| game.state().board));
        let mut moves = [None; GAMES_AT_ONCE];
        strategy.pick_in_each(&boards, &mut moves[..boards.len()]);
        // Backwards, as an ended game gives its place to the last one.
        for place in (0..games.len()).rev() {
            let (index, game) = &mut games[place];
            if moves[place].is_some_and(|direction| game.make(direction).is_ok()) {
                continue;
            }
            if let Some(choice) = strategy.pick(game, &mut unused_rng, cancelled) {
                make_move(game, choice, plan, *index)?;
            } else {
                outcomes.push(schedule.complete(Outcome::unchecked(*index, game.state())));
                games.swap_remove(place);
                games.extend(waiting.next());
            }
        }
    }
    Ok(Some(outcomes))
}
