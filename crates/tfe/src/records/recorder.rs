//! Plays a run while writing its games to a file.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::error::{Problem, RecordError};
use super::resume::resume;
use super::row::Row;
use super::writer::{Format, Writer};
use crate::files::IfExists;
use crate::run::{AlreadyPlayed, Contender, Delivery, Failure, Run, RunError};
use crate::stats::{Comparison, Plan, Summary};
use crate::strategy::Strategy;

/// An open file that takes each game as it finishes.
pub struct Recorder {
    path: PathBuf,
    file: File,
    writer: Writer,
    resumes: bool,
    holds_old_data: bool,
}

impl Recorder {
    /// Opens and locks `path`, whose extension (`.jsonl` or `.csv`) sets the format.
    pub fn new(path: impl AsRef<Path>, if_exists: IfExists) -> Result<Self, RecordError> {
        let path = path.as_ref();
        Self::open(path, if_exists).map_err(|problem| problem.at(path, None))
    }

    fn open(path: &Path, if_exists: IfExists) -> Result<Self, Problem> {
        let (format, resumes) = (Format::of(path)?, if_exists == IfExists::Resume);
        if resumes && format == Format::Csv {
            return Err(Problem::ExportOnly);
        }
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Any other error means a file system without locks, as on some clusters.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Problem::InUse);
        }
        let holds_old_data = !resumes && file.metadata()?.len() > 0;
        if holds_old_data && if_exists == IfExists::Fail {
            return Err(Problem::Exists);
        }
        Ok(Self {
            path: path.to_owned(),
            file,
            writer: Writer::new(format),
            resumes,
            holds_old_data,
        })
    }

    /// [`Run::play_with`], recorded. A resumed run's summary covers the earlier games too.
    pub fn play_with<S: Strategy>(
        mut self,
        run: Run,
        make: impl Fn() -> S + Sync,
    ) -> Result<Summary, RunError> {
        let plans = [run.plan.clone()];
        let already = if self.resumes {
            resume(&self.path, &mut self.file, &run.plan, run.keep_moves).map_err(stopped)?
        } else {
            AlreadyPlayed::nothing(&run.plan)
        };
        let head_start = already.seconds;
        let mut store = |delivery: Delivery| Ok(self.store(&plans, delivery, head_start)?);
        let summary = run.continue_with(already, Some(&mut store), make)?;
        self.close(summary.partial).map_err(stopped)?;
        Ok(summary)
    }

    /// [`Run::compare`], recorded: the `strategy` column tells the rows apart.
    pub fn compare(mut self, run: Run, contenders: &[Contender]) -> Result<Comparison, RunError> {
        if self.resumes {
            return Err(stopped(Problem::ResumedComparison.at(&self.path, None)));
        }
        let plans = run.plans_of(contenders);
        let mut store = |delivery: Delivery| Ok(self.store(&plans, delivery, 0.0)?);
        let comparison = run.compare_into(contenders, Some(&mut store))?;
        self.close(comparison.strategies.iter().any(|summary| summary.partial)).map_err(stopped)?;
        Ok(comparison)
    }

    fn store(
        &mut self,
        plans: &[Plan],
        delivery: Delivery,
        head_start: f64,
    ) -> Result<(), RecordError> {
        let Delivery { games, seconds, backend } = delivery;
        let rows = plans.iter().cycle().zip(games);
        let rows = rows.map(|(plan, game)| Row::new(plan, game, backend, head_start + seconds));
        let written = self.drop_old_data().and_then(|()| self.writer.append(&self.file, rows));
        written.map_err(|error| Problem::from(error).at(&self.path, None))
    }

    fn drop_old_data(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.holds_old_data) { self.file.set_len(0) } else { Ok(()) }
    }

    fn close(mut self, partial: bool) -> Result<(), RecordError> {
        // A shard can be whole with no game in it.
        let cleared = if partial { Ok(()) } else { self.drop_old_data() };
        // Network file systems report a full disk only now.
        let synced = cleared.and_then(|()| self.file.sync_data());
        synced.map_err(|error| Problem::from(error).at(&self.path, None))
    }
}

fn stopped(error: RecordError) -> RunError {
    RunError { failure: Failure::Output(error.into()), finished: Vec::new() }
}
