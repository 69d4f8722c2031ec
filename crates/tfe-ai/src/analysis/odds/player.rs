//! The player whose chances the odds are.

use std::panic::{RefUnwindSafe, UnwindSafe};

use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Board, Direction};

use super::target::Target;
use crate::Rater;
use crate::models::expert::{Network, built_in_network};
use crate::search::expert::Expert;

/// More takes longer and wins hardly more, so the work is better spent on more games.
const EFFORT: u64 = 300;

/// What a move takes, and each board that its search judges, against solving one position.
const COST_OF_A_MOVE: f64 = 0.1;
const COST_OF_A_BOARD: f64 = 0.06;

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
    pub opening: Option<(Board, Direction)>,
    /// The work so far, in solved positions.
    pub cost: f64,
    /// Whether the expert has had to move.
    pub has_left_proof: bool,
}

impl<'a> Player<'a> {
    pub fn new(target: Target, proof: Option<&'a dyn Proof>) -> Self {
        let expert = Expert::new(built_in_network(), EFFORT);
        Self { target, proof, expert, opening: None, cost: 0.0, has_left_proof: false }
    }
}

impl Strategy for Player<'_> {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        self.cost += COST_OF_A_MOVE;
        let board = turn.board;
        let known = (self.opening.filter(|&(start, _)| start == board).map(|(_, first)| first))
            .or_else(|| self.target.winning_move(board))
            .or_else(|| self.proof?.best_proven(board));
        if let Some(direction) = known {
            return Ok(direction);
        }
        self.has_left_proof = true;
        let choice = self.expert.best_move(turn);
        if turn.legal.len() > 1 {
            self.cost += COST_OF_A_BOARD * self.expert.boards_judged() as f64;
        }
        choice
    }
}
