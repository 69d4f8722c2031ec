//! Records, reports and lists of boards on disk.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyFileExistsError;
use pyo3::prelude::*;
use tfe::files::{IfExists, OutputFile};
use tfe::grid::{Grid, Rules};
use tfe::notation::BoardReader;
use tfe::records::{Problem, RecordError, Recorder, grids};
use tfe::run::FinishedRun;

use crate::convert::{Array, invalid};
use crate::ledger::{Ledger, NewGames};
use crate::memory::try_collect;
use crate::plan::NewPlan;
use crate::played::Played;
use crate::rules::{self, boards_array, cells_of};

pub fn if_exists(overwrite: bool) -> IfExists {
    if overwrite { IfExists::Overwrite } else { IfExists::Fail }
}

/// The `OSError` of this kind.
pub fn os_error(path: &Path, cause: &io::Error) -> PyErr {
    let path = path.display();
    if cause.kind() == ErrorKind::AlreadyExists {
        return PyFileExistsError::new_err(format!("{path} exists; overwrite=True replaces it"));
    }
    io::Error::new(cause.kind(), format!("{path}: {cause}")).into()
}

fn record_error(error: RecordError) -> PyErr {
    let RecordError::File { path, problem, .. } = &error else { return invalid(error) };
    match problem {
        Problem::Io(cause) => os_error(path, cause),
        Problem::Exists => os_error(path, &ErrorKind::AlreadyExists.into()),
        Problem::InUse => io::Error::new(ErrorKind::ResourceBusy, error.to_string()).into(),
        _ => invalid(error),
    }
}

#[pyfunction]
pub fn save_records(py: Python, runs: Vec<Played>, path: PathBuf, overwrite: bool) -> PyResult<()> {
    let runs = try_collect(runs.iter().map(Played::finished))?;
    py.detach(|| Recorder::new(path, if_exists(overwrite))?.save(&runs)).map_err(record_error)
}

/// The parts of a `tfe2048._games.Played`.
#[derive(IntoPyObject)]
pub struct Loaded<'py> {
    strategy: String,
    label: Option<String>,
    fingerprint: Option<String>,
    plan: NewPlan<'py>,
    games: NewGames<'py>,
}

impl<'py> Loaded<'py> {
    fn of(py: Python<'py>, run: &FinishedRun<Grid>) -> PyResult<Self> {
        let plan = run.schedule().plan();
        let mut ledger = Ledger::new(&plan.games(), plan.rules().size)?;
        run.games().iter().try_for_each(|game| ledger.enter(game))?;
        let mut games = ledger.close(py, run.seconds(), run.backend().to_owned())?;
        // The time of some games is not that of all.
        let all_are_timed = run.games().iter().all(|game| game.time.is_some());
        games.thread_seconds = games.thread_seconds.filter(|_| all_are_timed);
        let keep_moves = run.games().iter().all(|game| game.move_list.is_some());
        Ok(Self {
            strategy: plan.strategy.clone(),
            label: plan.label.clone(),
            fingerprint: plan.fingerprint.clone(),
            plan: NewPlan::of(py, run.schedule(), keep_moves)?,
            games,
        })
    }
}

#[pyfunction]
pub fn load_records(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<Vec<Loaded<'_>>> {
    let runs = py.detach(|| grids::load(&paths)).map_err(record_error)?;
    runs.iter().map(|run| Loaded::of(py, run)).collect()
}

#[pyfunction]
pub fn save_text(py: Python, text: &str, path: PathBuf, overwrite: bool) -> PyResult<()> {
    let write = |mut file: &File| file.write_all(text.as_bytes());
    py.detach(|| OutputFile::claim(&path, if_exists(overwrite))?.replace(write))
        .map_err(|cause| os_error(&path, &cause))
}

#[pyfunction]
pub fn read_boards(
    py: Python<'_>,
    path: PathBuf,
    exponents: bool,
    #[pyo3(from_py_with = rules::rules)] rules: Rules,
) -> PyResult<Array<'_, u8>> {
    let file = File::open(&path).map_err(|cause| os_error(&path, &cause))?;
    let path = path.display();
    let list = py.detach(|| BoardReader::new().exponents(exponents).read_grids(file, rules));
    let rows = list.map_err(|error| invalid(format!("{path}: {error}")))?.rows;
    let boards = try_collect(rows.into_iter().map(|row| {
        row.board.map_err(|error| invalid(format!("{path}, line {}: {error}", row.line)))
    }))?;
    Ok(boards_array(py, rules.size, cells_of(rules.size, boards.into_iter())?))
}
