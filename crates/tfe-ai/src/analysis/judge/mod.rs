//! Each move's chance of a board's goal, and where that figure comes from. Hints, reviews and the
//! page all ask here, and [`odds`](crate::odds) start from the same answer.
//!
//! ```
//! use tfe::grid::{Grid, Rules};
//! use tfe_ai::judge::{Basis, Judge};
//!
//! let board = Grid::from_hex("edc29ab112100010")?;
//! let advice = Judge::new(Rules::default()).advise(board, &false.into())?;
//! assert_eq!((advice.target, advice.basis()), (Some(32768), Basis::Estimated));
//! assert!(advice.chances()[advice.best().unwrap() as usize] > Some(0.5));
//! # Ok::<(), tfe::strategy::StrategyError>(())
//! ```

mod advice;
mod assessment;
#[cfg(feature = "tables")]
mod cache;
mod goal;
mod network;
#[cfg(test)]
mod referee;
#[cfg(feature = "review")]
mod second_look;
#[cfg(feature = "tables")]
mod tables;
pub(crate) mod walls;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tfe::Direction;
use tfe::grid::{Grid, Rules};
use tfe::strategy::StrategyError;

#[cfg(feature = "review")]
use crate::arena::Arena;
use crate::models::expert::{Weights, built_in};
use crate::search::expert::{Care, Expert};
use crate::{GridAdviser, Hint, Spec};
pub use advice::Advice;
pub use assessment::{Assessment, Basis};
#[cfg(feature = "tables")]
pub use cache::TableCache;
pub(super) use goal::Goal;
pub(super) use network::{Attempt, Forecast};
#[cfg(feature = "tables")]
use tables::Tables;

/// Answers for one set of rules, on one thread. No answer depends on those before it.
pub struct Judge {
    rules: Rules,
    /// Rates the boards that no table holds. The usual one is made when it is first needed.
    adviser: Option<GridAdviser>,
    /// Whether no other strategy judges in place of the built-in expert.
    is_usual: bool,
    /// Those of an expert that judges in place of the built-in one.
    weights: Option<Arc<Weights>>,
    /// Gives [`hint`](Self::hint) its values, where `adviser` is not that search itself.
    expectimax: Option<GridAdviser>,
    #[cfg(feature = "tables")]
    tables: Tables,
}

