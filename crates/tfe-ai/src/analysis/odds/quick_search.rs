//! The player for boards that are not solved.

use tfe::Direction;
use tfe::strategy::{Strategy, StrategyError, Turn};

use super::games::MeteredPlayer;
use super::goal::Goal;
use crate::Survival;
use crate::search::{Expectimax, Limits};

/// One of its moves takes about as long as solving so many positions.
const COST_OF_A_MOVE: f64 = 5.0;

/// `expectimax:depth=2`, except that it makes the target whenever it can.
pub(super) struct QuickSearch {
    search: Expectimax<Survival>,
    goal: Goal,
    moves: u64,
}

impl QuickSearch {
    pub fn new(goal: Goal) -> Self {
        Self { search: Expectimax::new(Survival::default(), Limits::depth(2)), goal, moves: 0 }
    }

    pub fn values(&mut self, turn: &Turn) -> [Option<f32>; 4] {
        self.search.values(turn)
    }
}

impl Strategy for QuickSearch {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        self.moves += 1;
        self.goal.winning_move(turn.board).map_or_else(|| self.search.choose(turn), Ok)
    }
}

impl MeteredPlayer for QuickSearch {
    fn take_cost(&mut self) -> f64 {
        COST_OF_A_MOVE * std::mem::take(&mut self.moves) as f64
    }
}
