//! Exact chances, from a table that is given or from small boards that are solved on the spot.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::TempDir;
use tfe::Direction;
use tfe::files::IfExists;
use tfe::grid::{Grid, Rules};
use tfe::strategy::StrategyError;
use tfe_solve::{Formation, Problem, SolveError, SolvedTable, Solver};

use super::{Assessment, Basis, Goal};

/// Boards of so many cells are solved in milliseconds, and larger ones in seconds.
const QUICKLY_SOLVED_CELLS: usize = 6;

pub(super) enum Tables {
    #[cfg(feature = "review")]
    None,
    #[cfg(feature = "review")]
    Given(Arc<SolvedTable>),
    /// One for each goal, as it is met. A hint that is not patient does without one that fails.
    OnTheSpot { is_patient: bool, threads: usize, by_tile: Mutex<HashMap<u32, Option<Scratch>>> },
}

/// A table in a temporary folder.
pub(super) struct Scratch {
    table: Arc<SolvedTable>,
    _folder: TempDir,
}

impl Tables {
    pub fn quick() -> Self {
        Self::OnTheSpot { is_patient: false, threads: 1, by_tile: Mutex::default() }
    }

    pub fn patient(threads: usize) -> Self {
        Self::OnTheSpot { is_patient: true, threads: threads.max(1), by_tile: Mutex::default() }
    }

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
        match self {
            #[cfg(feature = "review")]
            Self::None => Ok(None),
            #[cfg(feature = "review")]
            Self::Given(table) => Ok(Some(Arc::clone(table))),
            Self::OnTheSpot { is_patient, threads, by_tile } => {
                let is_affordable = *is_patient || rules.size.cells() <= QUICKLY_SOLVED_CELLS;
                let goal = is_affordable.then(|| Goal::of(board, rules)).flatten();
                let Some(Goal { sum: tile, .. }) = goal else { return Ok(None) };
                let mut by_tile = by_tile.lock().unwrap_or_else(PoisonError::into_inner);
                let scratch = match by_tile.entry(tile) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => match Scratch::solve(rules, tile, *threads, cancelled) {
                        Ok(scratch) => new.insert(scratch),
                        Err(error) if *is_patient => return Err(error),
                        Err(_) => return Ok(None),
                    },
                };
                Ok(scratch.as_ref().map(|scratch| Arc::clone(&scratch.table)))
            }
        }
    }
}

impl Scratch {
    /// `None` if the board is too large to solve.
    fn solve(
        rules: Rules,
        tile: u32,
        threads: usize,
        cancelled: &AtomicBool,
    ) -> Result<Option<Self>, StrategyError> {
        let Some(problem) = problem(rules, tile) else { return Ok(None) };
        let folder = tempfile::tempdir()?;
        let solver = Solver::new(problem, folder.path().join("table"), IfExists::Fail, threads)?;
        Ok(Some(Self { table: Arc::new(solver.run(cancelled, |_| {})?), _folder: folder }))
    }
}

fn problem(rules: Rules, tile: u32) -> Option<Problem> {
    let board = Formation::whole_board(rules.size.rows(), rules.size.columns()).ok()?;
    Some(Problem::target(board, tile).ok()?.with_four_chance(rules.spawns.four_chance()?))
}
