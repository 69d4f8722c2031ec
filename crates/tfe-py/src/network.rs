//! A trained network's values.

use std::path::PathBuf;

use pyo3::prelude::*;
use tfe_ai::ntuple::{self, NetworkError};
use tfe_ai::search::Evaluator;

use crate::arrays::packed;
use crate::convert::{Array, Input, array, invalid};
use crate::memory::filled;

#[pyclass(frozen, module = "tfe2048._native")]
pub struct Network(ntuple::Network);

#[pymethods]
impl Network {
    #[new]
    fn new(py: Python, path: PathBuf, stages: Vec<u32>) -> PyResult<Self> {
        py.detach(|| ntuple::Network::load_with_stages(path, &stages)).map(Self).map_err(|error| {
            match &error {
                NetworkError::File { cause, .. } if cause.raw_os_error().is_some() => {
                    std::io::Error::new(cause.kind(), error.to_string()).into()
                }
                _ => invalid(error),
            }
        })
    }

    fn fingerprint(&self) -> &str {
        self.0.checksum()
    }

    fn values<'py>(&self, py: Python<'py>, afterstates: Input<u8>) -> PyResult<Array<'py, f32>> {
        let boards = packed(&afterstates)?;
        let mut values = filled(0.0, boards.len())?;
        py.detach(|| self.0.values(&boards, &mut values));
        Ok(array(py, &[boards.len()], values))
    }
}
