//! One game of a finished run, move by move.

use pyo3::prelude::*;
use tfe::grid::Grid;
use tfe::run::FinishedRun;
use tfe::{PlayedMove, Transcript};
use tfe_ai::{ParsedSpec, Spec};

use crate::background::{Stop, interruptible};
use crate::convert::{Array, action_of, array, invalid};
use crate::played::Played;
use crate::rules::{boards_array, cells_of};

/// The arguments of `tfe2048.Replay`.
#[derive(IntoPyObject)]
pub struct NewReplay<'py> {
    boards: Array<'py, u8>,
    actions: Array<'py, i64>,
    rewards: Array<'py, i32>,
}

/// A record may come from anyone, so the command in one is run only if the caller repeats it.
fn player_of(recorded: &str, given: Option<&str>) -> PyResult<Spec> {
    if let Some(spec) = given {
        return spec.parse().map_err(invalid);
    }
    let parsed: ParsedSpec = recorded.parse().map_err(|_| {
        invalid(format!("the moves of {recorded:?} were not kept; play it with keep_moves=True"))
    })?;
    if parsed.runs_a_command() {
        return Err(invalid(format!(
            "replaying would run a command; if you trust it, pass strategy={recorded:?}"
        )));
    }
    parsed.load().map_err(invalid)
}

/// By the game's moves if they were kept, and otherwise by `strategy` or the run's own.
pub fn transcript_of(
    run: &FinishedRun<Grid>,
    index: u64,
    strategy: Option<&str>,
    stop: &Stop,
) -> PyResult<Transcript<Grid>> {
    let mut replay = run.replay(index).expect("the run holds this game");
    if replay.needs_strategy() {
        let spec = player_of(&run.schedule().plan().strategy, strategy)?;
        let spec = spec.under(run.schedule().plan().rules()).map_err(invalid)?;
        replay = replay.with_strategy(spec.player());
    }
    replay.cancel_on(&stop.0).finish().map_err(invalid)
}

#[pyfunction]
pub fn replay<'py>(
    py: Python<'py>,
    played: Played,
    index: u32,
    strategy: Option<&str>,
) -> PyResult<NewReplay<'py>> {
    let (run, stop) = (played.one_game(index)?, Stop::default());
    let transcript =
        interruptible(py, &stop, || transcript_of(&run, index.into(), strategy, &stop))??;
    let moves = transcript.moves();
    let board =
        |number: usize| moves.get(number).map_or(transcript.board(), |played| played.before);
    let size = transcript.start().size();
    let action = |played: &PlayedMove<Grid>| action_of(played.direction).into();
    Ok(NewReplay {
        boards: boards_array(py, size, cells_of(size, (0..moves.len() + 1).map(board))?),
        actions: array(py, &[moves.len()], moves.iter().map(action).collect()),
        rewards: array(
            py,
            &[moves.len()],
            moves.iter().map(|played| played.points as i32).collect(),
        ),
    })
}
