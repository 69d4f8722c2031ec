//! The search as a player.

use std::ops::Deref;
use std::sync::atomic::AtomicBool;

use tfe::grid::{GridStrategy, GridTurn, Rules};
use tfe::strategy::{StrategyError, Turn};
use tfe::{Board, Direction, Moves};

use super::{Care, Search, Task};
use crate::arena::Arena;
use crate::rating::{AnyTurn, GridRater, Scale};
use crate::search::{Evaluator, downgrade};
use crate::{Meaning, Rater, Rating, Unit};

const MEANING: Meaning = Meaning::new(
    "expert",
    Unit::Probability,
    "the estimated chance of getting through the next few hundred moves \
     (a loss counts less the further off it is)",
)
.on(Scale::Safety);

pub(crate) struct Expert<M> {
    /// Points to an evaluator whose value is minus the risk.
    model: M,
    care: Care,
    search: Search,
    /// That of the last turn.
    arena: Arena,
}

impl<M: Deref<Target: Evaluator + Sized>> Expert<M> {
    pub fn new(model: M, care: Care) -> Self {
        Self { model, care, search: Search::default(), arena: Arena::default() }
    }

    /// Tiles beyond the network's largest may merge where their stand-ins do not, or the other way
    /// round, so the `legal` moves are given.
    fn rating(
        &mut self,
        board: Board,
        legal: Moves,
        cancelled: &AtomicBool,
    ) -> Result<Rating, StrategyError> {
        let task = Task { model: &*self.model, care: self.care, arena: &self.arena, cancelled };
        let risks = self.search.risks(downgrade(board), &task)?;
        let safety = |way: Direction| risks[way as usize].map_or(0.0, |risk| 1.0 - risk);
        Ok(Rating::new(Direction::ALL.map(|way| legal.contains(way).then(|| safety(way))), MEANING))
    }

    fn rate_grid(&mut self, turn: &mut GridTurn) -> Result<Rating, StrategyError> {
        let rules = Rules::new(turn.board.size(), *turn.spawns);
        if self.arena.rules != rules {
            self.arena =
                Arena::of(rules).ok_or_else(|| format!("the expert cannot play {rules}"))?;
        }
        self.rating(self.arena.board_of(turn.board), turn.legal, turn.cancelled)
    }
}

impl<M: Deref<Target: Evaluator + Sized>> Rater for Expert<M> {
    fn meaning(&self) -> Meaning {
        MEANING
    }

    fn rate(&mut self, turn: &mut Turn) -> Result<Rating, StrategyError> {
        if self.arena.as_standard() != Some(turn.four_chance) {
            self.arena = Arena::standard(turn.four_chance);
        }
        self.rating(turn.board, turn.legal, turn.cancelled)
    }
}

impl<M: Deref<Target: Evaluator + Sized> + Send> GridRater for Expert<M> {
    fn meaning(&self) -> Meaning {
        MEANING
    }

    fn rate(&mut self, turn: &mut GridTurn) -> Result<Rating, StrategyError> {
        self.rate_grid(turn)
    }
}

impl<M: Deref<Target: Evaluator + Sized>> GridStrategy for Expert<M> {
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        turn.forced_or_best(|turn| self.rate_grid(turn))
    }
}
