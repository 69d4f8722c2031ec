//! Exact chances, from a table that is given or from small boards that are solved on the spot.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tfe::Direction;
use tfe::grid::{Grid, Rules};
use tfe::strategy::StrategyError;
use tfe_solve::{SolveError, SolvedTable};

use super::cache::{QUICKLY_SOLVED_CELLS, TableCache};
use super::{Assessment, Basis, Goal};

#[derive(Clone)]
pub(super) enum Tables {
    #[cfg(feature = "review")]
    None,
    #[cfg(feature = "review")]
    Given(Arc<SolvedTable>),
    /// Only those that take a moment, and none that fails.
    Quick(TableCache),
    /// All that can be solved, on so many threads.
    All(TableCache, usize),
}

impl Tables {
    /// The table of `spec`, if it has one with a target.
    #[cfg(feature = "review")]
    pub fn of(spec: &crate::Spec, rules: Rules) -> Result<Self, StrategyError> {
        let table = spec.table().filter(|table| table.problem().target_tile().is_some());
        match table.as_ref().map(|table| table.problem().rules()) {
            Some(own) if own.spawns != rules.spawns => {
                Err(format!("the table is for {own}, not {rules}").into())
            }
            _ => Ok(table.map_or(Self::None, Self::Given)),
        }
    }

    /// `None` if no table holds `board`.
    pub fn assess(
        &self,
        board: Grid,
        rules: Rules,
        cancelled: &AtomicBool,
    ) -> Result<Option<Assessment>, StrategyError> {
        let Some(table) = self.table_for(board, rules, cancelled)? else { return Ok(None) };
        let chances = match table.values_on_grid(board) {
            Ok(values) => values.map(|value| Some(value? as f32)),
            Err(SolveError::OtherBoard(_)) => return Ok(None),
            Err(error) => return Err(error.into()),
        };
        let goal_of = |target: u32| match target.is_power_of_two() {
            true => Goal::another(target, board),
            false => Goal::of_sum(target),
        };
        let goal = table.problem().target_tile().map(goal_of);
        let first = Direction::ALL.into_iter().find(|&way| chances[way as usize].is_some());
        let assess = |(goal, first)| Assessment::of_chances(Basis::Exact, goal, chances, first);
        Ok(goal.zip(first).map(assess))
    }

    fn table_for(
        &self,
        board: Grid,
        rules: Rules,
        cancelled: &AtomicBool,
    ) -> Result<Option<Arc<SolvedTable>>, StrategyError> {
        let solved = |cache: &TableCache, threads| {
            let goal = Goal::of(board, rules);
            goal.map_or(Ok(None), |goal| cache.table(rules, goal, threads, cancelled))
        };
        match self {
            #[cfg(feature = "review")]
            Self::None => Ok(None),
            #[cfg(feature = "review")]
            Self::Given(table) => Ok(Some(Arc::clone(table))),
            Self::Quick(_) if rules.size.cells() > QUICKLY_SOLVED_CELLS => Ok(None),
            Self::Quick(cache) => Ok(solved(cache, 1).unwrap_or(None)),
            Self::All(cache, threads) => solved(cache, *threads),
        }
    }
}
