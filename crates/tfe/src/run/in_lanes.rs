//! Play on the vector kernels.

use std::time::Instant;

use super::pool::Worker;
use super::schedule::Schedule;
use crate::batch::{Backend, GridPlayout, NewGames, Playout, play_by, play_new, play_random_grids};
use crate::game::policy::Policy;
use crate::grid::any_game::{AnyGame, State};
use crate::grid::{AnyBoard, Grid, Size};
use crate::stats::{Outcome, Plan, Tally};
use crate::{Board, GameRng, SeededGame};

/// 4x4 games that a thread takes at once: enough to hide the idle lanes at their end, and
/// few enough to answer a cancellation at once.
const SMALLEST_PORTION: u64 = 1 << 10;
const LARGEST_PORTION: u64 = 1 << 17;

/// Random games last about twice as long with so many cells more.
const CELLS_THAT_DOUBLE_A_GAME: usize = 3;

/// Whether a kernel can play these games. That for grids, which has the cut-off, plays only at random.
pub(super) fn can_play(policy: &Policy, plan: &Plan) -> bool {
    plan.max_moves.is_none() || *policy == Policy::Random
}

pub(super) fn portion(plan: &Plan, threads: usize) -> u64 {
    let fair_share = (plan.games().end - plan.games().start) / threads as u64 / 4;
    let more_cells = plan.rules().size.cells().saturating_sub(Size::STANDARD.cells());
    let largest = LARGEST_PORTION >> (more_cells / CELLS_THAT_DOUBLE_A_GAME);
    fair_share.max(SMALLEST_PORTION).min(largest)
}

/// Uses the 4x4 kernel wherever that will do, whichever kind of board the results hold.
pub(super) fn play<B: AnyBoard>(
    worker: &Worker<B>,
    schedule: &Schedule<B>,
    policy: &Policy,
    backend: Backend,
    tally: &mut Tally,
) {
    match schedule.plan.max_moves {
        None => play_on(worker, &schedule.recast::<Board>(), policy, backend, tally),
        Some(_) => play_on(worker, &schedule.recast::<Grid>(), policy, backend, tally),
    }
}

fn play_on<B: AnyBoard, Kernel: InLanes>(
    worker: &Worker<B>,
    schedule: &Schedule<Kernel>,
    policy: &Policy,
    backend: Backend,
    tally: &mut Tally,
) {
    let outcome = |index, end| match Kernel::IS_STANDARD {
        true => Outcome { start: schedule.start(index), ..Outcome::unchecked(index, end) },
        false => schedule.complete(Outcome::unchecked(index, end)),
    };
    let blank = State { board: Kernel::of_packed(Board::EMPTY), score: 0, moves: 0 };
    while let Some(indices) = worker.claim_portion() {
        let started = Instant::now();
        // Games finish out of order, so each has its place waiting.
        let mut ends = vec![blank; if worker.wants_outcomes() { indices.len() } else { 0 }];
        Kernel::play_in_lanes(policy, backend, schedule, &indices, |position, end| {
            tally.add(&outcome(indices[position], end));
            if let Some(place) = ends.get_mut(position) {
                *place = end;
            }
        });
        worker.finish(indices.len() as u64, || {
            let time = started.elapsed();
            let outcomes =
                indices.iter().zip(ends).map(|(&index, end)| outcome(index, end).recast());
            Outcome::sharing_time(outcomes.collect(), time)
        });
    }
}

/// A kind of board that has a kernel.
trait InLanes: AnyBoard {
    /// Plays the games with these `indices`, if [`can_play`] allows it.
    fn play_in_lanes(
        policy: &Policy,
        backend: Backend,
        schedule: &Schedule<Self>,
        indices: &[u64],
        finished: impl FnMut(usize, State<Self>),
    );
}

impl InLanes for Board {
    #[inline]
    fn play_in_lanes(
        policy: &Policy,
        backend: Backend,
        schedule: &Schedule<Self>,
        indices: &[u64],
        mut finished: impl FnMut(usize, State<Self>),
    ) {
        let plan = schedule.plan();
        let finished = |position, game: SeededGame| finished(position, game.state());
        if schedule.starts().is_empty() {
            return play_new(policy, backend, plan.four_chance, plan.seed, indices, finished);
        }
        let playouts = indices.iter().map(|&index| Playout {
            game: schedule.game(index),
            player: GameRng::new(plan.seed, index),
        });
        play_by(policy, backend, plan.four_chance, playouts, finished);
    }
}

impl InLanes for Grid {
    #[inline]
    fn play_in_lanes(
        policy: &Policy,
        backend: Backend,
        schedule: &Schedule<Self>,
        indices: &[u64],
        mut finished: impl FnMut(usize, State<Self>),
    ) {
        assert_eq!(*policy, Policy::Random);
        let plan = schedule.plan();
        let max_moves = plan.max_moves.unwrap_or(u32::MAX);
        if let Some(games) =
            NewGames::new(backend, plan.rules(), max_moves).filter(|_| schedule.starts().is_empty())
        {
            return games.play(plan.seed, indices, finished);
        }
        let playouts = indices.iter().map(|&index| GridPlayout {
            game: schedule.game(index),
            player: GameRng::new(plan.seed, index),
        });
        play_random_grids(backend, max_moves, playouts, |position, game| {
            finished(position, game.state())
        });
    }
}
