//! The search as a player.

use std::ops::Deref;

use tfe::strategy::{StrategyError, Turn};

use super::{Care, Search, Task};
use crate::rating::Scale;
use crate::search::{Evaluator, downgrade, only_legal};
use crate::{Meaning, Rater, Rating, Unit};

pub(crate) struct Expert<M> {
    /// Points to an evaluator whose value is minus the risk.
    model: M,
    care: Care,
    search: Search,
}

impl<M> Expert<M> {
    pub fn new(model: M, care: Care) -> Self {
        Self { model, care, search: Search::default() }
    }
}

impl<M: Deref<Target: Evaluator + Sized>> Rater for Expert<M> {
    fn meaning(&self) -> Meaning {
        let text = "the estimated chance of getting through the next few hundred moves \
                    (a loss counts less the further off it is)";
        Meaning::new("expert", Unit::Probability, text).on(Scale::Safety)
    }

    fn rate(&mut self, turn: &mut Turn) -> Result<Rating, StrategyError> {
        let task = Task {
            model: &*self.model,
            care: self.care,
            four_chance: turn.four_chance.probability() as f32,
            cancelled: turn.cancelled,
        };
        let risks = self.search.risks(downgrade(turn.board), &task)?;
        let chances = risks.map(|risk| Some(1.0 - risk?));
        Ok(Rating::new(only_legal(chances, turn.board), self.meaning()))
    }
}
