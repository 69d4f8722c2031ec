//! A training from its settings to its file.

mod exam;
mod ground;
mod learner;
mod round;
mod settings;
mod tally;

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use tfe::files::IfExists;
use tfe::grid::Rules;

use crate::models::ntuple::error::NetworkError;
use crate::models::ntuple::file::{Output, Snapshot, Stored};
use crate::models::ntuple::history::History;
use crate::models::ntuple::memory::ensure_free;
use crate::models::ntuple::recipe::{Budget, Method};
use crate::models::ntuple::shape::Shape;
use crate::models::ntuple::tables::Tables;
use exam::Examiner;
use round::Progress;
pub use settings::Settings;

pub(super) const DEFAULT_CHECKPOINT: Duration = Duration::from_secs(120);

/// A training that has been checked and can start. It has not allocated its network yet.
pub struct Training {
    output: Output,
    stored: Option<Stored>,
    shape: Shape,
    history: History,
    threads: usize,
    checkpoint: Duration,
}

/// What a training left in its file. It serialises to what `tfe train --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trained {
    /// The patterns, between commas.
    pub patterns: String,
    /// Where each stage after the first begins.
    pub stages: Vec<u32>,
    /// Whether it was cancelled before its budget was spent.
    pub partial: bool,
    /// Eight hex digits that depend on every stored number.
    pub checksum: String,
    /// All its training, that before a resume included.
    #[serde(flatten)]
    pub history: History,
}

impl Training {
    /// Checks the settings, that `path` can be written, and that the network fits in memory and
    /// on the disk.
    pub fn new(
        path: impl AsRef<Path>,
        if_exists: IfExists,
        settings: Settings,
    ) -> Result<Self, NetworkError> {
        let path = path.as_ref();
        let output = Output::claim(path, if_exists)?;
        let resumes = if_exists == IfExists::Resume && output.present_bytes() > 0;
        let stored = resumes.then(|| Stored::open(path)).transpose()?;
        let shape = settings.shape_after(stored.as_ref().map(|stored| &stored.shape))?;
        let mut history = stored.as_ref().map(|stored| stored.history.clone()).unwrap_or_default();
        history.legs.extend(settings.leg_after(history.legs.last(), resumes)?);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = settings.threads.unwrap_or(cores).max(1);
        let checkpoint = settings.checkpoint.unwrap_or(DEFAULT_CHECKPOINT);
        let training = Self { output, stored, shape, history, threads, checkpoint };
        ensure_free(training.memory())?;
        training.output.ensure_room(training.memory(), training.may_save_twice())?;
        Ok(training)
    }

    /// The network's patterns and stages.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// What it learns to play.
    pub fn rules(&self) -> Rules {
        let spawns = self.history.legs.last().map(|leg| leg.recipe.new_tiles());
        Rules::new(self.shape.size, spawns.unwrap_or_default())
    }

    /// The training so far. Its last leg is the one to come.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The bytes of memory that the network needs, and of disk that its file does.
    pub fn memory(&self) -> u64 {
        Tables::bytes(&self.shape, self.is_coherent())
    }

    fn may_save_twice(&self) -> bool {
        let budget = self.history.legs.last().map(|leg| leg.budget);
        !matches!(budget, Some(Budget::Time(time)) if time < self.checkpoint)
    }

    fn is_coherent(&self) -> bool {
        self.history.legs.last().is_some_and(|leg| leg.recipe.method == Method::Tc)
    }

    /// Trains, and saves at each checkpoint and at the end. `watch` is called on this thread many
    /// times a second; returning `Break` saves and stops.
    pub fn run(
        mut self,
        mut watch: impl FnMut(&History) -> ControlFlow<()>,
    ) -> Result<Trained, NetworkError> {
        let four_chance = self.rules().as_standard();
        let tables = Tables::new(self.shape.clone(), self.is_coherent())?;
        let mut progress = Progress { history: self.history, recent: Default::default() };
        let mut examiner = Examiner::new(self.threads, four_chance);
        match self.stored {
            Some(stored) => {
                stored.read_into(&tables)?;
                examiner.examine(&tables, progress.history.games)?;
            }
            None => {
                let each = progress.leg().recipe.optimism / (8 * self.shape.patterns.len()) as f32;
                let first_stage = &tables.weights()[..self.shape.weights_per_stage() as usize];
                first_stage.iter().for_each(|weight| weight.set(each));
            }
        }
        loop {
            let flow =
                round::train(&tables, &mut progress, self.threads, self.checkpoint, &mut watch)?;
            let partial = progress.leg().spent() < 1.0;
            let is_last = flow.is_break() || !partial;
            if is_last {
                progress.close_point();
            }
            examiner.examine(&tables, progress.history.games)?;
            let checksum = self.output.save(&Snapshot {
                tables: &tables,
                history: &progress.history,
                largest_known_tile: progress.history.largest_known_tile(),
                inherits: true,
            })?;
            if is_last {
                let (patterns, stages) = (self.shape.to_string(), self.shape.stages);
                return Ok(Trained {
                    patterns,
                    stages,
                    partial,
                    checksum,
                    history: progress.history,
                });
            }
        }
    }
}
