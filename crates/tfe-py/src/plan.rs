//! Which games to play.

use pyo3::prelude::*;
use tfe::Board;
use tfe::run::{Run, Schedule};
use tfe::stats::Shard;

use crate::convert::{self, Array, array, invalid};
use crate::memory::collect;

/// The fields of `tfe2048._plan.Plan`.
#[derive(FromPyObject)]
pub struct Plan {
    /// Of the whole run.
    pub count: u64,
    pub seed: u64,
    four_chance: f64,
    #[pyo3(from_py_with = boards)]
    starts: Vec<Board>,
    until: Option<u32>,
    pub save_at: Option<u32>,
    pub keep_moves: bool,
    /// From 1 to `shards`.
    shard: u32,
    shards: u32,
}

/// The arguments of a `tfe2048._plan.Plan` for a whole run.
#[derive(IntoPyObject)]
pub struct NewPlan<'py> {
    count: u64,
    seed: u64,
    four_chance: f64,
    starts: Array<'py, u8>,
    until: Option<u32>,
    save_at: Option<u32>,
    keep_moves: bool,
}

fn boards(exponents: &Bound<PyAny>) -> PyResult<Vec<Board>> {
    convert::boards(&exponents.extract()?)
}

impl Plan {
    pub fn run<'a>(&self) -> PyResult<Run<'a>> {
        let mut run = Run::new(self.count)
            .seed(self.seed)
            .four_chance(convert::chance(self.four_chance)?)
            .starts(self.starts.iter().copied())
            .keep_moves(self.keep_moves)
            .shard(Shard::new(self.shard, self.shards).map_err(invalid)?);
        if let Some(tile) = self.until {
            run = run.until(tile);
        }
        if let Some(sum) = self.save_at {
            run = run.save_at(sum);
        }
        Ok(run)
    }
}

impl<'py> NewPlan<'py> {
    pub fn of(py: Python<'py>, schedule: &Schedule, keep_moves: bool) -> PyResult<Self> {
        let plan = schedule.plan();
        let starts = collect(schedule.starts().iter().map(|board| board.exponents()))?;
        Ok(Self {
            count: plan.count,
            seed: plan.seed,
            four_chance: plan.four_chance.probability(),
            starts: array(py, &[starts.len(), 4, 4], starts.into_flattened()),
            until: plan.until,
            save_at: plan.save_at,
            keep_moves,
        })
    }
}

#[pyfunction]
pub fn random_seed() -> u64 {
    tfe::random_seed()
}
