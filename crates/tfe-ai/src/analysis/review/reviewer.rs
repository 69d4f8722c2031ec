//! Judges every move of a game.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};

use tfe::PlayedMove;
use tfe::grid::Rules;
use tfe::replays::{GameError, PlayedGame};
use tfe::strategy::StrategyError;

use super::{Grade, Review, Step, Why};
#[cfg(feature = "tables")]
use crate::judge::TableCache;
use crate::judge::{Assessment, Judge};
use crate::{Spec, threads};

/// So many moves pass between two reports of progress.
const PORTION: usize = 128;

/// The games that look again at all of a game's suspect moves, and the limits for each move.
const GAMES_FOR_ALL: usize = 10_000;
const GAMES_FOR_ONE: std::ops::RangeInclusive<usize> = 3..=32;

/// The share of the work that the first pass is taken to be.
const FIRST_PASS_SHARE: f64 = 0.2;

/// Why a game was not reviewed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The strategy cannot judge this game, for this reason.
    #[error("{0}")]
    Judge(String),
    /// The work was cancelled.
    #[error("the review was stopped")]
    Cancelled,
    /// A file of several could not be read.
    #[error(transparent)]
    Unreadable(#[from] GameError),
}

impl ReviewError {
    fn of(cause: impl Display) -> Self {
        Self::Judge(cause.to_string())
    }
}

/// Reviews games. The result is the same on any number of threads.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reviewer {
    strategy: Option<Spec>,
    threads: usize,
    #[cfg(feature = "tables")]
    cache: TableCache,
}

impl Reviewer {
    /// A reviewer by the strongest player, on one thread. With the feature `tables`, it solves
    /// boards of up to nine cells in a temporary folder, and is exact on them.
    pub fn new() -> Self {
        Self::default()
    }

    /// Who judges, in place of [the strongest](Spec::strongest). That one still judges the boards
    /// that a table with a target does not hold.
    pub fn strategy(self, strategy: Option<Spec>) -> Self {
        Self { strategy, ..self }
    }

    /// How many moves are judged at once. Zero means one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Where the tables of small boards are kept.
    #[cfg(feature = "tables")]
    pub fn cache(self, cache: TableCache) -> Self {
        Self { cache, ..self }
    }

    /// Reviews `game` until `cancelled` is set. `report` hears which share of the moves is done.
    pub fn review(
        &self,
        game: &PlayedGame,
        cancelled: &AtomicBool,
        report: impl FnMut(f64),
    ) -> Result<Review, ReviewError> {
        let steps = self.steps(game, cancelled, report);
        if cancelled.load(Ordering::Relaxed) {
            return Err(ReviewError::Cancelled);
        }
        let strongest = || Spec::strongest(game.rules).to_string();
        Ok(Review::new(
            game,
            self.strategy.as_ref().map_or_else(strongest, Spec::to_string),
            steps?,
        ))
    }

    fn judge(&self, rules: Rules) -> Result<Judge, StrategyError> {
        let judge = Judge::new(rules);
        #[cfg(feature = "tables")]
        let judge = judge.solving(self.cache.clone(), self.threads);
        self.strategy.iter().try_fold(judge, Judge::by)
    }

    fn steps(
        &self,
        game: &PlayedGame,
        cancelled: &AtomicBool,
        mut report: impl FnMut(f64),
    ) -> Result<Vec<Step>, ReviewError> {
        let threads = threads::useful(self.threads);
        let judges: Result<Vec<_>, _> = (0..threads).map(|_| self.judge(game.rules)).collect();
        let mut judges = judges.map_err(ReviewError::of)?;
        let moves = game.transcript.moves();
        let step_by = |position: usize, assessment| {
            Step::new(position + 1, &moves[position], game.possible_moves(position), assessment)
        };
        let glance = |judge: &mut Judge, &position: &usize| {
            let PlayedMove { before, direction, .. } = moves[position];
            let no_value = || format!("{direction} has no value on board {}", before.to_hex());
            Ok(judge.assess(before, Some(direction), cancelled)?.ok_or_else(no_value)?)
        };
        let positions = Vec::from_iter(0..moves.len());
        let glances: Vec<Assessment> =
            in_portions(&mut judges, &positions, cancelled, glance, |share| {
                report(FIRST_PASS_SHARE * share)
            })?;
        let mut steps = Vec::from_iter(
            glances.iter().enumerate().map(|(position, &glance)| step_by(position, glance)),
        );

        let suspects = Vec::from_iter(
            positions.into_iter().filter(|&position| steps[position].grade > Grade::Good),
        );
        let games = (GAMES_FOR_ALL / suspects.len().max(1))
            .clamp(*GAMES_FOR_ONE.start(), *GAMES_FOR_ONE.end());
        let look_again = |judge: &mut Judge, &position: &usize| {
            let Step { played_on, played, .. } = steps[position];
            let mut step = step_by(
                position,
                judge.look_again(played_on, played, glances[position], games as u32)?,
            );
            if step.grade > Grade::Good {
                step.why = Some(Why::find(judge, &step, game.rules, cancelled)?);
            }
            Ok(step)
        };
        let report = |share| report(FIRST_PASS_SHARE + (1.0 - FIRST_PASS_SHARE) * share);
        for step in in_portions(&mut judges, &suspects, cancelled, look_again, report)? {
            steps[step.number - 1] = step;
        }
        Ok(steps)
    }
}

/// The results of `work` for each of `positions`. `report` hears which share of them is done.
fn in_portions<T: Send>(
    judges: &mut [Judge],
    positions: &[usize],
    cancelled: &AtomicBool,
    work: impl Fn(&mut Judge, &usize) -> Result<T, StrategyError> + Sync,
    mut report: impl FnMut(f64),
) -> Result<Vec<T>, ReviewError> {
    let mut results = Vec::with_capacity(positions.len());
    let unless_cancelled =
        |judge: &mut Judge, position: &usize| match cancelled.load(Ordering::Relaxed) {
            true => Err(ReviewError::Cancelled),
            false => work(judge, position).map_err(ReviewError::of),
        };
    for portion in positions.chunks(PORTION) {
        for result in threads::in_order(judges, portion, unless_cancelled) {
            results.push(result?);
        }
        report(results.len() as f64 / positions.len() as f64);
    }
    Ok(results)
}
