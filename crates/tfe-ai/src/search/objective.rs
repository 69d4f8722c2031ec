//! What a line of play is worth, apart from its last board.

use tfe::Bitboard;

use super::evaluator::Evaluator;

/// What a value function counts. Search must count the moves on the way to a board alike.
///
/// A move is worth its reward plus `discount` times the value of what follows. The default fits a
/// function that gives the points still to come.
///
/// ```
/// use tfe::Bitboard;
/// use tfe_ai::search::{Expectimax, Limits, Objective};
///
/// let crowding = |afterstate: Bitboard| afterstate.count_empty() as f32 - 16.0;
/// let mut objective = Objective::default();
/// (objective.per_point, objective.game_over) = (0.0, -100.0);
/// let player = Expectimax::new(objective.with_values(crowding), Limits::depth(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Objective {
    /// The reward for each point that a move scores; 1 by default.
    pub per_point: f32,
    /// The reward for any move; 0 by default.
    pub per_move: f32,
    /// The value of a lost game; 0 by default. Keep it at or below the lowest value of any board,
    /// or search would rather lose than go there.
    pub game_over: f32,
    /// How much less each later move counts, from 0 to 1; 1 by default.
    pub discount: f32,
}

impl Default for Objective {
    fn default() -> Self {
        Self { per_point: 1.0, per_move: 0.0, game_over: 0.0, discount: 1.0 }
    }
}

impl Objective {
    /// The evaluator that has this objective and the board values of `evaluator`.
    pub fn with_values<E: Evaluator>(self, evaluator: E) -> impl Evaluator + use<E> {
        WithObjective { objective: self, evaluator }
    }

    #[inline]
    pub(super) fn reward(&self, points: u32) -> f32 {
        self.per_point * points as f32 + self.per_move
    }
}

struct WithObjective<E> {
    objective: Objective,
    evaluator: E,
}

impl<E: Evaluator> Evaluator for WithObjective<E> {
    #[inline]
    fn value(&self, afterstate: Bitboard) -> f32 {
        self.evaluator.value(afterstate)
    }

    #[inline]
    fn values(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        self.evaluator.values(afterstates, values);
    }

    #[inline]
    fn reward(&self, points: u32) -> f32 {
        self.objective.reward(points)
    }

    fn game_over(&self) -> f32 {
        self.objective.game_over
    }

    fn discount(&self) -> f32 {
        self.objective.discount
    }

    fn largest_known_tile(&self) -> u32 {
        self.evaluator.largest_known_tile()
    }
}
