//! The reviews of one game and of many.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use tfe::grid::Rules;
use tfe::replays::GameReader;
use tfe_ai::Spec;
use tfe_ai::judge::TableCache;
use tfe_ai::review::{Overview, Review, Reviewer, Survey, read_game};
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
    strategy: Option<String>,
    index: Option<u64>,
    player: Option<String>,
    #[pyo3(from_py_with = rules::rules)]
    rules: Rules,
    exponents: bool,
    threads: usize,
}

impl Request {
    fn tools(self) -> PyResult<(Reviewer, GameReader)> {
        let strategy =
            self.strategy.map(|spec| spec.parse::<Spec>()).transpose().map_err(invalid)?;
        let reviewer = Reviewer::new().strategy(strategy).threads(self.threads);
        let reader = GameReader::new().rules(self.rules).exponents(self.exponents);
        Ok((reviewer.cache(TableCache::of_user()), reader.index(self.index).player(self.player)))
    }

    fn review(self, source: &Source, stop: &Stop) -> PyResult<Review> {
        let (reviewer, reader) = self.tools()?;
        let read = |source: &mut dyn Read| read_game(&reader, source, &stop.0);
        let game = match source {
            Source::Content(bytes) => read(&mut &bytes[..]).map_err(invalid)?,
            Source::File(path) => {
                let mut file = File::open(path).map_err(|cause| os_error(path, &cause))?;
                read(&mut file).map_err(|error| invalid(format!("{}: {error}", path.display())))?
            }
        };
        reviewer.review(&game, &stop.0, |_| {}).map_err(invalid)
    }

    fn survey(self, sources: &[Source], all: bool, stop: &Stop) -> PyResult<Overview> {
        let ((reviewer, reader), unheard) = (self.tools()?, &mut |_: &str, _| {});
        let mut survey = Survey::new(reviewer, reader, &stop.0).all(all);
        for (place, source) in sources.iter().enumerate() {
            let added = match source {
                Source::Content(bytes) => survey.add(&format!("#{place}"), &bytes[..], unheard),
                Source::File(path) => survey.add_path(path, unheard),
            };
            added.map_err(invalid)?;
        }
        survey.finish().map_err(invalid)
    }
}

#[pyclass(frozen, module = "tfe2048._native")]
pub struct Reviewed(Review);

#[pymethods]
impl Reviewed {
    #[new]
    fn new(py: Python, source: Source, request: Request) -> PyResult<Self> {
        let stop = Stop::default();
        interruptible(py, &stop, || request.review(&source, &stop))?.map(Self)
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

    fn boards_of_mistakes(&self) -> String {
        self.0.boards_of_mistakes()
    }
}

#[pyclass(frozen, module = "tfe2048._native")]
pub struct Surveyed(Overview);

#[pymethods]
impl Surveyed {
    #[new]
    fn new(py: Python, sources: Vec<Source>, all: bool, request: Request) -> PyResult<Self> {
        let stop = Stop::default();
        interruptible(py, &stop, || request.survey(&sources, all, &stop))?.map(Self)
    }

    fn json(&self) -> PyResult<String> {
        json(&self.0)
    }

    fn text(&self, top: usize) -> String {
        text::overview(&self.0, top)
    }

    fn html(&self, top: usize) -> String {
        html::overview(&self.0, top)
    }

    fn boards_of_mistakes(&self) -> String {
        self.0.boards_of_mistakes()
    }
}
