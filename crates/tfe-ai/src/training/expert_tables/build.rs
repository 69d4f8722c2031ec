//! Building the tables, in a way that can stop and go on.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tfe::files::{IfExists, OutputFile};

use super::checkpoint::Work;
use crate::models::expert_tables::{FILE, MOST_SLOTS, Tables, ensure_same_rounds, sections};
use crate::threads;
use crate::training::expert::habit::Tolls;
use crate::training::expert::learning_rate;

/// A round meets about this many patterns that are worth a slot of their own.
const SLOTS_FOR_A_ROUND: u64 = 4096;

/// Saving a gigabyte this often takes a few per cent of the time.
const SAVE_INTERVAL: Duration = Duration::from_secs(120);

/// Builds the file for `expert:tables=PATH`, which a longer training of the network supersedes. The same rounds give the same bytes, on any number of
/// threads and however often the work is stopped.
#[derive(Clone, Debug)]
pub struct TablesBuilder {
    path: PathBuf,
    rounds: u64,
    threads: usize,
    if_exists: IfExists,
}

/// A finished file of tables.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltTables {
    /// Its size.
    pub bytes: u64,
    /// Eight hex digits, which are part of the fingerprint of games played with it.
    pub checksum: String,
}

impl TablesBuilder {
    /// The rounds of self-play, each of about 60,000 moves, unless [`rounds`](Self::rounds) says otherwise.
    pub const DEFAULT_ROUNDS: u64 = 16_000;

    /// Tables at `path`, where nothing may be yet. Unfinished work lies beside it, in `PATH.work`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let (rounds, if_exists) = (Self::DEFAULT_ROUNDS, IfExists::Fail);
        Self { path: path.into(), rounds, threads: 0, if_exists }
    }

    /// More rounds take longer and give better tables. At least one is played.
    #[must_use]
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds: rounds.max(1), ..self }
    }

    /// How many threads work at once; 0, the default, is one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// `Resume` finishes unfinished work, and otherwise checks and keeps a finished file.
    #[must_use]
    pub fn if_exists(self, if_exists: IfExists) -> Self {
        Self { if_exists, ..self }
    }

    /// Does the work, and tells `progress` the share done after each round.
    ///
    /// Once `cancelled` is set, it saves the work and gives `None`. An error names its file, and
    /// has the kind `AlreadyExists` where [`if_exists`](Self::if_exists) refuses one.
    pub fn build(
        &self,
        cancelled: &AtomicBool,
        mut progress: impl FnMut(f64),
    ) -> io::Result<Option<BuiltTables>> {
        let mut work_path = self.path.clone();
        work_path.as_mut_os_string().push(".work");
        let (in_tables, in_work) = (naming(&self.path), naming(&work_path));
        let mut output = OutputFile::claim(&self.path, self.if_exists).map_err(in_tables)?;
        let mut checkpoint = OutputFile::claim(&work_path, self.if_exists).map_err(in_work)?;
        let mut work = match self.if_exists {
            IfExists::Resume if holds_something(&work_path) => {
                Work::load(&work_path, self.rounds).map_err(in_work)?
            }
            IfExists::Resume if holds_something(&self.path) => {
                let tables = Tables::load(&self.path).map_err(in_tables)?;
                ensure_same_rounds(tables.rounds, self.rounds).map_err(in_tables)?;
                return self.built(tables.checksum);
            }
            _ => Work::begin(self.rounds, self.slots()).map_err(in_tables)?,
        };
        let checkpoint_bytes = size_of_val(&*work.self_play.learner.slots) as u64;
        let file_bytes =
            (size_of_val(&*work.self_play.model.corrections) + work.packed_network.len()) as u64;
        let checkpoints_to_come = if holds_something(&work_path) { 1 } else { 2 };
        output
            .ensure_room(checkpoints_to_come * checkpoint_bytes + file_bytes)
            .map_err(in_tables)?;

        let threads = threads::useful(if self.threads == 0 { usize::MAX } else { self.threads });
        let mut last_save = Instant::now();
        while work.rounds_done < work.rounds {
            let stops = cancelled.load(Ordering::Relaxed);
            if stops || last_save.elapsed() >= SAVE_INTERVAL {
                checkpoint.replace(|file| work.save(file)).map_err(in_work)?;
                last_save = Instant::now();
            }
            if stops {
                return Ok(None);
            }
            let rate = learning_rate(work.rounds_done as f32 / work.rounds as f32);
            work.self_play.play_round(work.rounds_done, rate, Tolls::Lasting, threads);
            work.rounds_done += 1;
            progress(work.rounds_done as f64 / work.rounds as f64);
        }
        let written = output.replace(|file| write(file, &work));
        let checksum = written.map_err(in_tables)?;
        match std::fs::remove_file(&work_path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(in_work(error)),
            _ => self.built(checksum),
        }
    }

    fn slots(&self) -> usize {
        let wanted = self.rounds.saturating_mul(SLOTS_FOR_A_ROUND).min(MOST_SLOTS as u64);
        (wanted as usize).next_power_of_two()
    }

    fn built(&self, checksum: u32) -> io::Result<Option<BuiltTables>> {
        let bytes = self.path.metadata().map_err(naming(&self.path))?.len();
        Ok(Some(BuiltTables { bytes, checksum: format!("{checksum:08x}") }))
    }
}

/// Gives the checksum.
fn write(file: &File, work: &Work) -> io::Result<u32> {
    let corrections = &work.self_play.model.corrections;
    sections::write(
        file,
        &FILE,
        work.version,
        &[&work.rounds.to_le_bytes(), &work.packed_network, bytemuck::cast_slice(corrections)],
    )
}

fn holds_something(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error + Copy {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
