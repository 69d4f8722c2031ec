//! Hints from a player that lives as long as its adviser.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{mem, process};

use pyo3::prelude::*;
use tfe::grid::Rules;
use tfe::notation::read_walls;
use tfe_ai::judge::{Judge, TableCache};
use tfe_ai::{GridAdviser, Spec};

use crate::background::{Stop, interruptible};
use crate::convert::{failed, invalid, json};
use crate::rules;

enum Source {
    Judge(Box<Judge>),
    Strategy(GridAdviser),
}

struct Player {
    source: Source,
    /// `None` for a strategy under standard rules, as it serves them all. A bot hears of other
    /// rules only once.
    only_under: Option<Rules>,
    /// After a fork, a bot still belongs to the process that started it.
    process: u32,
}

#[pyclass(frozen, module = "tfe2048._native")]
pub struct Adviser {
    /// `None` for the judge.
    spec: Option<Spec>,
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
    fn new(py: Python, spec: Option<&str>, threads: usize) -> PyResult<Self> {
        let spec = py.detach(|| spec.map(str::parse).transpose()).map_err(invalid)?;
        Ok(Self { spec, threads, idle: Mutex::default() })
    }

    /// The only rules that the strategy plays.
    fn rules(&self) -> Option<rules::NamedRules> {
        self.spec.as_ref()?.rules().map(Into::into)
    }

    /// The JSON of `tfe hint`.
    fn hint(
        &self,
        py: Python,
        board: Vec<u8>,
        #[pyo3(from_py_with = rules::rules)] rules: Rules,
        walls: bool,
    ) -> PyResult<String> {
        let board = rules::grid(rules.size, &board)?;
        let board = if walls { read_walls(board) } else { board };
        let spec = self.spec.clone().map(|spec| spec.under(rules)).transpose().map_err(invalid)?;
        let only_under = (spec.is_none() || rules.as_standard().is_none()).then_some(rules);
        let (waiting, stop) = (self.idle().pop(), Stop::default());
        let (hint, player) = interruptible(py, &stop, || {
            let fresh = || {
                let source = match &spec {
                    Some(spec) => Source::Strategy(spec.adviser(self.threads)),
                    None => Source::Judge(
                        Judge::new(rules).solving(TableCache::of_user(), self.threads).into(),
                    ),
                };
                Player { source, only_under, process: process::id() }
            };
            let mut player =
                waiting.filter(|player| player.only_under == only_under).unwrap_or_else(fresh);
            let hint = match &mut player.source {
                Source::Judge(judge) => judge.hint(board, &stop.0),
                Source::Strategy(adviser) => adviser.hint_on(board, rules, &stop.0),
            };
            (hint, player)
        })?;
        self.idle().push(player);
        json(&hint.map_err(failed)?)
    }
}
