//! Building the expert's tables.

use std::io::ErrorKind;
use std::path::PathBuf;

use pyo3::exceptions::PyFileExistsError;
use pyo3::prelude::*;
use tfe::files::IfExists;
use tfe_ai::expert::TablesBuilder;

use crate::background::{Stop, interruptible};
use crate::convert::invalid;
use crate::files::if_exists;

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
