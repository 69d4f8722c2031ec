//! A run of one strategy.

use std::ops::Range;

use super::error::RunError;
use super::one_game::play_game;
use super::options::Run;
use super::pool::{Store, Work, Worker};
use crate::batch::{Backend, Playout, play_random};
use crate::stats::{Outcome, Plan, Summary, Tally};
use crate::strategy::{Strategy, StrategyError, Turn};
use crate::{Direction, GameRng, SeededGame};

/// Random games that a thread takes at once: enough to hide the idle lanes at their end, and few
/// enough to answer a cancellation at once.
const RANDOM_PORTION: u64 = 1 << 15;

/// Where a run stands before it starts or resumes.
pub(crate) struct AlreadyPlayed {
    pub tally: Tally,
    pub seconds: f64,
    pub pending: Vec<Range<u64>>,
}

impl AlreadyPlayed {
    pub fn nothing(plan: &Plan) -> Self {
        Self { tally: Tally::default(), seconds: 0.0, pending: Vec::from([plan.games()]) }
    }
}

impl Run<'_> {
    /// Plays each game with a fresh clone of `strategy`, so that whatever it remembers stays within
    /// one game. Let it borrow anything large.
    pub fn play(self, strategy: impl Strategy + Clone + Sync) -> Result<Summary, RunError> {
        self.play_with(|| Cloning::new(strategy.clone()))
    }

    /// Plays with one strategy a thread, from `make`, for players that are costly to set up.
    /// [`Strategy::new_game`] must then clear what could change a move.
    pub fn play_with<S: Strategy>(self, make: impl Fn() -> S + Sync) -> Result<Summary, RunError> {
        let already = AlreadyPlayed::nothing(&self.plan);
        self.continue_with(already, None, make)
    }

    pub(crate) fn continue_with<S: Strategy>(
        mut self,
        AlreadyPlayed { mut tally, seconds, pending }: AlreadyPlayed,
        store: Option<Store>,
        make: impl Fn() -> S + Sync,
    ) -> Result<Summary, RunError> {
        let (plan, keep_moves) = (self.plan.clone(), self.keep_moves);
        let in_lanes = !keep_moves && make().is_uniformly_random();
        let backend = if in_lanes { self.backend } else { Backend::SCALAR };
        let fair_share = (plan.games().end - plan.games().start) / self.threads.get() as u64 / 4;
        // Games of any other strategy may be slow and uneven, so they go out one at a time.
        let portion = if in_lanes { fair_share.clamp(1024, RANDOM_PORTION) } else { 1 };
        let work = Work { pending, portion, backend: backend.name() };
        let played = self.spread(work, store, |worker, tally: &mut Tally| {
            if in_lanes {
                play_randomly(worker, &plan, backend, tally);
                return Ok(());
            }
            let mut strategy = make();
            while let Some(claimed) = worker.claim()
                && let Some(outcome) =
                    play_game(&mut strategy, &plan, claimed.start, keep_moves, worker.cancelled())?
            {
                tally.add(&outcome);
                worker.finish(1, || vec![outcome]);
            }
            Ok(())
        });
        played.totals.iter().for_each(|part| tally.absorb(part));
        let summary = Summary::new(plan, &tally, seconds + played.seconds, backend.name());
        match played.failure {
            None => Ok(summary),
            Some(failure) => Err(RunError { failure, finished: vec![summary] }),
        }
    }
}

fn play_randomly(worker: &Worker, plan: &Plan, backend: Backend, tally: &mut Tally) {
    let (seed, chance) = (plan.seed, plan.four_chance);
    while let Some(claimed) = worker.claim() {
        let playouts = claimed.clone().map(|index| Playout {
            game: SeededGame::with_chance(seed, index, chance),
            player: GameRng::new(seed, index),
        });
        let mut outcomes = Vec::new();
        play_random(backend, playouts, |position, game| {
            let outcome = Outcome::of(claimed.start + position as u64, &game);
            tally.add(&outcome);
            if worker.wants_outcomes() {
                outcomes.push(outcome);
            }
        });
        outcomes.sort_unstable_by_key(|outcome| outcome.index);
        worker.finish(claimed.end - claimed.start, || outcomes);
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
