//! A spec's move values and whole games, as arrays to learn from.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use tfe_ai::{Spec, Step, Trajectory};

use crate::background::{Stop, interruptible};
use crate::convert::{self, Array, Input, action_of, array, by_action, failed, invalid};
use crate::memory::{check_free, collect, filled, room_for};
use crate::plan::Plan;

/// By action, with NaN where it is illegal.
#[pyfunction]
pub fn move_values<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    spec: &str,
    four_chance: f64,
    threads: usize,
) -> PyResult<Array<'py, f32>> {
    let (boards, chance) = (convert::boards(&boards)?, convert::chance(four_chance)?);
    let (mut values, stop) = (filled([0.0; 4], boards.len())?, Stop::default());
    interruptible(py, &stop, || {
        let spec: Spec = spec.parse().map_err(invalid)?;
        spec.move_values(&boards, chance, threads, &stop.0, &mut values).map_err(invalid)?;
        values.iter_mut().for_each(|values| *values = by_action(*values));
        PyResult::Ok(())
    })??;
    Ok(array(py, &[boards.len(), 4], values.into_flattened()))
}

/// The arguments of `tfe2048.Trajectories`.
#[derive(IntoPyObject)]
pub struct NewTrajectories<'py> {
    boards: Array<'py, u8>,
    actions: Array<'py, i64>,
    rewards: Array<'py, i32>,
    values: Array<'py, f32>,
    indices: Array<'py, i64>,
    lengths: Array<'py, i64>,
    final_boards: Array<'py, u8>,
}

/// One item for each move of `games`.
fn column<T>(games: &[Trajectory], item: impl Fn(&Step) -> T) -> PyResult<Vec<T>> {
    let mut items = room_for(games.iter().map(|game| game.steps.len()).sum())?;
    items.extend(games.iter().flat_map(|game| &game.steps).map(item));
    Ok(items)
}

impl<'py> NewTrajectories<'py> {
    fn of(py: Python<'py>, games: &[Trajectory]) -> PyResult<Self> {
        let boards = column(games, |step| step.board.exponents())?;
        let values = column(games, |step| by_action(step.values))?;
        let final_boards = collect(games.iter().map(|game| game.last.exponents()))?;
        let (count, moves) = (games.len(), boards.len());
        Ok(Self {
            boards: array(py, &[moves, 4, 4], boards.into_flattened()),
            actions: array(py, &[moves], column(games, |step| action_of(step.direction).into())?),
            rewards: array(py, &[moves], column(games, |step| step.points as i32)?),
            values: array(py, &[moves, 4], values.into_flattened()),
            indices: array(py, &[count], collect(games.iter().map(|game| game.index as i64))?),
            lengths: array(
                py,
                &[count],
                collect(games.iter().map(|game| game.steps.len() as i64))?,
            ),
            final_boards: array(py, &[count, 4, 4], final_boards.into_flattened()),
        })
    }
}

#[pyclass(module = "tfe2048._native")]
pub struct SpecTrajectories {
    /// A Python object must be `Sync`.
    games: Mutex<tfe_ai::Trajectories>,
    chunk_moves: usize,
}

#[pymethods]
impl SpecTrajectories {
    #[new]
    fn new(
        py: Python,
        spec: &str,
        plan: Plan,
        threads: usize,
        chunk_moves: usize,
    ) -> PyResult<Self> {
        let spec: Spec = py.detach(|| spec.parse()).map_err(invalid)?;
        let games = tfe_ai::Trajectories::new(&spec, &plan.standard_run()?);
        Ok(Self { games: Mutex::new(games.threads(threads).chunk_moves(chunk_moves)), chunk_moves })
    }

    /// `None` once all games are given.
    fn next_chunk<'py>(&mut self, py: Python<'py>) -> PyResult<Option<NewTrajectories<'py>>> {
        check_free(self.chunk_moves * size_of::<Step>())?;
        let games = self.games.get_mut().unwrap_or_else(PoisonError::into_inner);
        let stop = Stop::default();
        let chunk = interruptible(py, &stop, || games.next_chunk(&stop.0))?.map_err(failed)?;
        (!chunk.is_empty()).then(|| NewTrajectories::of(py, &chunk)).transpose()
    }
}
