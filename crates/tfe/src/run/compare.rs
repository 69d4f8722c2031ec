//! A run of several strategies on the same games.

use super::already_played::AlreadyPlayed;
use super::any_strategy::{AnyStrategy, Cloning};
use super::error::RunError;
use super::one_game::{Notes, play_game};
use super::options::Run;
use super::pool::{Store, Work};
use super::schedule::Schedule;
use crate::Board;
use crate::batch::Backend;
use crate::grid::{AnyBoard, Grid, GridStrategy};
use crate::stats::{Comparison, Scoreboard, Summary};
use crate::strategy::Strategy;

/// A named strategy in a comparison.
pub struct Contender<'a, B: AnyBoard = Board> {
    name: String,
    label: Option<String>,
    fingerprint: Option<String>,
    pub(crate) make: Box<dyn Fn() -> Box<dyn AnyStrategy<B> + 'a> + Sync + 'a>,
}

impl<'a> Contender<'a> {
    /// Each game gets a fresh clone of `strategy`, as in [`Run::play`].
    pub fn new(name: impl Into<String>, strategy: impl Strategy + Clone + Sync + 'a) -> Self {
        Self::made_by(name, move || Cloning::new(strategy.clone()))
    }

    /// Each thread gets one strategy from `make`, as in [`Run::play_with`].
    pub fn with<S: Strategy + 'a>(
        name: impl Into<String>,
        make: impl Fn() -> S + Sync + 'a,
    ) -> Self {
        Self::made_by(name, make)
    }
}

impl<'a> Contender<'a, Grid> {
    /// Like [`with`](Contender::with), for a run [with other rules](Run::with_rules).
    pub fn on_grid<S: GridStrategy + 'a>(
        name: impl Into<String>,
        make: impl Fn() -> S + Sync + 'a,
    ) -> Self {
        Self::made_by(name, make)
    }
}

impl<'a, B: AnyBoard> Contender<'a, B> {
    fn made_by<S: AnyStrategy<B> + 'a>(
        name: impl Into<String>,
        make: impl Fn() -> S + Sync + 'a,
    ) -> Self {
        let make = Box::new(move || Box::new(make()) as Box<dyn AnyStrategy<B>>);
        Self { name: name.into(), label: None, fingerprint: None, make }
    }

    /// As [`Run::label`].
    #[must_use]
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }

    /// As [`Run::fingerprint`].
    #[must_use]
    pub fn fingerprint(mut self, fingerprint: Option<String>) -> Self {
        self.fingerprint = fingerprint;
        self
    }
}

impl<B: AnyBoard> Run<'_, B> {
    /// Plays every game with each strategy. A game counts once all of them have finished it, so a
    /// cancelled comparison is still paired.
    ///
    /// ```
    /// use tfe::run::{Contender, Run};
    /// use tfe::stats::Verdict;
    /// use tfe::strategy::{Greedy, Random};
    ///
    /// let contenders = [Contender::new("greedy", Greedy), Contender::new("random", Random)];
    /// let comparison = Run::new(200).seed(1).compare(&contenders)?;
    /// assert_eq!(comparison.differences[0].verdict, Verdict::Better);
    /// # Ok::<(), tfe::run::RunError>(())
    /// ```
    pub fn compare(self, contenders: &[Contender<B>]) -> Result<Comparison<B>, RunError<B>> {
        let already = AlreadyPlayed::nothing(&self.schedule.plan, contenders.len());
        self.continue_comparing(already, None, contenders)
    }

    pub(crate) fn schedules_of(&self, contenders: &[Contender<B>]) -> Vec<Schedule<B>> {
        let schedule = |contender: &Contender<B>| {
            let mut schedule = self.schedule.clone();
            schedule.plan.strategy = contender.name.clone();
            schedule.plan.label = contender.label.clone();
            schedule.plan.fingerprint = contender.fingerprint.clone();
            schedule
        };
        contenders.iter().map(schedule).collect()
    }

    /// `store` gets the games of one index together, those among the `unpaired` too.
    #[inline(never)] // Other crates then use this crate's copy.
    pub(crate) fn continue_comparing(
        mut self,
        AlreadyPlayed { mut scoreboard, seconds, pending, unpaired }: AlreadyPlayed<B>,
        store: Option<Store<B>>,
        contenders: &[Contender<B>],
    ) -> Result<Comparison<B>, RunError<B>> {
        let schedules = self.schedules_of(contenders);
        let notes = Notes { moves: self.keep_moves, time: true };
        let backend = Backend::SCALAR.name();
        let work = Work { pending, portion: 1, backend };
        let played = self.spread(work, store, &|worker, scoreboard: &mut Scoreboard| {
            *scoreboard = Scoreboard::new(contenders.len());
            let mut strategies: Vec<_> =
                contenders.iter().map(|contender| (contender.make)()).collect();
            while let Some(index) = worker.claim_one() {
                let mut games = Vec::with_capacity(contenders.len());
                for (position, strategy) in strategies.iter_mut().enumerate() {
                    let game = match unpaired.get(&index).and_then(|games| games[position].clone())
                    {
                        None => play_game(
                            &mut **strategy,
                            &schedules[position],
                            index,
                            notes,
                            worker.cancelled(),
                        )?,
                        known => known,
                    };
                    let Some(game) = game else { return Ok(()) };
                    games.push(game);
                }
                scoreboard.add(&games);
                worker.finish(1, || games);
            }
            Ok(())
        });
        played.totals.iter().for_each(|part| scoreboard.absorb(part));
        let summarise = |(schedule, tally): (Schedule<B>, _)| {
            Summary::new(schedule.plan, tally, seconds + played.seconds, backend)
        };
        let finished = schedules.into_iter().zip(&scoreboard.tallies).map(summarise).collect();
        match played.failure {
            None => Ok(Comparison::of_scoreboard(finished, scoreboard)),
            Some(failure) => Err(RunError { failure, finished }),
        }
    }
}
