//! A run of one strategy.

use std::time::{Duration, Instant};

use super::already_played::AlreadyPlayed;
use super::error::RunError;
use super::one_game::{Notes, play_game};
use super::options::Run;
use super::pool::{Store, Work, Worker};
use super::schedule::Schedule;
use crate::batch::{Backend, Playout, play_random};
use crate::stats::{Outcome, Summary, Tally};
use crate::strategy::{Strategy, StrategyError, Turn};
use crate::{Board, Direction, GameRng};

/// Random games that a thread takes at once: enough to hide the idle lanes at their end, and few
/// enough to answer a cancellation at once.
const RANDOM_PORTION: u64 = 1 << 15;

impl Run<'_> {
    /// Plays each game with a fresh clone of `strategy`, so that whatever it remembers stays within
    /// one game. Let it borrow anything large.
    pub fn play(self, strategy: impl Strategy + Clone + Sync) -> Result<Summary, RunError> {
        self.play_with(|| Cloning::new(strategy.clone()))
    }

    /// Plays with one strategy a thread, from `make`, for players that are costly to set up.
    /// [`Strategy::new_game`] must then clear what could change a move.
    pub fn play_with<S: Strategy>(self, make: impl Fn() -> S + Sync) -> Result<Summary, RunError> {
        let already = AlreadyPlayed::nothing(&self.schedule.plan, 1);
        self.continue_with(already, None, make)
    }

    pub(crate) fn continue_with<S: Strategy>(
        mut self,
        AlreadyPlayed { mut scoreboard, seconds, pending, .. }: AlreadyPlayed,
        store: Option<Store>,
        make: impl Fn() -> S + Sync,
    ) -> Result<Summary, RunError> {
        let (schedule, keep_moves) = (self.schedule.clone(), self.keep_moves);
        let plan = schedule.plan();
        // The kernel shows only the last board of a game.
        let in_lanes = !keep_moves && !plan.looks_at_boards() && make().is_uniformly_random();
        let backend = if in_lanes { self.backend } else { Backend::SCALAR };
        let fair_share = (plan.games().end - plan.games().start) / self.threads.get() as u64 / 4;
        // Games of any other strategy may be slow and uneven, so they go out one at a time.
        let portion = if in_lanes { fair_share.clamp(1024, RANDOM_PORTION) } else { 1 };
        let work = Work { pending, portion, backend: backend.name() };
        let played = self.spread(work, store, |worker, tally: &mut Tally| {
            if in_lanes {
                play_randomly(worker, &schedule, backend, tally);
                return Ok(());
            }
            let mut strategy = make();
            let notes = Notes { moves: keep_moves, time: worker.wants_outcomes() };
            while let Some(index) = worker.claim_one()
                && let Some(outcome) =
                    play_game(&mut strategy, &schedule, index, notes, worker.cancelled())?
            {
                tally.add(&outcome);
                worker.finish(1, || vec![outcome]);
            }
            Ok(())
        });
        let tally = &mut scoreboard.tallies[0];
        played.totals.iter().for_each(|part| tally.absorb(part));
        let summary = Summary::new(plan.clone(), tally, seconds + played.seconds, backend.name());
        match played.failure {
            None => Ok(summary),
            Some(failure) => Err(RunError { failure, finished: vec![summary] }),
        }
    }
}

fn play_randomly(worker: &Worker, schedule: &Schedule, backend: Backend, tally: &mut Tally) {
    #[derive(Clone, Copy, Default)]
    struct End {
        board: Board,
        score: u32,
        moves: u32,
    }
    let outcome = |index, End { board, score, moves }| Outcome {
        start: schedule.start(index),
        ..Outcome::unchecked(index, score, moves, board)
    };
    let seed = schedule.plan().seed;
    while let Some(indices) = worker.claim_portion() {
        let started = Instant::now();
        let playout =
            |&index| Playout { game: schedule.game(index), player: GameRng::new(seed, index) };
        // Games finish out of order, so each has its place waiting.
        let mut ends =
            vec![End::default(); if worker.wants_outcomes() { indices.len() } else { 0 }];
        play_random(backend, indices.iter().map(playout), |position, game| {
            let end = End { board: game.board(), score: game.score(), moves: game.moves() };
            tally.add(&outcome(indices[position], end));
            if let Some(place) = ends.get_mut(position) {
                *place = end;
            }
        });
        worker.finish(indices.len() as u64, || {
            let moves: u64 = ends.iter().map(|end| u64::from(end.moves)).sum();
            let nanos_per_move = started.elapsed().as_nanos() as f64 / moves.max(1) as f64;
            let timed = |(&index, &end): (&u64, &End)| {
                let time = Duration::from_nanos((nanos_per_move * f64::from(end.moves)) as u64);
                Outcome { time: Some(time), ..outcome(index, end) }
            };
            indices.iter().zip(&ends).map(timed).collect()
        });
    }
}

/// Starts each game from a clone of the original.
pub(super) struct Cloning<S> {
    original: S,
    current: S,
}

impl<S: Clone> Cloning<S> {
    pub fn new(original: S) -> Self {
        Self { current: original.clone(), original }
    }
}

impl<S: Strategy + Clone> Strategy for Cloning<S> {
    #[inline]
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        self.current.choose(turn)
    }

    fn new_game(&mut self, index: u64) {
        self.current.clone_from(&self.original);
        self.current.new_game(index);
    }

    fn is_uniformly_random(&self) -> bool {
        self.original.is_uniformly_random()
    }
}
