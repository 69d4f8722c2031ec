//! Stands in for a player that could not be made, and says why at its first move.

use tfe::grid::GridTurn;
use tfe::strategy::{StrategyError, Turn};

use super::{GridRater, Meaning, Rater, Rating, Unit};

const MEANING: Meaning = Meaning::new("nothing", Unit::Other, "missing");

pub(crate) struct Unable(pub String);

impl Rater for Unable {
    fn meaning(&self) -> Meaning {
        MEANING
    }

    fn rate(&mut self, _: &mut Turn) -> Result<Rating, StrategyError> {
        Err(self.0.as_str().into())
    }
}

impl GridRater for Unable {
    fn meaning(&self) -> Meaning {
        MEANING
    }

    fn rate(&mut self, _: &mut GridTurn) -> Result<Rating, StrategyError> {
        Err(self.0.as_str().into())
    }
}
