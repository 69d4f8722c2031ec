//! The review of a game.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use tfe::grid::Rules;
use tfe::replays::GameReader;
use tfe_ai::Spec;
use tfe_ai::review::{Review, Reviewer, read_game};
use tfe_report::{html, text};

use crate::background::{Stop, interruptible};
use crate::convert::{invalid, json};
use crate::files::os_error;
use crate::rules;

#[derive(FromPyObject)]
enum Source {
    Content(PyBackedBytes),
    File(PathBuf),
}

/// The fields of `tfe2048._review.Request`.
#[derive(FromPyObject)]
pub struct Request {
    source: Source,
    strategy: Option<String>,
    index: Option<u64>,
    player: Option<String>,
    #[pyo3(from_py_with = rules::rules)]
    rules: Rules,
    exponents: bool,
    threads: usize,
}

impl Request {
    fn review(self, stop: &Stop) -> PyResult<Review> {
        let strategy =
            self.strategy.map(|spec| spec.parse::<Spec>()).transpose().map_err(invalid)?;
        let reader = GameReader::new().rules(self.rules).exponents(self.exponents);
        let reader = reader.index(self.index).player(self.player);
        let read = |source: &mut dyn Read| read_game(&reader, source, &stop.0);
        let game = match &self.source {
            Source::Content(bytes) => read(&mut &bytes[..]).map_err(invalid)?,
            Source::File(path) => {
                let mut file = File::open(path).map_err(|cause| os_error(path, &cause))?;
                read(&mut file).map_err(|error| invalid(format!("{}: {error}", path.display())))?
            }
        };
        let reviewer = Reviewer::new().strategy(strategy).threads(self.threads);
        reviewer.review(&game, &stop.0, |_| {}).map_err(invalid)
    }
}

#[pyclass(frozen, module = "tfe2048._native")]
pub struct Reviewed(Review);

#[pymethods]
impl Reviewed {
    #[new]
    fn new(py: Python, request: Request) -> PyResult<Self> {
        let stop = Stop::default();
        interruptible(py, &stop, || request.review(&stop))?.map(Self)
    }

    fn json(&self) -> PyResult<String> {
        json(&self.0)
    }

    fn text(&self, top: usize) -> String {
        text::review(&self.0, top)
    }

    fn html(&self, top: usize) -> String {
        html::review(&self.0, top)
    }
}
