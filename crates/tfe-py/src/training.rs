//! A training on a thread of its own, which Python's half watches.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use serde::Serialize;
use tfe::files::IfExists;
use tfe_ai::ntuple::{Budget, Method, Point};
use tfe_ai::{expert, ntuple};

use crate::background::{Stop, no_thread, receive};
use crate::convert::{failed, invalid, json};
use crate::files::if_exists;
use crate::network::network_error;

const BETWEEN_REPORTS: Duration = Duration::from_millis(250);

/// The fields of `tfe2048._training.Course`.
#[derive(FromPyObject)]
pub struct Course {
    path: PathBuf,
    model: Option<String>,
    size: Option<String>,
    spawns: Option<String>,
    games: Option<u64>,
    seconds: Option<f64>,
    seed: Option<u64>,
    threads: usize,
    resume: bool,
    overwrite: bool,
    recipe: Recipe,
}

/// The keys of `tfe2048._training.Recipe`, each of which is there.
#[derive(Default, FromPyObject, PartialEq)]
#[pyo3(from_item_all)]
struct Recipe {
    net: Option<String>,
    stages: Option<Vec<u32>>,
    method: Option<String>,
    alpha: Option<f32>,
    lambda_: Option<f32>,
    decay: Option<f32>,
    steps: Option<Vec<f32>>,
    optimism: Option<f32>,
    restarts: Option<u32>,
}

#[derive(Serialize)]
struct Progress<'a> {
    share: f64,
    games: u64,
    moves: u64,
    seconds: f64,
    point: Option<&'a Point>,
}

struct Reporter {
    outbox: SyncSender<String>,
    stop: Arc<Stop>,
    last: Option<Instant>,
}

impl Reporter {
    /// A report that nobody waits for is dropped.
    fn report(&mut self, progress: Progress) -> ControlFlow<()> {
        if self.last.is_none_or(|last| last.elapsed() >= BETWEEN_REPORTS) {
            self.last = Some(Instant::now());
            _ = self.outbox.try_send(serde_json::to_string(&progress).unwrap_or_default());
        }
        if self.stop.is_set() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Trains, and gives the JSON of `tfe train`.
type Work = Box<dyn FnOnce(Reporter) -> PyResult<String> + Send>;

impl Course {
    fn prepare(self) -> PyResult<Work> {
        let time = self.seconds.map(Duration::try_from_secs_f64).transpose().map_err(invalid)?;
        let budget = self.games.map(Budget::Games).or(time.map(Budget::Time));
        let size = self.size.as_deref().map(str::parse).transpose().map_err(invalid)?;
        let spawns = self.spawns.as_deref().map(str::parse).transpose().map_err(invalid)?;
        let if_exists = if self.resume { IfExists::Resume } else { if_exists(self.overwrite) };
        let resumes_expert = || self.resume && expert::Training::can_resume(&self.path);
        if self.model.as_deref().map_or_else(resumes_expert, |model| model == "expert") {
            if self.recipe != Recipe::default() {
                return Err(invalid("the expert has one recipe; such options are for n-tuples"));
            }
            let mut settings = expert::Settings::default();
            (settings.budget, settings.seed, settings.threads) =
                (budget, self.seed, Some(self.threads));
            (settings.size, settings.spawns) = (size, spawns);
            return expert::Training::new(self.path, if_exists, settings)
                .map(expert_work)
                .map_err(network_error);
        }
        let mut settings = self.recipe.settings()?;
        (settings.budget, settings.seed, settings.threads) =
            (budget, self.seed, Some(self.threads));
        (settings.size, settings.spawns) = (size, spawns);
        ntuple::Training::new(self.path, if_exists, settings)
            .map(ntuple_work)
            .map_err(network_error)
    }
}

impl Recipe {
    fn settings(self) -> PyResult<ntuple::Settings> {
        let method = |name: String| match name.as_str() {
            "td" => Ok(Method::Td),
            "tc" => Ok(Method::Tc),
            _ => Err(invalid(format!("method is 'td' or 'tc', not {name:?}"))),
        };
        let mut settings = ntuple::Settings::default();
        settings.method = self.method.map(method).transpose()?;
        (settings.patterns, settings.stages, settings.steps) = (self.net, self.stages, self.steps);
        (settings.alpha, settings.lambda, settings.decay) = (self.alpha, self.lambda_, self.decay);
        (settings.optimism, settings.restarts) = (self.optimism, self.restarts);
        Ok(settings)
    }
}

fn expert_work(training: expert::Training) -> Work {
    Box::new(move |mut reporter| {
        let trained = training.run(
            |&expert::History { games, moves, seconds, ref legs, ref curve, .. }| {
                let share = legs.last().map_or(0.0, expert::Leg::spent).min(1.0);
                reporter.report(Progress { share, games, moves, seconds, point: curve.last() })
            },
        );
        json(&trained.map_err(network_error)?)
    })
}

fn ntuple_work(training: ntuple::Training) -> Work {
    Box::new(move |mut reporter| {
        let trained = training.run(
            |&ntuple::History { games, moves, seconds, ref legs, ref curve, .. }| {
                let share = legs.last().map_or(0.0, ntuple::Leg::spent).min(1.0);
                reporter.report(Progress { share, games, moves, seconds, point: curve.last() })
            },
        );
        json(&trained.map_err(network_error)?)
    })
}

#[pyclass(module = "tfe2048._native")]
pub struct Trainer {
    /// A Python object must be `Sync`.
    reports: Mutex<Receiver<String>>,
    stop: Arc<Stop>,
    worker: Option<JoinHandle<PyResult<String>>>,
}

#[pymethods]
impl Trainer {
    #[new]
    fn new(py: Python, course: Course) -> PyResult<Self> {
        let (work, stop) = (py.detach(|| course.prepare())?, Arc::<Stop>::default());
        let (outbox, reports) = mpsc::sync_channel(1);
        let reporter = Reporter { outbox, stop: Arc::clone(&stop), last: None };
        let worker = thread::Builder::new().spawn(|| work(reporter)).map_err(no_thread)?;
        Ok(Self { reports: Mutex::new(reports), stop, worker: Some(worker) })
    }

    /// As JSON, or `None` once the training has ended.
    fn next_progress(&mut self, py: Python) -> PyResult<Option<String>> {
        receive(py, self.reports.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Has a training that is under way save and stop. Gives its JSON.
    fn finish(&mut self, py: Python) -> PyResult<String> {
        self.stop.set();
        let worker = self.worker.take().ok_or_else(|| failed("the training is finished"))?;
        py.detach(|| worker.join()).map_err(|_| failed("the training has crashed"))?
    }
}
