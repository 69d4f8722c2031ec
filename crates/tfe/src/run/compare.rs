//! A run of several strategies on the same games.

use super::error::RunError;
use super::one_game::play_game;
use super::options::Run;
use super::pool::{Store, Work};
use super::single::Cloning;
use crate::batch::Backend;
use crate::stats::{Comparison, Moments, Plan, Summary, Tally};
use crate::strategy::Strategy;

/// A named strategy in a comparison.
pub struct Contender<'a> {
    name: String,
    make: Box<dyn Fn() -> Box<dyn Strategy + 'a> + Sync + 'a>,
}

impl<'a> Contender<'a> {
    /// Each game gets a fresh clone of `strategy`, as in [`Run::play`].
    pub fn new(name: impl Into<String>, strategy: impl Strategy + Clone + Sync + 'a) -> Self {
        Self::with(name, move || Cloning::new(strategy.clone()))
    }

    /// Each thread gets one strategy from `make`, as in [`Run::play_with`].
    pub fn with<S: Strategy + 'a>(
        name: impl Into<String>,
        make: impl Fn() -> S + Sync + 'a,
    ) -> Self {
        Self { name: name.into(), make: Box::new(move || Box::new(make())) }
    }
}

#[derive(Default)]
struct Totals {
    tallies: Vec<Tally>,
    /// The differences in score, for each pair.
    gaps: Vec<Moments>,
}

impl Totals {
    fn new(strategies: usize) -> Self {
        let gaps = Comparison::pairs(strategies).map(|_| Moments::default()).collect();
        Self { tallies: vec![Tally::default(); strategies], gaps }
    }
}

impl Run<'_> {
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
    pub fn compare(self, contenders: &[Contender]) -> Result<Comparison, RunError> {
        self.compare_into(contenders, None)
    }

    pub(crate) fn plans_of(&self, contenders: &[Contender]) -> Vec<Plan> {
        let plan =
            |contender: &Contender| Plan { strategy: contender.name.clone(), ..self.plan.clone() };
        contenders.iter().map(plan).collect()
    }

    pub(crate) fn compare_into(
        mut self,
        contenders: &[Contender],
        store: Option<Store>,
    ) -> Result<Comparison, RunError> {
        let (plans, keep_moves) = (self.plans_of(contenders), self.keep_moves);
        let backend = Backend::SCALAR.name();
        let work = Work { pending: Vec::from([self.plan.games()]), portion: 1, backend };
        let played = self.spread(work, store, |worker, totals: &mut Totals| {
            *totals = Totals::new(plans.len());
            let mut strategies: Vec<_> =
                contenders.iter().map(|contender| (contender.make)()).collect();
            while let Some(claimed) = worker.claim() {
                let mut outcomes = Vec::with_capacity(plans.len());
                for (strategy, plan) in strategies.iter_mut().zip(&plans) {
                    match play_game(strategy, plan, claimed.start, keep_moves, worker.cancelled())?
                    {
                        Some(outcome) => outcomes.push(outcome),
                        None => return Ok(()),
                    }
                }
                totals.tallies.iter_mut().zip(&outcomes).for_each(|(tally, game)| tally.add(game));
                for (gap, (first, second)) in
                    totals.gaps.iter_mut().zip(Comparison::pairs(plans.len()))
                {
                    gap.add(
                        i64::from(outcomes[first].score) - i64::from(outcomes[second].score),
                        1,
                    );
                }
                worker.finish(1, || outcomes);
            }
            Ok(())
        });
        let mut all = Totals::new(plans.len());
        for part in &played.totals {
            all.tallies.iter_mut().zip(&part.tallies).for_each(|(all, part)| all.absorb(part));
            all.gaps.iter_mut().zip(&part.gaps).for_each(|(all, part)| all.absorb(part));
        }
        let summarise = |(plan, tally)| Summary::new(plan, tally, played.seconds, backend);
        let finished = plans.into_iter().zip(&all.tallies).map(summarise).collect();
        match played.failure {
            None => Ok(Comparison::new(finished, &all.gaps)),
            Some(failure) => Err(RunError { failure, finished }),
        }
    }
}
