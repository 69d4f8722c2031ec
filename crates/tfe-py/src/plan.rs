//! Which games to play.

use pyo3::prelude::*;
use tfe::grid::{AnyBoard, Grid, Rules, Size};
use tfe::run::{Run, Schedule};
use tfe::stats::Shard;

use crate::convert::{Array, Input, invalid};
use crate::memory::try_collect;
use crate::rules::{self, NamedRules, boards_array, cells_of};

/// The fields of `tfe2048._plan.Plan`.
#[derive(FromPyObject)]
pub struct Plan {
    /// Of the whole run.
    pub count: u64,
    pub seed: u64,
    #[pyo3(from_py_with = rules::rules)]
    pub rules: Rules,
    #[pyo3(from_py_with = boards)]
    starts: Vec<Grid>,
    until: Option<u32>,
    max_moves: Option<u32>,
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
    rules: NamedRules,
    starts: Array<'py, u8>,
    until: Option<u32>,
    max_moves: Option<u32>,
    save_at: Option<u32>,
    keep_moves: bool,
}

/// From an array `(n, rows, columns)`.
fn boards(array: &Bound<PyAny>) -> PyResult<Vec<Grid>> {
    let (_, rows, columns): (usize, _, _) = array.getattr("shape")?.extract()?;
    rules::grids(Size::new(rows, columns).map_err(invalid)?, &array.extract::<Input<u8>>()?)
}

impl Plan {
    /// For what knows only 4x4.
    pub fn standard_run<'a>(&self) -> PyResult<Run<'a>> {
        let chance =
            self.rules.as_standard().ok_or_else(|| invalid("this needs the standard rules"))?;
        let starts = self.starts.iter().map(|&board| board.try_into().map_err(invalid));
        self.set_up(Run::new(self.count).four_chance(chance).starts(try_collect(starts)?))
    }

    pub fn run<'a>(&self) -> PyResult<Run<'a, Grid>> {
        let run = Run::with_rules(self.count, self.rules).try_starts(self.starts.iter().copied());
        self.set_up(run.map_err(invalid)?)
    }

    fn set_up<'a, B: AnyBoard>(&self, run: Run<'a, B>) -> PyResult<Run<'a, B>> {
        let shard = Shard::new(self.shard, self.shards).map_err(invalid)?;
        let mut run = run.seed(self.seed).keep_moves(self.keep_moves).shard(shard);
        if let Some(moves) = self.max_moves {
            run = run.max_moves(moves);
        }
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
    pub fn of(py: Python<'py>, schedule: &Schedule<Grid>, keep_moves: bool) -> PyResult<Self> {
        let plan = schedule.plan();
        let size = plan.rules().size;
        let starts = cells_of(size, schedule.starts().iter().copied())?;
        Ok(Self {
            count: plan.count,
            seed: plan.seed,
            rules: plan.rules().into(),
            starts: boards_array(py, size, starts),
            until: plan.until,
            max_moves: plan.max_moves,
            save_at: plan.save_at,
            keep_moves,
        })
    }
}

#[pyfunction]
pub fn random_seed() -> u64 {
    tfe::random_seed()
}
