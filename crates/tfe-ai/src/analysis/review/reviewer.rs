//! Judges every move of a game.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};

use tfe::replays::PlayedGame;

use super::goal::Goal;
use super::{Judge, Review, Step};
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
    pub(super) fn of(cause: impl Display) -> Self {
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

    /// How many moves are judged at once.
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
        let judges = (0..threads::useful(self.threads))
            .map(|_| Judge::new(game.rules, self.strategy.as_ref()));
        let mut judges = judges.collect::<Result<Vec<_>, _>>()?;
        let moves = game.transcript.moves();
        let goal_at = |position: usize| Goal::of(moves[position].before);
        let judge_move = |judge: &mut Judge, &position: &usize| {
            let made = &moves[position];
            let assessment = judge.assess(made.before, made.direction, cancelled)?;
            Ok(Step::new(position + 1, made, game.possible_moves(position), assessment))
        };
        let mut steps = Vec::with_capacity(moves.len());
        let positions = Vec::from_iter(0..moves.len());
        for stage in positions.chunk_by(|&first, &second| goal_at(first) == goal_at(second)) {
            #[cfg(feature = "tables")]
            let _scratch = self.solve_if_small(game, goal_at(stage[0]), &mut judges, cancelled)?;
            for portion in stage.chunks(PORTION) {
                if cancelled.load(Ordering::Relaxed) {
                    return Err(ReviewError::Cancelled);
                }
                for step in threads::in_order(&mut judges, portion, judge_move) {
                    steps.push(step?);
                }
                report(steps.len() as f64 / moves.len() as f64);
            }
        }
        Ok(steps)
    }

    /// Hands the `judges` a table for `goal`, unless a strategy was named.
    #[cfg(feature = "tables")]
    fn solve_if_small(
        &self,
        game: &PlayedGame,
        goal: Goal,
        judges: &mut [Judge],
        cancelled: &AtomicBool,
    ) -> Result<Option<super::small_boards::Scratch>, ReviewError> {
        if self.strategy.is_some() {
            return Ok(None);
        }
        let scratch =
            super::small_boards::Scratch::solve(game.rules, goal.tile(), judges.len(), cancelled)?;
        for judge in judges {
            judge.table = scratch.as_ref().map(|scratch| scratch.table.clone());
        }
        Ok(scratch)
    }
}
