//! The search as a player.

use std::sync::Arc;

use tfe::strategy::{StrategyError, Turn};

use super::{Search, Task};
use crate::models::expert::{Network, built_in};
use crate::rating::Scale;
use crate::search::Evaluator;
use crate::search::{downgrade, only_legal};
use crate::{Meaning, Rater, Rating, Unit};

pub(crate) struct Expert<J> {
    judge: Arc<J>,
    effort: u64,
    search: Search,
}

impl Expert<Network> {
    pub fn built_in(effort: u64) -> Self {
        Self::new(Arc::clone(built_in()), effort)
    }
}

impl<J> Expert<J> {
    pub fn new(judge: Arc<J>, effort: u64) -> Self {
        Self { judge, effort, search: Search::default() }
    }

    /// The work of the last search.
    pub fn boards_judged(&self) -> usize {
        self.search.graph.len()
    }
}

impl<J: Evaluator> Rater for Expert<J> {
    fn meaning(&self) -> Meaning {
        let text = "the estimated chance of getting through the next few hundred moves \
                    (a loss counts less the further off it is)";
        Meaning::new("expert", Unit::Probability, text).on(Scale::Safety)
    }

    fn rate(&mut self, turn: &mut Turn) -> Result<Rating, StrategyError> {
        let task = Task {
            judge: &*self.judge,
            effort: self.effort as f32,
            four_chance: turn.four_chance.probability() as f32,
            cancelled: turn.cancelled,
        };
        let risks = self.search.risks(downgrade(turn.board), &task)?;
        let chances = risks.map(|risk| Some(1.0 - risk?));
        Ok(Rating::new(only_legal(chances, turn.board), self.meaning()))
    }
}
