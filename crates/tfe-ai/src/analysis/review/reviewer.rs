//! Judges every move of a game.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};

use tfe::PlayedMove;
use tfe::replays::PlayedGame;

use super::{Review, Step};
use crate::judge::Judge;
use crate::{Spec, threads};

/// So many moves pass between two reports of progress.
const PORTION: usize = 128;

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

    fn steps(
        &self,
        game: &PlayedGame,
        cancelled: &AtomicBool,
        mut report: impl FnMut(f64),
    ) -> Result<Vec<Step>, ReviewError> {
        let threads = threads::useful(self.threads);
        let judges = Judge::team(game.rules, self.strategy.as_ref(), threads);
        let mut judges = judges.map_err(ReviewError::of)?;
        let moves = game.transcript.moves();
        let judge_move = |judge: &mut Judge, &position: &usize| {
            let made @ PlayedMove { before, direction, .. } = &moves[position];
            let assessment = judge.assess(*before, Some(*direction), cancelled);
            let assessment = assessment.map_err(ReviewError::of)?.ok_or_else(|| {
                ReviewError::of(format!("{direction} has no value on board {}", before.to_hex()))
            })?;
            Ok(Step::new(position + 1, made, game.possible_moves(position), assessment))
        };
        let mut steps = Vec::with_capacity(moves.len());
        for portion in Vec::from_iter(0..moves.len()).chunks(PORTION) {
            if cancelled.load(Ordering::Relaxed) {
                return Err(ReviewError::Cancelled);
            }
            for step in threads::in_order(&mut judges, portion, judge_move) {
                steps.push(step?);
            }
            report(steps.len() as f64 / moves.len() as f64);
        }
        Ok(steps)
    }
}
