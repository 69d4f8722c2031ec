//! A shard of a run whose moves Python chooses, for many games at a time.

use std::mem;
use std::ops::Range;
use std::time::Instant;

use pyo3::prelude::*;
use tfe::SeededGame;

use crate::convert::{self, Array, Input, array, invalid, mask};
use crate::games::{Ledger, NewGames};
use crate::memory::{collect, room_for};
use crate::plan::Plan;

struct Playing {
    index: u64,
    game: SeededGame,
}

/// Every game is played to its end, so long ones count as much as short ones.
#[pyclass(module = "tfe2048._native")]
pub struct PolicyRun {
    plan: Plan,
    batch_size: usize,
    waiting: Range<u64>,
    playing: Vec<Playing>,
    ledger: Ledger,
    started: Instant,
}

impl PolicyRun {
    fn fill_batch(&mut self) -> PyResult<()> {
        while self.playing.len() < self.batch_size
            && let Some(index) = self.waiting.next()
        {
            self.playing.push(Playing { index, game: self.plan.game(index)? });
        }
        Ok(())
    }
}

#[pymethods]
impl PolicyRun {
    #[new]
    fn new(plan: Plan, batch_size: usize) -> PyResult<Self> {
        let waiting = plan.indices()?;
        let batch_size = batch_size.min((waiting.end - waiting.start) as usize);
        let (playing, ledger) = (room_for(batch_size)?, Ledger::new(&waiting)?);
        let mut run = Self { plan, batch_size, waiting, playing, ledger, started: Instant::now() };
        run.fill_batch()?;
        Ok(run)
    }

    /// How many games await a move.
    fn __len__(&self) -> usize {
        self.playing.len()
    }

    /// Their boards and masks.
    fn view<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py, u8>, Array<'py, bool>)> {
        let games = || self.playing.iter().map(|playing| &playing.game);
        let boards = collect(games().map(|game| game.board().exponents()))?;
        let masks = collect(games().map(|game| mask(game.legal_moves())))?;
        Ok((
            array(py, &[boards.len(), 4, 4], boards.into_flattened()),
            array(py, &[masks.len(), 4], masks.into_flattened()),
        ))
    }

    fn step(&mut self, actions: Input<i64>) -> PyResult<()> {
        let (seed, directions) =
            (self.plan.seed, convert::directions(&actions, self.playing.len())?);
        for (Playing { index, game }, direction) in self.playing.iter_mut().zip(directions) {
            let number = game.moves() + 1;
            game.step(direction).map_err(|illegal| {
                invalid(format!("seed {seed}, game {index}, move {number}: {illegal}"))
            })?;
        }
        for Playing { index, game } in self.playing.extract_if(.., |one| one.game.is_over()) {
            self.ledger.enter(index, game.score(), game.moves(), game.board());
        }
        self.fill_batch()
    }

    fn finish<'py>(&mut self, py: Python<'py>) -> NewGames<'py> {
        let seconds = self.started.elapsed().as_secs_f64();
        mem::take(&mut self.ledger).close(py, seconds, "scalar".to_owned())
    }
}
