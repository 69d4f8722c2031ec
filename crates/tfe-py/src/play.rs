//! Plays a shard of a run by a spec.

use std::ops::ControlFlow;

use pyo3::prelude::*;
use tfe_ai::Spec;

use crate::background::{Stop, interruptible};
use crate::convert::{failed, invalid};
use crate::games::{Ledger, NewGames};
use crate::plan::Plan;

/// The games are incomplete if `stop` was set.
#[pyfunction]
pub fn play_spec<'py>(
    py: Python<'py>,
    spec: &str,
    plan: Plan,
    threads: usize,
    stop: &Stop,
) -> PyResult<NewGames<'py>> {
    let mut ledger = Ledger::new(&plan.indices()?)?;
    let play = || {
        let spec: Spec = spec.parse().map_err(invalid)?;
        let go_on =
            |_| if stop.is_set() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        plan.run()?
            .name(spec.to_string())
            .fingerprint(spec.fingerprint())
            .threads(threads)
            .on_game(|game| ledger.enter(game.index, game.score, game.moves, game.board))
            .on_progress(go_on)
            .play_with(|| spec.player())
            .map_err(|error| failed(format!("seed {}, {error}", plan.seed)))
    };
    let summary = interruptible(py, stop, play)??;
    let mut games = ledger.close(py, summary.seconds, summary.backend);
    games.fingerprints.extend(summary.plan.fingerprint.map(|mark| (summary.plan.strategy, mark)));
    Ok(games)
}
