//! Runs whose games were played by other means, such as in batches or on a cluster, or long ago.

use std::borrow::Borrow;
use std::iter;

use super::options::Run;
use super::replay::Replay;
use super::schedule::Schedule;
use crate::Board;
use crate::grid::AnyBoard;
use crate::stats::{Comparison, Outcome, Side, Summary, Tally};

/// Every game of a run or of one shard, in memory: to summarise, compare, replay or record.
///
/// ```
/// use tfe::run::Run;
/// use tfe::stats::Outcome;
///
/// let run = Run::new(10).seed(1).name("first legal");
/// let play = |index| {
///     let mut game = run.schedule().game(index);
///     while !run.schedule().is_finished(&game) {
///         game.step(game.legal_moves().iter().next()?).ok()?;
///     }
///     Outcome::new(index, game.score(), game.moves(), game.board())
/// };
/// let finished = run.finished((0..10).filter_map(play), 0.01, "by hand")?;
/// assert_eq!(finished.summary().games, 10);
/// # Ok::<(), tfe::run::FinishedError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FinishedRun<B = Board> {
    pub(crate) schedule: Schedule<B>,
    pub(crate) games: Vec<Outcome<B>>,
    pub(crate) seconds: f64,
    pub(crate) backend: String,
}

/// Games that are not those of their run, or runs that cannot be compared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FinishedError(String);

impl<B: AnyBoard> Run<'_, B> {
    /// The summary that this run would give if it had played these games, each of them once, in so
    /// many seconds on that back end. Unlike [`finished`](Self::finished), it keeps and checks none.
    pub fn summarise(
        &self,
        games: impl IntoIterator<Item = Outcome<B>>,
        seconds: f64,
        backend: &str,
    ) -> Summary<B> {
        let mut tally = Tally::default();
        games.into_iter().for_each(|game| tally.add(&self.schedule.complete(game)));
        Summary::new(self.schedule.plan.clone(), &tally, seconds, backend)
    }

    /// This run, as if it had played these games in so many seconds on that back end.
    ///
    /// They must be all of its games, in any order, and either all or none have a list of moves.
    /// Lists are replayed as a check, which also finds the boards for [`save_at`](Self::save_at).
    pub fn finished(
        &self,
        games: impl IntoIterator<Item = Outcome<B>>,
        seconds: f64,
        backend: &str,
    ) -> Result<FinishedRun<B>, FinishedError> {
        let plan = self.schedule.plan();
        let mut games: Vec<_> =
            games.into_iter().map(|game| self.schedule.complete(game)).collect();
        games.sort_unstable_by_key(|game| game.index);
        if !games.iter().map(|game| game.index).eq(plan.games()) {
            let (games, range) = (games.len(), plan.games());
            let wanted = format!("one for each index from {} to below {}", range.start, range.end);
            return Err(FinishedError(format!("these {games} games are not {wanted}")));
        }
        if games.windows(2).any(|pair| pair[0].move_list.is_some() != pair[1].move_list.is_some()) {
            return Err(FinishedError("only some of the games have a list of moves".to_owned()));
        }
        if !(0.0..f64::INFINITY).contains(&seconds) {
            return Err(FinishedError(format!("games cannot take {seconds} seconds")));
        }
        for game in &mut games {
            let fault = |cause| FinishedError(format!("game {}: {cause}", game.index));
            game.check(plan).map_err(fault)?;
            if game.move_list.is_some() {
                let replayed = Replay::of(plan, game).finish();
                let transcript = replayed.map_err(|error| FinishedError(error.to_string()))?;
                let later = transcript.moves().iter().map(|played| played.board);
                game.saved = iter::once(transcript.start()).chain(later).find(|&at| plan.saves(at));
            }
        }
        let (schedule, backend) = (self.schedule.clone(), backend.to_owned());
        Ok(FinishedRun { schedule, games, seconds, backend })
    }
}

impl<B: AnyBoard> FinishedRun<B> {
    /// What was played.
    pub fn schedule(&self) -> &Schedule<B> {
        &self.schedule
    }

    /// The games, by index.
    pub fn games(&self) -> &[Outcome<B>] {
        &self.games
    }

    /// The time spent playing.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// What played the games.
    pub fn backend(&self) -> &str {
        &self.backend
    }

    /// The run's statistics.
    pub fn summary(&self) -> Summary<B> {
        let mut tally = Tally::default();
        self.games.iter().for_each(|game| tally.add(game));
        Summary::new(self.schedule.plan.clone(), &tally, self.seconds, &self.backend)
    }

    /// Game `index` to play again, if it is one of these.
    pub fn replay<'a>(&self, index: u64) -> Option<Replay<'a, B>> {
        let found = self.games.binary_search_by_key(&index, |game| game.index).ok()?;
        Some(Replay::of(self.schedule.plan(), &self.games[found]))
    }

    /// Compares two or more runs of the same games.
    pub fn compare(runs: &[Self]) -> Result<Comparison<B>, FinishedError> {
        Comparison::of_games(runs.iter().map(|run| (run.summary(), &run.games)))
    }
}

impl<B: AnyBoard> Comparison<B> {
    /// Like [`FinishedRun::compare`], from each run's summary and all its games, of which it keeps
    /// only 16 bytes each.
    pub fn of_games<Games: IntoIterator<Item: Borrow<Outcome<B>>>>(
        runs: impl IntoIterator<Item = (Summary<B>, Games)>,
    ) -> Result<Self, FinishedError> {
        let side = |(summary, games): (Summary<B>, Games)| {
            let mut side = Side::default();
            games.into_iter().for_each(|game| side.add(game.borrow()));
            (summary, side)
        };
        Self::of_sides(runs.into_iter().map(side).collect()).map_err(FinishedError)
    }
}
