//! A run of one strategy.

use super::already_played::AlreadyPlayed;
use super::any_strategy::{AnyStrategy, Cloning};
use super::error::RunError;
use super::one_game::{Notes, Player};
use super::options::Run;
use super::pool::{Store, Work};
use super::{in_lanes, in_turns, many_at_once};
use crate::batch::Backend;
use crate::game::policy::Policy;
use crate::grid::AnyBoard;
use crate::stats::{Plan, Summary, Tally};

/// The ways to play a thread's games. All give the same games.
enum Method {
    InLanes(Policy),
    InTurns,
    OneByOne,
}

impl Method {
    fn fastest<B: AnyBoard>(strategy: &mut dyn AnyStrategy<B>, plan: &Plan) -> Self {
        match strategy.kernel_policy() {
            Some(policy) if in_lanes::can_play(&policy, plan) => Self::InLanes(policy),
            _ if in_turns::can_play(strategy, plan) => Self::InTurns,
            _ => Self::OneByOne,
        }
    }
}

impl<B: AnyBoard> Run<'_, B> {
    /// Plays each game with a fresh clone of `strategy`, so that whatever it remembers stays within
    /// one game. Let it borrow anything large.
    pub fn play(
        self,
        strategy: impl AnyStrategy<B> + Clone + Sync,
    ) -> Result<Summary<B>, RunError<B>> {
        self.play_with(|| Cloning::new(strategy.clone()))
    }

    /// Plays with one strategy a thread, from `make`, for players that are costly to set up.
    /// [`new_game`](crate::strategy::Strategy::new_game) must then clear what could change a move.
    pub fn play_with<S: AnyStrategy<B>>(
        self,
        make: impl Fn() -> S + Sync,
    ) -> Result<Summary<B>, RunError<B>> {
        let already = AlreadyPlayed::nothing(&self.schedule.plan, 1);
        self.continue_with(already, None, &|| Box::new(make()))
    }

    pub(crate) fn continue_with<'a>(
        mut self,
        AlreadyPlayed { mut scoreboard, seconds, pending, .. }: AlreadyPlayed<B>,
        store: Option<Store<B>>,
        make: &(dyn Fn() -> Box<dyn Player<B> + 'a> + Sync),
    ) -> Result<Summary<B>, RunError<B>> {
        let (schedule, keep_moves) = (self.schedule.clone(), self.keep_moves);
        let plan = schedule.plan();
        // The faster methods show only the last board of a game.
        let needs_only_ends = !keep_moves && !plan.looks_at_boards();
        let method =
            if needs_only_ends { Method::fastest(&mut *make(), plan) } else { Method::OneByOne };
        let threads = self.threads.get();
        let (portion, backend) = match method {
            Method::InLanes(_) => (in_lanes::portion(plan, threads), self.backend),
            Method::InTurns => (in_turns::portion(plan, threads), Backend::SCALAR),
            // Such games may be slow and uneven.
            Method::OneByOne => (1, Backend::SCALAR),
        };
        let work = Work { pending, portion, backend: backend.name() };
        let played = self.spread(work, store, &|worker, tally: &mut Tally| {
            if let Method::InLanes(policy) = &method {
                in_lanes::play(worker, &schedule, policy, backend, tally);
                return Ok(());
            }
            let mut strategy = make();
            if let Method::InTurns = method {
                return in_turns::play(worker, &schedule, &mut *strategy, tally);
            }
            let notes = Notes { moves: keep_moves, time: worker.wants_outcomes() };
            if let Some(player) = strategy.for_many_games() {
                return many_at_once::play(worker, &schedule, player, notes, tally);
            }
            while let Some(index) = worker.claim_one()
                && let Some(outcome) =
                    strategy.play_game(&schedule, index, notes, worker.cancelled())?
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
