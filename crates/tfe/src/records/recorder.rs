//! Plays a run while writing its games to a file.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::error::{Problem, RecordError};
use super::reader::MOST_LISTED_MOVES;
use super::resume::{Wanted, open_to_append, take_stock};
use super::row::{Place, Row};
use super::writer::{Format, Writer};
use crate::files::{IfExists, OutputFile};
use crate::grid::{AnyBoard, Grid, GridStrategy};
use crate::run::{
    AlreadyPlayed, AnyStrategy, Contender, Delivery, Failure, FinishedRun, Run, RunError,
};
use crate::stats::{Comparison, Plan, Summary};
use crate::strategy::Strategy;

/// A claimed file that takes each game as it finishes.
pub struct Recorder {
    path: PathBuf,
    output: OutputFile,
    /// Not opened before there is something to write, so that an old file lasts until then.
    file: Option<File>,
    writer: Writer,
    resumes: bool,
}

impl Recorder {
    /// Claims `path`, whose extension (`.jsonl` or `.csv`) sets the format.
    pub fn new(path: impl AsRef<Path>, if_exists: IfExists) -> Result<Self, RecordError> {
        let path = path.as_ref();
        Self::claim(path, if_exists).map_err(|problem| problem.at(path, None))
    }

    fn claim(path: &Path, if_exists: IfExists) -> Result<Self, Problem> {
        let (format, resumes) = (Format::of(path)?, if_exists == IfExists::Resume);
        if resumes && format == Format::Csv {
            return Err(Problem::ExportOnly);
        }
        let output = OutputFile::claim(path, if_exists).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Problem::Exists,
            ErrorKind::ResourceBusy => Problem::InUse,
            _ => error.into(),
        })?;
        // The file is there from the start, for whoever wants to follow it.
        output.open_in_place()?;
        Ok(Self { path: path.to_owned(), output, file: None, writer: Writer::new(format), resumes })
    }

    /// [`Run::play_with`], recorded. A resumed run's summary covers the earlier games too.
    pub fn play_with<S: Strategy>(
        self,
        run: Run,
        make: impl Fn() -> S + Sync,
    ) -> Result<Summary, RunError> {
        self.record_run(run, make)
    }

    /// [`Run::compare`], recorded. A resumed comparison covers the earlier games too.
    pub fn compare(self, run: Run, contenders: &[Contender]) -> Result<Comparison, RunError> {
        self.record_comparison(run, contenders)
    }

    /// [`play_with`](Self::play_with) for a run [with other rules](Run::with_rules).
    pub fn play_on_grid<S: GridStrategy>(
        self,
        run: Run<Grid>,
        make: impl Fn() -> S + Sync,
    ) -> Result<Summary<Grid>, RunError<Grid>> {
        self.record_run(run, make)
    }

    /// [`compare`](Self::compare) for a run [with other rules](Run::with_rules).
    pub fn compare_on_grid(
        self,
        run: Run<Grid>,
        contenders: &[Contender<Grid>],
    ) -> Result<Comparison<Grid>, RunError<Grid>> {
        self.record_comparison(run, contenders)
    }

    fn record_run<B: AnyBoard, S: AnyStrategy<B>>(
        mut self,
        run: Run<B>,
        make: impl Fn() -> S + Sync,
    ) -> Result<Summary<B>, RunError<B>> {
        let plans = [run.schedule.plan.clone()];
        let wanted =
            Wanted { plans: &plans, keep_moves: run.keep_moves, make: &|_| Box::new(make()) };
        let already = self.prepare(&wanted).map_err(stopped)?;
        let written = Written::of(&already);
        let mut store = |delivery: Delivery<B>| Ok(self.store(&plans, delivery, &written)?);
        let summary = run.continue_with(already, Some(&mut store), &|| Box::new(make()))?;
        self.close(summary.partial).map_err(stopped)?;
        Ok(summary)
    }

    fn record_comparison<B: AnyBoard>(
        mut self,
        run: Run<B>,
        contenders: &[Contender<B>],
    ) -> Result<Comparison<B>, RunError<B>> {
        let plans = Vec::from_iter(run.schedules_of(contenders).into_iter().map(|each| each.plan));
        if plans.is_empty() {
            return run.compare(contenders);
        }
        let make = |position: usize| -> Box<dyn AnyStrategy<B>> { (contenders[position].make)() };
        let wanted = Wanted { plans: &plans, keep_moves: run.keep_moves, make: &make };
        let already = self.prepare(&wanted).map_err(stopped)?;
        let written = Written::of(&already);
        let mut store = |delivery: Delivery<B>| Ok(self.store(&plans, delivery, &written)?);
        let comparison = run.continue_comparing(already, Some(&mut store), contenders)?;
        self.close(comparison.strategies.iter().any(|summary| summary.partial)).map_err(stopped)?;
        Ok(comparison)
    }

    /// Writes one finished run, or several of the same games as a comparison. The file is replaced
    /// whole or not at all; with [`IfExists::Resume`] it must hold nothing.
    pub fn save(mut self, runs: &[FinishedRun<impl AnyBoard>]) -> Result<(), RecordError> {
        /// Games to a write, which bounds the text in memory.
        const CHUNK: usize = 1024;
        Plan::same_games(runs.iter().map(|run| run.schedule().plan()))
            .map_err(RecordError::NotComparable)?;
        let listed =
            runs.iter().flat_map(FinishedRun::games).filter(|game| game.move_list.is_some());
        self.ensure_room_for(listed.map(|game| game.moves).max())?;
        if self.resumes && self.path.metadata().is_ok_and(|file| file.len() > 0) {
            return Err(Problem::Exists.at(&self.path, None));
        }
        let saved = self.output.replace(|draft| {
            for (position, run) in runs.iter().enumerate() {
                let (plan, place) = (run.schedule().plan(), place(position, runs.len()));
                let row = |game| Row::new(plan, place, game, run.backend(), run.seconds());
                for games in run.games().chunks(CHUNK) {
                    self.writer.append(draft, games.iter().map(row))?;
                }
            }
            Ok(())
        });
        saved.map_err(|error| self.blame(error))
    }

    fn ensure_room_for(&self, listed_moves: Option<u32>) -> Result<(), RecordError> {
        let too_many = listed_moves.filter(|&moves| moves > MOST_LISTED_MOVES);
        too_many.map_or(Ok(()), |moves| Err(Problem::TooManyMoves(moves).at(&self.path, None)))
    }

    fn prepare<B: AnyBoard>(
        &mut self,
        wanted: &Wanted<B>,
    ) -> Result<AlreadyPlayed<B>, RecordError> {
        self.ensure_room_for(wanted.plans[0].max_moves.filter(|_| wanted.keep_moves))?;
        if !self.resumes {
            return Ok(AlreadyPlayed::nothing(&wanted.plans[0], wanted.plans.len()));
        }
        let (already, end) = take_stock(&self.path, wanted)?;
        self.file = Some(open_to_append(&mut self.output, end).map_err(|error| self.blame(error))?);
        Ok(already)
    }

    fn store(
        &mut self,
        plans: &[Plan],
        delivery: Delivery<impl AnyBoard>,
        written: &Written,
    ) -> Result<(), RecordError> {
        let Delivery { games, seconds, backend } = delivery;
        let games = (0..plans.len()).cycle().zip(games);
        let new =
            games.filter(|&(position, game)| !written.unpaired.contains(&(game.index, position)));
        let rows = new.map(|(position, game)| {
            Row::new(
                &plans[position],
                place(position, plans.len()),
                game,
                backend,
                written.seconds + seconds,
            )
        });
        let appended =
            opened(&mut self.file, &self.output).and_then(|file| self.writer.append(file, rows));
        appended.map_err(|error| self.blame(error))
    }

    fn close(mut self, partial: bool) -> Result<(), RecordError> {
        // A shard can be whole with no game in it, and then it replaces the old file too.
        if partial && self.file.is_none() {
            return Ok(());
        }
        // Network file systems report a full disk only now.
        let synced = opened(&mut self.file, &self.output).and_then(File::sync_data);
        synced.map_err(|error| self.blame(error))
    }

    fn blame(&self, error: io::Error) -> RecordError {
        Problem::from(error).at(&self.path, None)
    }
}

/// What new rows need to know of those that the file holds.
struct Written {
    seconds: f64,
    /// The index and the strategy's position of games that are delivered, but written already.
    unpaired: HashSet<(u64, usize)>,
}

impl Written {
    fn of<B>(already: &AlreadyPlayed<B>) -> Self {
        let unpaired = already.unpaired.iter().flat_map(|(&index, games)| {
            (0..games.len())
                .filter(|&position| games[position].is_some())
                .map(move |position| (index, position))
        });
        Self { seconds: already.seconds, unpaired: unpaired.collect() }
    }
}

/// The file to append to, which is emptied if this is its first use.
fn opened<'a>(file: &'a mut Option<File>, output: &OutputFile) -> io::Result<&'a File> {
    match file {
        Some(file) => Ok(file),
        None => {
            let fresh = output.open_in_place()?;
            fresh.set_len(0)?;
            Ok(file.insert(fresh))
        }
    }
}

fn place(position: usize, strategies: usize) -> Option<Place> {
    (strategies > 1).then_some(Place { number: position as u32 + 1, total: strategies as u32 })
}

fn stopped<B>(error: RecordError) -> RunError<B> {
    RunError { failure: Failure::Output(error.into()), finished: Vec::new() }
}
