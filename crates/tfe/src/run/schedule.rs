//! Where each game of a run starts and ends.

use std::sync::Arc;

use crate::stats::{Outcome, Plan, Starts};
use crate::{Board, SeededGame};

/// A [`Plan`] with the boards that it starts on: all that it takes to play a run's games by other
/// means. [`Run::schedule`](super::Run::schedule) gives it.
#[derive(Clone, Debug)]
pub struct Schedule {
    pub(crate) plan: Plan,
    starts: Arc<[Board]>,
}

impl Schedule {
    pub(crate) fn new(plan: Plan, starts: Arc<[Board]>) -> Self {
        Self { plan: Plan { starts: Starts::of(&starts), ..plan }, starts }
    }

    /// The games to play.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The boards that the games take in turn; none for new games.
    pub fn starts(&self) -> &[Board] {
        &self.starts
    }

    /// Game `index` before its first move.
    #[inline]
    pub fn game(&self, index: u64) -> SeededGame {
        self.plan.game(index, self.start(index))
    }

    /// Whether `game` is lost, or has reached the tile that it is played until.
    #[inline]
    pub fn is_finished(&self, game: &SeededGame) -> bool {
        self.plan.is_reached_on(game.board()) || game.is_over()
    }

    /// Whether `board` has the sum of tiles to save at. A game saves its first such board.
    pub fn saves(&self, board: Board) -> bool {
        self.plan.saves(board)
    }

    #[inline]
    pub(super) fn start(&self, index: u64) -> Option<Board> {
        let turn = index.checked_rem(self.starts.len() as u64)?;
        Some(self.starts[turn as usize]).filter(|&board| board != Board::EMPTY)
    }

    /// `game` with what follows from its index and last board filled in.
    #[inline]
    pub(super) fn complete(&self, game: Outcome) -> Outcome {
        let reached_until = self.plan.is_reached_on(game.board);
        Outcome { start: self.start(game.index), reached_until, ..game }
    }
}
