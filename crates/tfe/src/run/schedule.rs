//! Where each game of a run starts and ends.

use std::sync::Arc;

use crate::Board;
use crate::grid::AnyBoard;
use crate::grid::any_board::recast;
use crate::grid::any_game::{AnyGame, State};
use crate::stats::{Outcome, Plan, Starts};

/// A [`Plan`] with the boards that it starts on: all that it takes to play a run's games by other
/// means. [`Run::schedule`](super::Run::schedule) gives it.
#[derive(Clone, Debug)]
pub struct Schedule<B = Board> {
    pub(crate) plan: Plan,
    starts: Arc<[B]>,
}

impl<B: AnyBoard> Schedule<B> {
    pub(crate) fn new(plan: Plan, starts: Arc<[B]>) -> Self {
        Self { plan: Plan { starts: Starts::of(&starts), ..plan }, starts }
    }

    /// The games to play.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The boards that the games take in turn; none for new games.
    pub fn starts(&self) -> &[B] {
        &self.starts
    }

    /// Game `index` before its first move.
    #[inline]
    pub fn game(&self, index: u64) -> B::Game {
        self.plan.game(index, self.start(index))
    }

    /// Whether `game` is lost, has reached the tile that it is played until, or is cut off.
    #[inline]
    pub fn is_finished(&self, game: &B::Game) -> bool {
        let State { board, moves, .. } = game.state();
        self.plan.stops_on(board, moves) || board.moves().is_empty()
    }

    /// Whether a game that has come so far is finished even if it has a move left.
    #[inline]
    pub fn stops_on(&self, board: B, moves: u32) -> bool {
        self.plan.stops_on(board, moves)
    }

    /// Whether `board` has the sum of tiles to save at. A game saves its first such board.
    pub fn saves(&self, board: B) -> bool {
        self.plan.saves(board)
    }

    #[inline]
    pub(super) fn start(&self, index: u64) -> Option<B> {
        let turn = index.checked_rem(self.starts.len() as u64)?;
        Some(self.starts[turn as usize]).filter(|board| board.top_exponent() > 0)
    }

    /// `game` with what follows from its index and last board filled in.
    #[inline]
    pub(super) fn complete(&self, game: Outcome<B>) -> Outcome<B> {
        let start = self.start(game.index);
        game.completed(&self.plan, start)
    }

    /// The same games on a kind of board that can hold them.
    pub(super) fn recast<C: AnyBoard>(&self) -> Schedule<C> {
        let starts = self.starts.iter().copied().map(recast).collect();
        Schedule { plan: self.plan.clone(), starts }
    }
}
