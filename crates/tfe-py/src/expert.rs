//! Training the expert, and building its tables.

use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::PyFileExistsError;
use pyo3::prelude::*;
use tfe::files::IfExists;
use tfe_ai::expert::{Settings, TablesBuilder, Training};
use tfe_ai::ntuple::Budget;

use crate::background::{Stop, interruptible};
use crate::convert::{invalid, json};
use crate::files::if_exists;
use crate::network::network_error;

#[derive(FromPyObject)]
pub struct Course {
    path: PathBuf,
    games: Option<u64>,
    seconds: Option<f64>,
    seed: Option<u64>,
    threads: usize,
    resume: bool,
    overwrite: bool,
}

/// The JSON of `tfe train --model expert`.
#[pyfunction]
pub fn train_expert(py: Python, course: Course) -> PyResult<String> {
    let time = course.seconds.map(Duration::try_from_secs_f64).transpose().map_err(invalid)?;
    let mut settings = Settings::default();
    settings.budget = course.games.map(Budget::Games).or(time.map(Budget::Time));
    (settings.seed, settings.threads) = (course.seed, Some(course.threads));
    let if_exists = if course.resume { IfExists::Resume } else { if_exists(course.overwrite) };
    let stop = Stop::default();
    let go_on =
        |_: &_| if stop.is_set() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let train = || Training::new(&course.path, if_exists, settings)?.run(go_on);
    json(&interruptible(py, &stop, train)?.map_err(network_error)?)
}

#[pyfunction]
pub fn build_expert_tables(
    py: Python,
    path: PathBuf,
    rounds: Option<u64>,
    threads: usize,
    resume: bool,
    overwrite: bool,
) -> PyResult<()> {
    let builder = TablesBuilder::new(path)
        .rounds(rounds.unwrap_or(TablesBuilder::DEFAULT_ROUNDS))
        .threads(threads)
        .if_exists(if resume { IfExists::Resume } else { if_exists(overwrite) });
    let stop = Stop::default();
    let built = interruptible(py, &stop, || builder.build(&stop.0, |_| {}))?;
    built.map(drop).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => PyFileExistsError::new_err(format!(
            "{error}; keep it with resume=True or replace it with overwrite=True"
        )),
        ErrorKind::InvalidData => invalid(format!("{error}; start again with overwrite=True")),
        _ => error.into(),
    })
}
