//! Hints, and a trained network's values.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use tfe::strategy::Turn;
use tfe::{GameRng, SeededGame};
use tfe_ai::Spec;
use tfe_ai::ntuple::{self, NetworkError};
use tfe_ai::search::Evaluator;

use crate::arrays::packed;
use crate::convert::{self, Array, Input, array, invalid};

#[pyclass(frozen, module = "tfe2048._native")]
pub struct Adviser(Spec);

#[pymethods]
impl Adviser {
    #[new]
    fn new(py: Python, spec: &str) -> PyResult<Self> {
        py.detach(|| spec.parse()).map(Self).map_err(invalid)
    }

    /// The JSON of `tfe hint`.
    fn hint(
        &self,
        py: Python,
        board: [u8; 16],
        four_chance: f64,
        threads: usize,
    ) -> PyResult<String> {
        let game =
            SeededGame::from_board(convert::board(board)?, 0, 0, convert::chance(four_chance)?);
        let hint = interruptible(py, |cancelled| {
            let mut adviser = self.0.adviser(threads);
            adviser.new_game(0);
            adviser.hint(&mut Turn::new(&game, &mut GameRng::new(0, 0), cancelled))
        })?;
        serde_json::to_string(&hint.map_err(|error| PyRuntimeError::new_err(error.to_string()))?)
            .map_err(invalid)
    }
}

/// Works on another thread, because Python hears Ctrl-C only on this one.
fn interruptible<T: Send>(py: Python, work: impl FnOnce(&AtomicBool) -> T + Send) -> PyResult<T> {
    let cancelled = &AtomicBool::new(false);
    py.detach(|| {
        let (outbox, inbox) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(move || outbox.send(work(cancelled)).ok());
            loop {
                match inbox.recv_timeout(Duration::from_millis(20)) {
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| cancelled.store(true, Ordering::Relaxed))?,
                    answer => return answer.map_err(invalid),
                }
            }
        })
    })
}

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

    fn values<'py>(&self, py: Python<'py>, afterstates: Input<u8>) -> PyResult<Array<'py, f32>> {
        let boards = packed(&afterstates)?;
        let mut values = vec![0.0; boards.len()];
        py.detach(|| self.0.values(&boards, &mut values));
        Ok(array(py, &[boards.len()], values))
    }
}
