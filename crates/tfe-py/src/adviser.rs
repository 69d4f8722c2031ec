//! Hints from a player that lives as long as its adviser.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{mem, process};

use pyo3::prelude::*;
use tfe::GameRng;
use tfe::grid::{GridGame, GridTurn, Rules};
use tfe_ai::{GridAdviser, Spec};

use crate::background::{Stop, interruptible};
use crate::convert::{failed, invalid, json};
use crate::rules;

struct Player {
    adviser: GridAdviser,
    /// A bot hears of them only once. Among the standard ones, any player serves.
    other_rules: Option<Rules>,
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

    /// The only rules that the strategy plays.
    fn rules(&self) -> Option<rules::NamedRules> {
        self.spec.rules().map(Into::into)
    }

    /// The JSON of `tfe hint`.
    fn hint(
        &self,
        py: Python,
        board: Vec<u8>,
        #[pyo3(from_py_with = rules::rules)] rules: Rules,
    ) -> PyResult<String> {
        let game = GridGame::from_board(rules::grid(rules.size, &board)?, 0, 0, rules.spawns);
        let other_rules = rules.as_standard().is_none().then_some(rules);
        let spec = self.spec.clone().under(rules).map_err(invalid)?;
        let (waiting, stop) = (self.idle().pop(), Stop::default());
        let (hint, player) = interruptible(py, &stop, || {
            let fresh = || Player {
                adviser: spec.adviser(self.threads),
                other_rules,
                process: process::id(),
            };
            let mut player =
                waiting.filter(|player| player.other_rules == other_rules).unwrap_or_else(fresh);
            // No hint depends on the ones before it.
            player.adviser.new_game(0);
            (
                player.adviser.hint(&mut GridTurn::new(&game, &mut GameRng::new(0, 0), &stop.0)),
                player,
            )
        })?;
        self.idle().push(player);
        json(&hint.map_err(failed)?)
    }
}
