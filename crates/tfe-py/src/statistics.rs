//! The command line's statistics, as its JSON, from arrays of games.

use pyo3::prelude::*;
use tfe::run::Run;
use tfe::stats::{Comparison, Outcome, Summary};

use crate::convert::{self, Input, invalid};

/// A whole run's scores, numbers of moves and last boards; the seconds; the back end.
type Games<'py> = (Input<'py, u32>, Input<'py, u32>, Input<'py, u8>, f64, String);

fn summary_of(name: &str, games: &Games, seed: u64, four_chance: f64) -> PyResult<Summary> {
    let (scores, moves, boards, seconds, backend) = games;
    let (scores, moves, boards) =
        (scores.as_slice()?, moves.as_slice()?, boards.as_slice()?.as_chunks().0);
    let run = Run::new(scores.len() as u64)
        .name(name)
        .seed(seed)
        .four_chance(convert::chance(four_chance)?);
    // An impossible game is left out, which marks the summary as partial.
    let outcomes = (0..).zip(scores).zip(moves).zip(boards).filter_map(
        |(((index, &score), &moves), &board)| {
            Outcome::new(index, score, moves, convert::board(board).ok()?)
        },
    );
    Ok(run.summarise(outcomes, *seconds, backend))
}

#[pyfunction]
pub fn summarise(name: &str, games: Games, seed: u64, four_chance: f64) -> PyResult<String> {
    serde_json::to_string(&summary_of(name, &games, seed, four_chance)?).map_err(invalid)
}

#[pyfunction]
pub fn compare(strategies: Vec<(String, Games)>, seed: u64, four_chance: f64) -> PyResult<String> {
    let mut entries = Vec::new();
    for (name, games) in &strategies {
        entries.push((summary_of(name, games, seed, four_chance)?, games.0.as_slice()?));
    }
    serde_json::to_string(&Comparison::from_scores(entries)).map_err(invalid)
}
