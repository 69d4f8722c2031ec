//! The command line's statistics, as its JSON, from arrays of games.

use pyo3::prelude::*;
use tfe::stats::{Comparison, Summary};

use crate::convert::json;
use crate::games::Games;
use crate::plan::Plan;

fn summary_of(name: &str, plan: &Plan, games: &Games) -> PyResult<Summary> {
    Ok(plan.run()?.name(name).summarise(games.outcomes()?, games.seconds, &games.backend))
}

#[pyfunction]
pub fn summarise(name: &str, plan: Plan, games: Games) -> PyResult<String> {
    json(&summary_of(name, &plan, &games)?)
}

#[pyfunction]
pub fn compare(plan: Plan, strategies: Vec<(String, Games)>) -> PyResult<String> {
    let mut entries = Vec::new();
    for (name, games) in &strategies {
        entries.push((summary_of(name, &plan, games)?, games.scores.as_slice()?));
    }
    json(&Comparison::from_scores(entries))
}
