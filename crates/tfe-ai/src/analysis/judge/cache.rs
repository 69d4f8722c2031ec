//! Exact tables of small boards, each solved when it is first needed.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs};

use tempfile::TempDir;
use tfe::files::IfExists;
use tfe::grid::Rules;
use tfe::strategy::StrategyError;
use tfe_solve::{Formation, Problem, SolvedTable, Solver};

use super::Goal;

/// Boards of so many cells are solved in milliseconds, and larger ones in seconds.
pub(super) const QUICKLY_SOLVED_CELLS: usize = 6;

/// Where a judge keeps the tables that it solves, for boards of up to nine cells. Clones share them.
/// By default they last as long as the cache does.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TableCache {
    folder: Option<PathBuf>,
    announce: Option<fn(&str)>,
    known: Arc<Mutex<Vec<Solved>>>,
}

#[derive(Debug)]
struct Solved {
    question: (Rules, Goal),
    table: Arc<SolvedTable>,
    _temporary: Option<TempDir>,
}

impl TableCache {
    /// Keeps tables in `folder`, which is made when it is needed. If it cannot be written, they
    /// are temporary.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    /// Keeps them in the folder `TFE_CACHE_DIR`, or else in `tfe` in the user's cache folder.
    pub fn of_user() -> Self {
        let chosen = env::var_os("TFE_CACHE_DIR").filter(|path| !path.is_empty());
        let folder = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("tfe")));
        folder.map_or_else(Self::default, Self::in_folder)
    }

    /// `announce` gets a sentence before each solution that takes seconds.
    pub fn announced(self, announce: fn(&str)) -> Self {
        Self { announce: Some(announce), ..self }
    }

    /// `None` if the board is too large to solve.
    pub(super) fn table(
        &self,
        rules: Rules,
        goal: Goal,
        threads: usize,
        cancelled: &AtomicBool,
    ) -> Result<Option<Arc<SolvedTable>>, StrategyError> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(solved) = known.iter().find(|solved| solved.question == (rules, goal)) {
            return Ok(Some(Arc::clone(&solved.table)));
        }
        let Some(problem) = problem(rules, goal) else { return Ok(None) };
        let (table, _temporary) = self.open_or_solve(problem, goal, threads, cancelled)?;
        let table = Arc::new(table);
        known.push(Solved { question: (rules, goal), table: Arc::clone(&table), _temporary });
        Ok(Some(table))
    }

    /// With the folder that the table lasts no longer than, if it is temporary.
    fn open_or_solve(
        &self,
        problem: Problem,
        goal: Goal,
        threads: usize,
        cancelled: &AtomicBool,
    ) -> Result<(SolvedTable, Option<TempDir>), StrategyError> {
        let (size, four) = (problem.rules().size, problem.four_chance());
        let name = format!("{size}-to-{}-fours-{four}.table", goal.sum);
        let folder = self.folder.as_deref().filter(|_| size.cells() > QUICKLY_SOLVED_CELLS);
        let open = |folder: &Path| {
            SolvedTable::open(folder.join(&name)).ok().filter(|table| *table.problem() == problem)
        };
        if let Some(table) = folder.and_then(open) {
            return Ok((table, None));
        }
        // Each process solves in a folder of its own, so that only whole tables get into the cache.
        let beside =
            |folder| fs::create_dir_all(folder).and_then(|()| TempDir::new_in(folder)).ok();
        let (folder, work) = match folder.and_then(beside) {
            Some(work) => (folder, work),
            None => (None, TempDir::new()?),
        };
        if let Some(announce) = self.announce.filter(|_| size.cells() > QUICKLY_SOLVED_CELLS) {
            let kept = |folder: &Path| format!("the table is kept in {}", folder.display());
            let kept = folder.map_or("no cache folder can keep the table".into(), kept);
            announce(&format!("solving {size} to {goal} exactly; {kept}"));
        }
        let path = work.path().join(&name);
        Solver::new(problem.clone(), &path, IfExists::Fail, threads)?.run(cancelled, |_| {})?;
        let moved = folder.filter(|folder| fs::rename(&path, folder.join(&name)).is_ok());
        match moved.and_then(open) {
            Some(table) => Ok((table, None)),
            None => Ok((SolvedTable::open(path)?, Some(work))),
        }
    }
}

fn problem(rules: Rules, goal: Goal) -> Option<Problem> {
    let board = Formation::whole_board(rules.size.rows(), rules.size.columns()).ok()?;
    Some(Problem::target(board, goal.sum).ok()?.with_four_chance(rules.spawns.four_chance()?))
}
