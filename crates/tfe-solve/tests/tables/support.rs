use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use tempfile::TempDir;
use tfe::files::IfExists;
use tfe_solve::{Problem, SolveError, SolvedTable, Solver};

pub fn problem(formation: &str, target: u32) -> Problem {
    Problem::target(formation.parse().unwrap(), target).unwrap()
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.table");
    (folder, path)
}

pub fn solve_at(
    problem: &Problem,
    path: &Path,
    if_exists: IfExists,
    threads: usize,
) -> Result<SolvedTable, SolveError> {
    Solver::new(problem.clone(), path, if_exists, threads)?.run(&AtomicBool::new(false), drop)
}

pub fn solve(problem: &Problem) -> (TempDir, SolvedTable) {
    let (folder, path) = scratch();
    (folder, solve_at(problem, &path, IfExists::Fail, 2).unwrap())
}
