//! Boards of up to nine cells take seconds to solve, so their reviews are exact with no set-up.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tempfile::TempDir;
use tfe::files::IfExists;
use tfe::grid::Rules;
use tfe_solve::{Formation, Problem, SolvedTable, Solver};

use super::ReviewError;

/// A table that lasts for one stage of a review.
pub(super) struct Scratch {
    pub table: Arc<SolvedTable>,
    _folder: TempDir,
}

impl Scratch {
    /// `None` if the board is too large to solve, or too small for `tile`.
    pub fn solve(
        rules: Rules,
        tile: u32,
        threads: usize,
        cancelled: &AtomicBool,
    ) -> Result<Option<Self>, ReviewError> {
        let Some(problem) = problem(rules, tile) else { return Ok(None) };
        let folder = tempfile::tempdir().map_err(ReviewError::of)?;
        let solver = Solver::new(problem, folder.path().join("table"), IfExists::Fail, threads);
        let table = solver.and_then(|solver| solver.run(cancelled, |_| {}));
        Ok(Some(Self { table: Arc::new(table.map_err(ReviewError::of)?), _folder: folder }))
    }
}

fn problem(rules: Rules, tile: u32) -> Option<Problem> {
    let board = Formation::whole_board(rules.size.rows(), rules.size.columns()).ok()?;
    // A 4 in the last free cell, and each other cell twice the one before.
    let largest_possible = 2 << rules.size.cells();
    let problem = Problem::target(board, tile).ok().filter(|_| tile <= largest_possible)?;
    Some(problem.with_four_chance(rules.spawns.four_chance()?))
}
