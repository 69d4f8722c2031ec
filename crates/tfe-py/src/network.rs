//! N-tuple networks: their values, and files made from tables.

use std::io::ErrorKind;
use std::path::PathBuf;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use tfe_ai::ntuple::{self, GridNetwork, NetworkError, Shape};
use tfe_ai::search::{Evaluator, downgrade};

use crate::convert::{self, Array, Input, array, invalid};
use crate::files::{if_exists, os_error};
use crate::memory::{collect, filled};
use crate::rules;

pub fn network_error(error: NetworkError) -> PyErr {
    match &error {
        NetworkError::File { path, cause, .. } if cause.raw_os_error().is_some() => {
            os_error(path, cause)
        }
        NetworkError::Exists(path) => os_error(path, &ErrorKind::AlreadyExists.into()),
        NetworkError::Memory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => invalid(error),
    }
}

#[pyclass(frozen, module = "tfe2048._native")]
pub struct Network(GridNetwork);

#[pymethods]
impl Network {
    #[new]
    fn new(
        py: Python,
        path: PathBuf,
        stages: Vec<u32>,
        symmetries: Option<bool>,
    ) -> PyResult<Self> {
        py.detach(|| GridNetwork::load(path, &stages, symmetries)).map(Self).map_err(network_error)
    }

    fn fingerprint(&self) -> &str {
        self.0.checksum()
    }

    fn size(&self) -> String {
        self.0.size().to_string()
    }

    fn values<'py>(&self, py: Python<'py>, afterstates: Input<u8>) -> PyResult<Array<'py, f32>> {
        let Some(network) = self.0.as_standard() else {
            let grids = rules::grids(self.0.size(), &afterstates)?;
            let mut values = filled(0.0, grids.len())?;
            py.detach(|| self.0.values(&grids, &mut values));
            return Ok(array(py, &[grids.len()], values));
        };
        let boards = collect(convert::boards(&afterstates)?.into_iter().map(downgrade))?;
        let mut values = filled(0.0, boards.len())?;
        py.detach(|| network.values(&boards, &mut values));
        Ok(array(py, &[boards.len()], values))
    }
}

/// `tables` has one for each of `patterns`, and then again for each further stage.
#[pyfunction]
pub fn save_network(
    py: Python,
    patterns: &str,
    stages: Vec<u32>,
    tables: Vec<Input<f32>>,
    path: PathBuf,
    overwrite: bool,
) -> PyResult<()> {
    let tables = tables.iter().map(Input::as_slice).collect::<Result<Vec<_>, _>>()?;
    let shape = patterns.parse().and_then(|shape: Shape| shape.with_stages(&stages));
    // The tables are copied before any other Python thread can write to them.
    let network = shape.and_then(|shape| ntuple::Network::from_tables(shape, &tables));
    py.detach(|| network?.save(path, if_exists(overwrite))).map_err(network_error)
}
