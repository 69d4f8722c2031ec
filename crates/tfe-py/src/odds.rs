//! The odds of reaching a tile, with no table.

use std::time::Duration;

use pyo3::prelude::*;
use tfe::grid::Rules;
use tfe_ai::judge::Judge;
use tfe_ai::odds::{Budget, OddsSearch};

use crate::background::{Stop, interruptible};
use crate::convert::{self, failed, invalid, json};

/// The fields of `tfe2048._odds.Question`.
#[derive(FromPyObject)]
pub struct Question {
    board: [u8; 16],
    /// `None` for the next tile.
    target: Option<u32>,
    budget: Option<u64>,
    seconds: Option<f64>,
    memory: Option<u64>,
    four_chance: f64,
    threads: usize,
}

impl Question {
    fn search(&self) -> PyResult<OddsSearch> {
        let search = self.target.map_or(Ok(OddsSearch::next_tile()), OddsSearch::new);
        let budget = match self.seconds {
            Some(seconds) => Budget::Time(Duration::try_from_secs_f64(seconds).map_err(invalid)?),
            None => self.budget.map(Budget::Positions).unwrap_or_default(),
        };
        let wanted = self.memory.unwrap_or(OddsSearch::DEFAULT_MEMORY);
        if wanted < OddsSearch::LEAST_MEMORY {
            let least = OddsSearch::LEAST_MEMORY;
            return Err(invalid(format!("memory is in bytes, and at least {least}, not {wanted}")));
        }
        let search = search.map_err(invalid)?.four_chance(convert::chance(self.four_chance)?);
        Ok(search.budget(budget).memory(wanted).within_free_memory().threads(self.threads))
    }
}

/// The JSON of `tfe hint --target`.
#[pyfunction]
pub fn odds(py: Python, question: Question) -> PyResult<String> {
    let (search, board) = (question.search()?, convert::board(question.board)?);
    let rules = Rules::from(convert::chance(question.four_chance)?);
    let stop = Stop::default();
    interruptible(py, &stop, || {
        let hint = Judge::new(rules).hint(board.into(), &stop.0);
        let solution = search.run(board, &stop.0, |_, _| {}).ok_or_else(|| failed("cancelled"))?;
        json(&hint.map_err(failed)?.with_odds(*solution.odds()))
    })?
}
