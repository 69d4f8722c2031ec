//! The one quantity that the expert learns and searches by.
//!
//! A board's *risk* is the chance that the game is lost from there, with a loss counting less the
//! further off it lies. Points come with survival, so the least risk is all that play aims at.

use tfe::Bitboard;

use crate::search::Evaluator;

/// A loss so many moves away counts `1/e` as much. That is about one stretch of the game: a longer
/// horizon drowns the differences between moves in dangers that no move changes.
pub(crate) const HORIZON: f32 = 250.0;
pub(crate) const DISCOUNT: f32 = 1.0 - 1.0 / HORIZON;

/// The risk of a board with no move left.
pub(crate) const LOST: f32 = 1.0;

/// Implements [`Evaluator`] for a model with a method `risks`. The value is minus the risk, as
/// one minus the risk would round away the differences between safe moves.
macro_rules! evaluate_by_risk {
    ($model:ty) => {
        impl $crate::search::Evaluator for $model {
            fn value(&self, afterstate: tfe::Bitboard) -> f32 {
                let mut value = [0.0];
                self.values(&[afterstate], &mut value);
                value[0]
            }

            fn values(&self, afterstates: &[tfe::Bitboard], values: &mut [f32]) {
                self.risks(afterstates, values);
                values.iter_mut().for_each(|value| *value = -*value);
            }

            fn reward(&self, _points: u32) -> f32 {
                0.0
            }

            fn game_over(&self) -> f32 {
                -$crate::models::expert::risk::LOST
            }

            fn discount(&self) -> f32 {
                $crate::models::expert::risk::DISCOUNT
            }
        }
    };
}
pub(crate) use evaluate_by_risk;

/// The risk of each afterstate, by an evaluator whose value is minus that.
pub(crate) fn find_risks(model: &impl Evaluator, afterstates: &[Bitboard], risks: &mut [f32]) {
    model.values(afterstates, risks);
    risks.iter_mut().for_each(|risk| *risk = -*risk);
}
