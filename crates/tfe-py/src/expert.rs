//! The expert's values, and the building of its tables.

use std::io::ErrorKind;
use std::path::PathBuf;

use pyo3::exceptions::PyFileExistsError;
use pyo3::prelude::*;
use tfe::files::IfExists;
use tfe::grid::{Rules, Size};
use tfe_ai::Spec;
use tfe_ai::expert::{self, TablesBuilder};

use crate::background::{Stop, interruptible};
use crate::convert::{Array, Input, array, failed, invalid};
use crate::files::if_exists;
use crate::rules;

/// Without search, so many boards take some milliseconds, and need no thread to hear Ctrl-C.
const QUICK_BOARDS: usize = 1 << 17;

#[pyclass(frozen, module = "tfe2048._native")]
pub struct Appraiser(expert::Appraiser, Size);

#[pymethods]
impl Appraiser {
    #[new]
    fn new(
        py: Python,
        spec: Option<&str>,
        #[pyo3(from_py_with = rules::rules)] rules: Rules,
    ) -> PyResult<Self> {
        let load =
            || expert::Appraiser::new(spec.map(str::parse::<Spec>).transpose()?.as_ref(), rules);
        Ok(Self(py.detach(load).map_err(invalid)?, rules.size))
    }

    fn fingerprint(&self) -> String {
        self.0.fingerprint()
    }

    fn risks<'py>(
        &self,
        py: Python<'py>,
        afterstates: Input<u8>,
        effort: u64,
    ) -> PyResult<Array<'py, f32>> {
        let (grids, stop) = (rules::grids(self.1, &afterstates)?, Stop::default());
        let work = || self.0.risks(&grids, effort, &stop.0);
        let is_quick = effort == 1 && grids.len() <= QUICK_BOARDS;
        let risks = if is_quick { py.detach(work) } else { interruptible(py, &stop, work)? };
        Ok(array(py, &[grids.len()], risks.map_err(failed)?))
    }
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
