//! A spec's move values and whole games, as arrays to learn from.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use tfe::grid::{AnyBoard, Grid, Rules, Size};
use tfe_ai::{Spec, Step, Trajectories, Trajectory};

use crate::background::{Stop, interruptible};
use crate::convert::{self, Array, Input, action_of, array, by_action, failed, invalid};
use crate::memory::{check_free, collect, filled, room_for};
use crate::plan::Plan;
use crate::rules::{self, boards_array};

/// By action, with NaN where it is illegal.
#[pyfunction]
pub fn move_values<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    spec: &str,
    #[pyo3(from_py_with = rules::rules)] rules: Rules,
    threads: usize,
) -> PyResult<Array<'py, f32>> {
    let count = boards.as_slice()?.len() / rules.size.cells();
    let (mut values, stop) = (filled([0.0; 4], count)?, Stop::default());
    let load = || spec.parse::<Spec>();
    let rated = if let Some(chance) = rules.as_standard() {
        let boards = convert::boards(&boards)?;
        interruptible(py, &stop, || {
            load()?.under(rules)?.spec().move_values(&boards, chance, threads, &stop.0, &mut values)
        })
    } else {
        let boards = rules::grids(rules.size, &boards)?;
        interruptible(py, &stop, || {
            load()?.under(rules)?.move_values(&boards, threads, &stop.0, &mut values)
        })
    };
    rated?.map_err(invalid)?;
    values.iter_mut().for_each(|values| *values = by_action(*values));
    Ok(array(py, &[count, 4], values.into_flattened()))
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
fn column<B, T>(games: &[Trajectory<B>], item: impl Fn(&Step<B>) -> T) -> PyResult<Vec<T>> {
    let mut items = room_for(games.iter().map(|game| game.steps.len()).sum())?;
    items.extend(games.iter().flat_map(|game| &game.steps).map(item));
    Ok(items)
}

impl<'py> NewTrajectories<'py> {
    /// `None` for no games.
    fn of<B: AnyBoard>(
        py: Python<'py>,
        size: Size,
        games: &[Trajectory<B>],
    ) -> PyResult<Option<Self>> {
        let values = column(games, |step| by_action(step.values))?;
        let (count, moves) = (games.len(), values.len());
        let (mut boards, mut final_boards) =
            (room_for(moves * size.cells())?, room_for(count * size.cells())?);
        for game in games {
            game.steps.iter().for_each(|step| convert::append(step.board, &mut boards));
            convert::append(game.last, &mut final_boards);
        }
        Ok(Some(Self {
            boards: boards_array(py, size, boards),
            actions: array(py, &[moves], column(games, |step| action_of(step.direction).into())?),
            rewards: array(py, &[moves], column(games, |step| step.points as i32)?),
            values: array(py, &[moves, 4], values.into_flattened()),
            indices: array(py, &[count], collect(games.iter().map(|game| game.index as i64))?),
            lengths: array(
                py,
                &[count],
                collect(games.iter().map(|game| game.steps.len() as i64))?,
            ),
            final_boards: boards_array(py, size, final_boards),
        })
        .filter(|_| count > 0))
    }
}

enum Games {
    Packed(Trajectories),
    Any(Trajectories<Grid>),
}

#[pyclass(module = "tfe2048._native")]
pub struct SpecTrajectories {
    /// A Python object must be `Sync`.
    games: Mutex<Games>,
    size: Size,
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
        let spec = py.detach(|| spec.under(plan.rules)).map_err(invalid)?;
        let games = if plan.rules.as_standard().is_some() {
            let games = Trajectories::new(spec.spec(), &plan.standard_run()?);
            Games::Packed(games.threads(threads).chunk_moves(chunk_moves))
        } else {
            let games = Trajectories::on_grid(spec.spec(), &plan.run()?).map_err(invalid)?;
            Games::Any(games.threads(threads).chunk_moves(chunk_moves))
        };
        Ok(Self { games: Mutex::new(games), size: plan.rules.size, chunk_moves })
    }

    /// `None` once all games are given.
    fn next_chunk<'py>(&mut self, py: Python<'py>) -> PyResult<Option<NewTrajectories<'py>>> {
        check_free(self.chunk_moves * size_of::<Step>())?;
        let stop = Stop::default();
        match self.games.get_mut().unwrap_or_else(PoisonError::into_inner) {
            Games::Packed(games) => {
                let chunk = interruptible(py, &stop, || games.next_chunk(&stop.0))?;
                NewTrajectories::of(py, self.size, &chunk.map_err(failed)?)
            }
            Games::Any(games) => {
                let chunk = interruptible(py, &stop, || games.next_chunk(&stop.0))?;
                NewTrajectories::of(py, self.size, &chunk.map_err(failed)?)
            }
        }
    }
}