impl Judge {
    /// The expert judges the boards that it plays, and `expectimax` the others. With the feature `tables`,
    /// those of up to six cells are solved in a temporary folder, which takes a moment.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            adviser: None,
            is_usual: true,
            weights: None,
            expectimax: None,
            #[cfg(feature = "tables")]
            tables: Tables::Quick(TableCache::default()),
        }
    }

    /// Also solves boards of up to nine cells, on so many `threads`. Each goal that `cache` does not
    /// hold then takes seconds when it is first met.
    #[must_use]
    #[cfg(feature = "tables")]
    pub fn solving(self, cache: TableCache, threads: usize) -> Self {
        Self { tables: Tables::All(cache, threads.max(1)), ..self }
    }

    /// The advice on `board`, which may be dead. It is worthless once `cancelled` is set.
    pub fn advise(&mut self, board: Grid, cancelled: &AtomicBool) -> Result<Advice, StrategyError> {
        let assessment = self.assess(board, None, cancelled)?;
        Ok(Advice::new(board, self.rules, assessment))
    }

    /// What `tfe hint --json` prints when no strategy is named: the hint of `expectimax`, with
    /// [`Hint::advice`].
    pub fn hint(
        &mut self,
        board: Grid,
        cancelled: &AtomicBool,
    ) -> Result<Hint<Grid>, StrategyError> {
        let rules = self.rules;
        if built_in::plays(rules) {
            let search = self.expectimax.get_or_insert_with(|| expectimax(rules));
            let hint = search.hint_on(board, rules, cancelled)?;
            return Ok(hint.with_advice(self.advise(board, cancelled)?));
        }
        let hint = self.adviser()?.hint_on(board, rules, cancelled)?;
        let exact = self.look_up(board, cancelled)?;
        let assessment =
            exact.or_else(|| Assessment::under(rules, &hint, Goal::of(board, rules), None));
        Ok(hint.with_advice(Advice::new(board, rules, assessment)))
    }

    /// From the surest source that has a value for `played`, if that is given.
    pub(super) fn assess(
        &mut self,
        board: Grid,
        played: Option<Direction>,
        cancelled: &AtomicBool,
    ) -> Result<Option<Assessment>, StrategyError> {
        let covers = |found: &Assessment| played.is_none_or(|played| found.loss(played).is_some());
        let (rules, aim) = (self.rules, Goal::of(board, self.rules));
        let board = walls::stand_ins(board)?;
        if let Some(exact) = self.look_up(board, cancelled)?.filter(covers) {
            return Ok(Some(exact));
        }
        let usual_aim = aim.filter(|_| self.is_usual);
        if let Some(found) =
            usual_aim.and_then(|aim| Assessment::estimated(rules, board, aim, None))
        {
            return Ok(Some(found));
        }
        let hint = self.adviser()?.hint_on(board, rules, cancelled)?;
        Ok(Assessment::under(rules, &hint, aim, self.weights.as_deref()).filter(covers))
    }

    /// What so many `games` make of `played`, and of each move that looked as good at a `glance`.
    /// Only the network's estimates can gain by that.
    #[cfg(feature = "review")]
    pub(super) fn look_again(
        &self,
        board: Grid,
        played: Direction,
        glance: Assessment,
        games: u32,
    ) -> Result<Assessment, StrategyError> {
        let (Basis::Estimated, Some(goal), Some(arena)) =
            (glance.basis, glance.aim, Arena::of(self.rules))
        else {
            return Ok(glance);
        };
        let weights =
            self.weights.as_ref().map_or_else(|| built_in(self.rules), |own| Ok(Some(own)))?;
        let forecast = weights.and_then(|weights| Forecast::new(weights, goal, &arena));
        let forecast = forecast.ok_or("the weights give no chances")?;
        let (board, mut chances) = (arena.board_of(walls::stand_ins(board)?), glance.outlooks);
        let is_rival =
            |way: &Direction| glance.outlooks[*way as usize] >= glance.outlooks[played as usize];
        let mut highest: f32 = 0.0;
        for way in Direction::ALL.into_iter().filter(is_rival) {
            let Some(chance) = &mut chances[way as usize] else { continue };
            *chance = second_look::chance(&forecast, board, way, *chance, games)?;
            highest = highest.max(*chance);
        }
        let chances = chances.map(|chance| Some(chance?.min(highest)));
        let favourite = Direction::ALL
            .into_iter()
            .filter(is_rival)
            .find(|&way| chances[way as usize] == Some(highest));
        let played_out =
            Assessment::of_chances(Basis::Played, goal, chances, favourite.unwrap_or(glance.best));
        Ok(Assessment { risks: glance.risks, ..played_out })
    }

    fn adviser(&mut self) -> Result<&mut GridAdviser, StrategyError> {
        let adviser = match self.adviser.take() {
            Some(adviser) => adviser,
            None => match built_in(self.rules)? {
                Some(weights) => GridAdviser::new(Expert::new(&weights.network, Care::JUDGING)),
                None => expectimax(self.rules),
            },
        };
        Ok(self.adviser.insert(adviser))
    }

    #[cfg_attr(not(feature = "tables"), expect(unused_variables))]
    fn look_up(
        &self,
        board: Grid,
        cancelled: &AtomicBool,
    ) -> Result<Option<Assessment>, StrategyError> {
        #[cfg(feature = "tables")]
        return self.tables.assess(board, self.rules, cancelled);
        #[cfg(not(feature = "tables"))]
        Ok(None)
    }

    /// The same with `strategy` in place of the usual sources. They still judge the boards that a
    /// table with a target does not hold.
    #[cfg(feature = "review")]
    pub(super) fn by(mut self, strategy: &Spec) -> Result<Self, StrategyError> {
        let rater = strategy.clone().under(self.rules)?;
        #[cfg(feature = "tables")]
        {
            self.tables = Tables::of(strategy, self.rules)?;
            if matches!(self.tables, Tables::Given(_)) {
                return Ok(self);
            }
        }
        self.is_usual = false;
        (self.adviser, self.weights) = (Some(rater.adviser(1)), strategy.expert_weights());
        self.adviser()?
            .meaning()
            .ok_or_else(|| format!("{strategy} gives no values to judge by"))?;
        Ok(self)
    }
}

fn expectimax(rules: Rules) -> GridAdviser {
    let spec = "expectimax".parse::<Spec>().and_then(|spec| spec.under(rules));
    spec.expect("it is in the catalogue, and plays under any rules").adviser(1)
}
