//! Plays a shard of a run, by a spec or by a Python policy.

use std::ops::{ControlFlow, Range};
use std::time::Instant;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use tfe::run::Run;
use tfe::stats::Shard;
use tfe::{Board, SeededGame};
use tfe_ai::Spec;

use crate::convert::{self, Array, Input, array, invalid, mask};

/// Scores, numbers of moves and last boards in the order of the games; the seconds; the back end.
type Played<'py> = (Array<'py, u32>, Array<'py, u32>, Array<'py, u8>, f64, String);

/// The seed, the whole run's count, the chance of a 4, and the shard's number and total.
type Slice = (u64, u64, f64, (u32, u32));

struct Ledger {
    first: u64,
    scores: Vec<u32>,
    moves: Vec<u32>,
    boards: Vec<[u8; 16]>,
}

impl Ledger {
    fn new(games: &Range<u64>) -> Self {
        let count = (games.end - games.start) as usize;
        Self {
            first: games.start,
            scores: vec![0; count],
            moves: vec![0; count],
            boards: vec![[0; 16]; count],
        }
    }

    fn enter(&mut self, index: u64, score: u32, moves: u32, board: Board) {
        let at = (index - self.first) as usize;
        (self.scores[at], self.moves[at], self.boards[at]) = (score, moves, board.exponents());
    }

    fn close(self, py: Python<'_>, seconds: f64, backend: String) -> Played<'_> {
        let count = self.scores.len();
        let boards = array(py, &[count, 4, 4], self.boards.into_flattened());
        (
            array(py, &[count], self.scores),
            array(py, &[count], self.moves),
            boards,
            seconds,
            backend,
        )
    }
}

#[pyfunction]
pub fn random_seed() -> u64 {
    tfe::random_seed()
}

#[pyfunction]
pub fn play_spec<'py>(
    py: Python<'py>,
    spec: &str,
    slice: Slice,
    threads: usize,
) -> PyResult<Played<'py>> {
    let (seed, count, chance, (number, total)) = slice;
    let (chance, shard) = (convert::chance(chance)?, Shard::new(number, total).map_err(invalid)?);
    let (mut ledger, mut signals) = (Ledger::new(&shard.slice_of(count)), Ok(()));
    let summary = py.detach(|| {
        let spec: Spec = spec.parse().map_err(invalid)?;
        let run = Run::new(count)
            .seed(seed)
            .four_chance(chance)
            .shard(shard)
            .threads(threads)
            .name(spec.to_string());
        let run = run.on_game(|game| ledger.enter(game.index, game.score, game.moves, game.board));
        let run = run.on_progress(|_| {
            if signals.is_ok() {
                signals = Python::attach(|py| py.check_signals());
            }
            if signals.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        run.play_with(|| spec.player())
            .map_err(|error| PyRuntimeError::new_err(format!("seed {seed}, {error}")))
    });
    let summary = signals.and(summary)?;
    Ok(ledger.close(py, summary.seconds, summary.backend))
}

/// Every game is played to its end, so long ones count as much as short ones.
#[pyfunction]
pub fn play_policy<'py>(
    policy: &Bound<'py, PyAny>,
    slice: Slice,
    batch_size: usize,
) -> PyResult<Played<'py>> {
    let (py, (seed, count, chance, (number, total))) = (policy.py(), slice);
    let (chance, shard) = (convert::chance(chance)?, Shard::new(number, total).map_err(invalid)?);
    let (mut ledger, started) = (Ledger::new(&shard.slice_of(count)), Instant::now());
    let mut waiting =
        shard.slice_of(count).map(|index| (index, SeededGame::with_chance(seed, index, chance)));
    let mut games: Vec<_> = waiting.by_ref().take(batch_size).collect();
    while !games.is_empty() {
        py.check_signals()?;
        let views = games
            .iter()
            .map(|(_, game)| (game.board().exponents(), mask::<bool>(game.legal_moves())));
        let (boards, masks): (Vec<_>, Vec<_>) = views.unzip();
        let boards = array(py, &[games.len(), 4, 4], boards.into_flattened());
        let actions: Input<i64> = policy
            .call1((boards, array(py, &[games.len(), 4], masks.into_flattened())))?
            .extract()?;
        let directions = convert::directions(&actions, games.len())?;
        for ((index, game), direction) in games.iter_mut().zip(directions) {
            let number = game.moves() + 1;
            game.step(direction).map_err(|illegal| {
                invalid(format!("seed {seed}, game {index}, move {number}: {illegal}"))
            })?;
        }
        for (index, game) in games.extract_if(.., |(_, game)| game.is_over()) {
            ledger.enter(index, game.score(), game.moves(), game.board());
        }
        games.extend(waiting.by_ref().take(batch_size - games.len()));
    }
    Ok(ledger.close(py, started.elapsed().as_secs_f64(), "scalar".to_owned()))
}
