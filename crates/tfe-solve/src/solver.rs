//! Builds an exact table at a path, or finishes one that was begun there.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use rayon::ThreadPool;
use tfe::files::{IfExists, OutputFile, free_memory};

use crate::error::{SolveError, bad_data};
use crate::passes::{self, Movers, Needs, Passes, SolveProgress, WorkFolder, Workers};
use crate::problem::Problem;
use crate::slots::Slots;
use crate::table::SolvedTable;

/// Solves a [`Problem`] into a file. The bytes are the same on any number of threads, and however
/// often the work is interrupted and resumed.
pub struct Solver {
    slots: Slots,
    path: PathBuf,
    output: OutputFile,
    folder: WorkFolder,
    pool: ThreadPool,
    state: State,
}

/// What there is to go on from.
enum State {
    Nothing,
    Unfinished,
    Finished(Box<SolvedTable>),
}

impl Solver {
    /// Claims `path`, and refuses work that would not fit on its disk or in memory. With 0 `threads`
    /// it uses all cores.
    pub fn new(
        problem: Problem,
        path: impl AsRef<Path>,
        if_exists: IfExists,
        threads: usize,
    ) -> Result<Self, SolveError> {
        let path = path.as_ref();
        let slots = Slots::new(problem.checked()?)?;
        let output = OutputFile::claim(path, if_exists).map_err(SolveError::at(path))?;
        let folder = WorkFolder::beside(path);
        let state = State::of(&slots.problem, path, &folder, if_exists)?;
        let pool = passes::pool(threads)?;
        let solver = Self { slots, path: path.to_owned(), output, folder, pool, state };
        if !matches!(solver.state, State::Finished(_)) {
            solver.ensure_room()?;
        }
        Ok(solver)
    }

    /// About how much disk and memory the work takes.
    pub fn needs(&self) -> Needs {
        Needs::of(&self.slots, self.pool.current_num_threads())
    }

    fn ensure_room(&self) -> Result<(), SolveError> {
        let needs = self.needs();
        let to_write =
            needs.disk_bytes.saturating_sub(self.folder.bytes() + self.output.draft_length());
        self.output.ensure_room(to_write).map_err(SolveError::at(&self.path))?;
        match free_memory() {
            Some(free) if free < needs.memory_bytes => {
                Err(SolveError::Memory { needed: needs.memory_bytes, free })
            }
            _ => Ok(()),
        }
    }

    /// Does the work, and calls `report` after each layer. Once `cancelled` is set, it saves its
    /// place and returns [`SolveError::Cancelled`].
    pub fn run(
        self,
        cancelled: &AtomicBool,
        report: impl FnMut(SolveProgress),
    ) -> Result<SolvedTable, SolveError> {
        self.run_with(Movers::fastest, cancelled, report)
    }

    fn run_with(
        mut self,
        movers: fn(&Slots) -> Movers,
        cancelled: &AtomicBool,
        mut report: impl FnMut(SolveProgress),
    ) -> Result<SolvedTable, SolveError> {
        let at_path = SolveError::at(&self.path);
        match self.state {
            State::Finished(table) => return self.folder.clear().map(|()| *table).map_err(at_path),
            State::Nothing => self.folder.begin(&self.slots.problem).map_err(&at_path)?,
            State::Unfinished => {}
        }
        Passes {
            slots: &self.slots,
            movers: movers(&self.slots),
            workers: Workers { pool: &self.pool, cancelled },
            folder: &self.folder,
            path: &self.path,
            draft: self.output.lasting_draft(),
            report: &mut report,
        }
        .run()?;
        self.output.publish_draft().and_then(|()| self.folder.clear()).map_err(at_path)?;
        SolvedTable::open(&self.path)
    }
}

impl State {
    fn of(
        problem: &Problem,
        path: &Path,
        folder: &WorkFolder,
        if_exists: IfExists,
    ) -> Result<Self, SolveError> {
        if if_exists == IfExists::Overwrite {
            return Ok(Self::Nothing);
        }
        let refuse = |cause: io::Error| Err(SolveError::at(path)(cause));
        let other_problem =
            |other: &Problem| refuse(bad_data(format!("it is for {other}, not {problem}")));
        let is_written = path.metadata().is_ok_and(|file| file.len() > 0);
        let finished = is_written
            .then(|| SolvedTable::open(path).and_then(|table| table.check().map(|()| table)));
        match (finished, folder.problem().map_err(SolveError::at(path))?) {
            (_, Some(_)) if if_exists != IfExists::Resume => {
                refuse(io::Error::new(ErrorKind::AlreadyExists, "an unfinished table exists"))
            }
            (_, Some(other)) if other != *problem => other_problem(&other),
            (Some(Ok(table)), _) if table.problem() == problem => {
                Ok(Self::Finished(Box::new(table)))
            }
            // Any file at the path is one that this work was told to replace.
            (_, Some(_)) => Ok(Self::Unfinished),
            (Some(table), None) => other_problem(table?.problem()),
            (None, None) => Ok(Self::Nothing),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Formation;

    #[test]
    fn the_tables_of_lines_give_the_bytes_of_the_plain_moves() {
        let folder = tempfile::tempdir().unwrap();
        let picture = |text: &str| text.parse::<Formation>().unwrap();
        let whole = |rows, columns| Formation::whole_board(rows, columns).unwrap();
        for problem in [
            Problem::target(picture("..../.tff/.fff/ffff"), 16),
            Problem::target(picture("..../t..t/ffff/ffff"), 16),
            Problem::target(picture("f..f/f..f/f..f/f..f"), 8),
            Problem::target(picture("ffff/f..f/f..f/ffff"), 16),
            Problem::target(whole(2, 2), 16),
            Problem::target(whole(4, 2), 16),
            Problem::target(whole(3, 3), 8),
            Problem::score(whole(2, 3)),
        ] {
            let problem = problem.unwrap();
            let checksum = |movers: fn(&Slots) -> Movers| {
                let path = folder.path().join("table");
                let solver = Solver::new(problem.clone(), path, IfExists::Overwrite, 1).unwrap();
                assert!(!matches!(Movers::fastest(&solver.slots), Movers::Plain));
                solver.run_with(movers, &AtomicBool::new(false), drop).unwrap().checksum()
            };
            assert_eq!(checksum(Movers::fastest), checksum(|_| Movers::Plain), "{problem}");
        }
    }
}
