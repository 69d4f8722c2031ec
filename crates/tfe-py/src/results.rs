//! The command line's statistics, tables and report, for runs that Python holds.

use pyo3::prelude::*;
use tfe::stats::Comparison;
use tfe_report::{html, text};

use crate::convert::{invalid, json};
use crate::memory::check_free;
use crate::played::Played;

/// What a comparison keeps of each game, with room for its vectors to grow.
const COMPARED_BYTES: usize = 32;

/// `form` is `text`, `html` or `json`.
#[pyfunction]
pub fn summarise(played: Played, form: &str) -> PyResult<String> {
    let summary = played.summary()?;
    match form {
        "text" => Ok(text::summary(&summary)),
        "html" => Ok(html::summary(&summary)),
        _ => json(&summary),
    }
}

/// Like [`summarise`], with verdicts on `tile` if it is given.
#[pyfunction]
pub fn compare(runs: Vec<Played>, tile: Option<u32>, form: &str) -> PyResult<String> {
    let mut sides = Vec::new();
    for run in &runs {
        let summary = run.summary()?;
        check_free(runs.len() * summary.games as usize * COMPARED_BYTES)?;
        sides.push((summary, run.outcomes()?));
    }
    let mut comparison = Comparison::of_games(sides).map_err(invalid)?;
    if let Some(tile) = tile {
        comparison = comparison.with_tile(tile);
    }
    match form {
        "text" => Ok(text::comparison(&comparison)),
        "html" => Ok(html::comparison(&comparison)),
        _ => json(&comparison),
    }
}
