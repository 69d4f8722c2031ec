//! Hints from a player that lives as long as its adviser.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{mem, process};

use pyo3::prelude::*;
use tfe::strategy::Turn;
use tfe::{GameRng, SeededGame};
use tfe_ai::Spec;

use crate::background::{Stop, interruptible};
use crate::convert::{self, failed, invalid, json};

struct Player {
    adviser: tfe_ai::Adviser,
    /// After a fork, a bot still belongs to the process that started it.
    process: u32,
}

#[pyclass(frozen, module = "tfe2048._native")]
pub struct Adviser {
    spec: Spec,
    threads: usize,
    /// More than one only if several Python threads have asked at once.
    idle: Mutex<Vec<Player>>,
}

impl Adviser {
    fn idle(&self) -> MutexGuard<'_, Vec<Player>> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        // Dropping an inherited player would end the other process's bot.
        idle.extract_if(.., |player| player.process != process::id()).for_each(mem::forget);
        idle
    }
}

impl Drop for Adviser {
    fn drop(&mut self) {
        self.idle().clear();
    }
}

#[pymethods]
impl Adviser {
    #[new]
    fn new(py: Python, spec: &str, threads: usize) -> PyResult<Self> {
        let spec = py.detach(|| spec.parse()).map_err(invalid)?;
        Ok(Self { spec, threads, idle: Mutex::default() })
    }

    /// The JSON of `tfe hint`.
    fn hint(&self, py: Python, board: [u8; 16], four_chance: f64) -> PyResult<String> {
        let game =
            SeededGame::from_board(convert::board(board)?, 0, 0, convert::chance(four_chance)?);
        let (waiting, stop) = (self.idle().pop(), Stop::default());
        let (hint, player) = interruptible(py, &stop, || {
            let fresh =
                || Player { adviser: self.spec.adviser(self.threads), process: process::id() };
            let mut player = waiting.unwrap_or_else(fresh);
            // No hint depends on the ones before it.
            player.adviser.new_game(0);
            (player.adviser.hint(&mut Turn::new(&game, &mut GameRng::new(0, 0), &stop.0)), player)
        })?;
        self.idle().push(player);
        json(&hint.map_err(failed)?)
    }
}
