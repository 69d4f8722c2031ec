//! The player whose chances the odds are.

use std::panic::{RefUnwindSafe, UnwindSafe};

use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Board, Direction};

use super::target::Target;
use crate::Rater;
use crate::models::expert::{Network, built_in_network};
use crate::search::expert::{Care, Expert};

/// A way to play with a proven chance.
pub(super) trait Proof: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The move with the highest bound, if any has one. Always taking it makes the bound true.
    fn best_proven(&self, board: Board) -> Option<Direction>;
}

/// Makes the target when it can, and follows its proof where that reaches. Elsewhere the expert plays.
pub(super) struct Player<'a> {
    target: Target,
    proof: Option<&'a dyn Proof>,
    expert: Expert<&'static Network>,
    /// A board, and the move to make on it.
    opening: Option<(Board, Direction)>,
}

impl<'a> Player<'a> {
    pub fn new(
        target: Target,
        proof: Option<&'a dyn Proof>,
        opening: Option<(Board, Direction)>,
    ) -> Self {
        Self { target, proof, expert: Expert::new(built_in_network(), Care::MEASURING), opening }
    }
}

impl Strategy for Player<'_> {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        let board = turn.board;
        let known = (self.opening.filter(|&(start, _)| start == board).map(|(_, first)| first))
            .or_else(|| self.target.winning_move(board))
            .or_else(|| self.proof?.best_proven(board));
        known.map_or_else(|| self.expert.best_move(turn), Ok)
    }
}
