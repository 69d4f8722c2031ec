//! Builds an exact table at a path, or finishes one that was begun there.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use rayon::ThreadPool;
use tfe::files::{IfExists, OutputFile, free_memory};

use crate::error::{SolveError, bad_data};
use crate::file::Store;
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
    earlier: EarlierWork,
}

/// What there is to go on from.
enum EarlierWork {
    Nothing,
    Unfinished,
    Finished,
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
        let slots = Slots::new(problem.checked()?.played_out())?;
        let output = OutputFile::claim(path, if_exists).map_err(SolveError::at(path))?;
        let folder = WorkFolder::beside(path);
        let earlier = EarlierWork::of(&slots.problem, path, &folder, if_exists)?;
        let pool = passes::pool(threads)?;
        let solver = Self { slots, path: path.to_owned(), output, folder, pool, earlier };
        if !matches!(solver.earlier, EarlierWork::Finished) {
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
        match self.earlier {
            EarlierWork::Finished => {
                // An attempt to replace the table may have left its work. An empty draft is removed.
                self.folder.clear().map_err(&at_path)?;
                self.output.lasting_draft().set_len(0).map_err(&at_path)?;
                return SolvedTable::open(&self.path);
            }
            EarlierWork::Nothing => self.folder.begin(&self.slots.problem).map_err(&at_path)?,
            EarlierWork::Unfinished => {}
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

impl EarlierWork {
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
        let finished = is_written.then(|| {
            let store = Store::open(path)?;
            store.check().map_err(SolveError::at(path)).map(|()| store.slots.problem)
        });
        // An older file states the problem of a whole board with a cut-off.
        let asks_the_same = |other: &Problem| other.clone().played_out() == *problem;
        match (finished, folder.problem().map_err(SolveError::at(path))?) {
            (_, Some(_)) if if_exists != IfExists::Resume => {
                refuse(io::Error::new(ErrorKind::AlreadyExists, "an unfinished table exists"))
            }
            (_, Some(begun)) if !asks_the_same(&begun) => other_problem(&begun),
            (Some(Ok(solved)), _) if solved == *problem => Ok(Self::Finished),
            // Any file at the path is one that this work was told to replace.
            (_, Some(begun)) if begun == *problem => Ok(Self::Unfinished),
            (_, Some(_)) | (None, None) => Ok(Self::Nothing),
            (Some(Ok(solved)), None) if asks_the_same(&solved) => Ok(Self::Finished),
            (Some(solved), None) => other_problem(&solved?),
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

    /// The smallest table whose stored values the cut-off spoiled is too large for a fixture.
    #[test]
    fn the_values_that_a_cut_off_spoiled_are_never_given() {
        let folder = tempfile::tempdir().unwrap();
        let board = Formation::whole_board(2, 4).unwrap();
        let problem = Problem::target(board.clone(), 128).unwrap();
        let solve = |name: &str, stated: Problem| {
            let path = folder.path().join(name);
            let mut solver = Solver::new(problem.clone(), path, IfExists::Fail, 1).unwrap();
            solver.slots = Slots::new(stated).unwrap();
            solver.run(&AtomicBool::new(false), drop).unwrap()
        };
        let cut_off = serde_json::json!({ "formation": board, "target": 128, "four_chance": 0.1 });
        let released = solve("released", serde_json::from_value(cut_off).unwrap());
        assert_eq!(released.checksum(), "f221c382");
        let exact = solve("exact", problem.clone());
        let mut rng = tfe::GameRng::new(1, 0);
        for _ in 0..2000 {
            let cells = [(); 8].map(|()| rng.below(7) as u8);
            let grid = tfe::grid::Grid::from_exponents(problem.rules().size, &cells).unwrap();
            assert_eq!(released.values_on_grid(grid).unwrap(), exact.values_on_grid(grid).unwrap());
        }
    }
}
