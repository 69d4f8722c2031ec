//! Finished games, gathered into arrays for Python.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use pyo3::prelude::*;
use tfe::grid::{Grid, Size};
use tfe::stats::Outcome;

use crate::convert::{Array, action_of, array};
use crate::memory::{filled, grow, room_for};
use crate::rules::boards_array;

/// Takes games in any order, and gives them in the order of their indices.
#[derive(Default)]
pub struct Ledger {
    first: u64,
    size: Size,
    scores: Vec<u32>,
    moves: Vec<u32>,
    /// The exponents of one board after another.
    boards: Vec<u8>,
    /// Empty until a game has saved a board.
    saved: Vec<u8>,
    /// The lists of moves as they came, and where each game's begins. Empty until one comes.
    actions: Vec<u8>,
    list_starts: Vec<usize>,
    time: Option<Duration>,
}

/// The arguments of `tfe2048._games.Games`.
#[derive(IntoPyObject)]
pub struct NewGames<'py> {
    scores: Array<'py, u32>,
    moves: Array<'py, u32>,
    boards: Array<'py, u8>,
    saved: Option<Array<'py, u8>>,
    actions: Option<Array<'py, u8>>,
    seconds: f64,
    pub thread_seconds: Option<f64>,
    backend: String,
    pub fingerprints: BTreeMap<String, String>,
}

impl Ledger {
    pub fn new(indices: &Range<u64>, size: Size) -> PyResult<Self> {
        let count = (indices.end - indices.start) as usize;
        Ok(Self {
            first: indices.start,
            scores: filled(0, count)?,
            moves: filled(0, count)?,
            size,
            boards: filled(0, count * size.cells())?,
            ..Self::default()
        })
    }

    pub fn enter(&mut self, game: &Outcome<Grid>) -> PyResult<()> {
        let (at, count) = ((game.index - self.first) as usize, self.scores.len());
        (self.scores[at], self.moves[at]) = (game.score, game.moves);
        let cells = at * self.size.cells()..(at + 1) * self.size.cells();
        self.boards[cells.clone()].copy_from_slice(game.board.exponents());
        if let Some(time) = game.time {
            self.time = Some(self.time.unwrap_or_default().saturating_add(time));
        }
        if let Some(board) = game.saved {
            if self.saved.is_empty() {
                self.saved = filled(0, self.boards.len())?;
            }
            self.saved[cells].copy_from_slice(board.exponents());
        }
        if let Some(list) = &game.move_list {
            if self.list_starts.is_empty() {
                self.list_starts = filled(0, count)?;
            }
            self.list_starts[at] = self.actions.len();
            grow(&mut self.actions, list.len())?;
            self.actions.extend(list.iter().copied().map(action_of));
        }
        Ok(())
    }

    /// `None` unless every game has come with its list.
    fn actions_in_order(&self) -> PyResult<Option<Vec<u8>>> {
        let total: usize = self.moves.iter().map(|&moves| moves as usize).sum();
        if self.list_starts.is_empty() || self.actions.len() != total {
            return Ok(None);
        }
        let mut actions = room_for(total)?;
        for (&start, &moves) in self.list_starts.iter().zip(&self.moves) {
            actions.extend_from_slice(&self.actions[start..][..moves as usize]);
        }
        Ok(Some(actions))
    }

    pub fn close(self, py: Python<'_>, seconds: f64, backend: String) -> PyResult<NewGames<'_>> {
        let (count, actions) = (self.scores.len(), self.actions_in_order()?);
        let boards = |cells| boards_array(py, self.size, cells);
        Ok(NewGames {
            scores: array(py, &[count], self.scores),
            moves: array(py, &[count], self.moves),
            boards: boards(self.boards),
            saved: Some(self.saved).filter(|saved| !saved.is_empty()).map(boards),
            actions: actions.map(|actions| array(py, &[actions.len()], actions)),
            seconds,
            thread_seconds: self.time.map(|time| time.as_secs_f64()),
            backend,
            fingerprints: BTreeMap::new(),
        })
    }
}
