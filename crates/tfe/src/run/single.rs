//! A run of one strategy.

use super::already_played::AlreadyPlayed;
use super::any_strategy::{AnyStrategy, Cloning};
use super::error::RunError;
use super::in_lanes;
use super::one_game::{Notes, play_game};
use super::options::Run;
use super::pool::{Store, Work};
use crate::batch::Backend;
use crate::grid::AnyBoard;
use crate::stats::{Summary, Tally};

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
        self.continue_with(already, None, make)
    }

    pub(crate) fn continue_with<S: AnyStrategy<B>>(
        mut self,
        AlreadyPlayed { mut scoreboard, seconds, pending, .. }: AlreadyPlayed<B>,
        store: Option<Store<B>>,
        make: impl Fn() -> S + Sync,
    ) -> Result<Summary<B>, RunError<B>> {
        let (schedule, keep_moves) = (self.schedule.clone(), self.keep_moves);
        let plan = schedule.plan();
        // A kernel shows only the last board of a game.
        let policy = (!keep_moves && !plan.looks_at_boards()).then(|| make().kernel_policy());
        let policy = policy.flatten().filter(|policy| in_lanes::can_play(policy, plan));
        let backend = if policy.is_some() { self.backend } else { Backend::SCALAR };
        // Games of any other strategy may be slow and uneven, so they go out one at a time.
        let portion = policy.map_or(1, |_| in_lanes::portion(plan, self.threads.get()));
        let work = Work { pending, portion, backend: backend.name() };
        let played = self.spread(work, store, |worker, tally: &mut Tally| {
            if let Some(policy) = &policy {
                in_lanes::play(worker, &schedule, policy, backend, tally);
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
