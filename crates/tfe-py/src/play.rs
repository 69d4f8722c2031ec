//! Plays a shard of a run by a spec.

use std::ops::ControlFlow;

use pyo3::prelude::*;
use tfe::grid::Grid;
use tfe::stats::Outcome;
use tfe_ai::Spec;

use crate::background::{Stop, interruptible};
use crate::convert::{failed, invalid};
use crate::ledger::{Ledger, NewGames};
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
    let play = || {
        let (run, spec): (_, Spec) = (plan.run()?, spec.parse().map_err(invalid)?);
        let run = run.name(spec.to_string()).fingerprint(spec.fingerprint());
        let spec = spec.under(plan.rules).map_err(invalid)?;
        let (mut ledger, mut fault) =
            (Ledger::new(&run.schedule().plan().games(), plan.rules.size)?, None);
        let enter = |game: &Outcome<Grid>| {
            if let Err(error) = ledger.enter(game) {
                fault = Some(error);
                stop.set();
            }
        };
        let go_on =
            |_| if stop.is_set() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let summary = run
            .threads(threads)
            .on_game(enter)
            .on_progress(go_on)
            .play_with(|| spec.player())
            .map_err(|error| failed(format!("seed {}, {error}", plan.seed)))?;
        fault.map_or(Ok((ledger, summary)), Err)
    };
    let (ledger, summary) = interruptible(py, stop, play)??;
    let mut games = ledger.close(py, summary.seconds, summary.backend)?;
    games.fingerprints.extend(summary.plan.fingerprint.map(|mark| (summary.plan.strategy, mark)));
    Ok(games)
}
