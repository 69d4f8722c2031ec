//! Finished games as arrays, on their way to Python and back.

use std::collections::BTreeMap;
use std::ops::Range;

use pyo3::prelude::*;
use tfe::Board;
use tfe::stats::Outcome;

use crate::convert::{self, Array, Input, array};
use crate::memory::filled;

/// Takes games in any order and keeps them in the order of their indices.
#[derive(Default)]
pub struct Ledger {
    first: u64,
    scores: Vec<u32>,
    moves: Vec<u32>,
    boards: Vec<[u8; 16]>,
}

/// The arguments of `tfe2048._games.Games`.
#[derive(IntoPyObject)]
pub struct NewGames<'py> {
    scores: Array<'py, u32>,
    moves: Array<'py, u32>,
    boards: Array<'py, u8>,
    seconds: f64,
    backend: String,
    pub fingerprints: BTreeMap<String, String>,
}

/// The fields of `tfe2048._games.Games`.
#[derive(FromPyObject)]
pub struct Games<'py> {
    pub scores: Input<'py, u32>,
    moves: Input<'py, u32>,
    boards: Input<'py, u8>,
    pub seconds: f64,
    pub backend: String,
}

impl Ledger {
    pub fn new(indices: &Range<u64>) -> PyResult<Self> {
        let count = (indices.end - indices.start) as usize;
        Ok(Self {
            first: indices.start,
            scores: filled(0, count)?,
            moves: filled(0, count)?,
            boards: filled([0; 16], count)?,
        })
    }

    pub fn enter(&mut self, index: u64, score: u32, moves: u32, board: Board) {
        let at = (index - self.first) as usize;
        (self.scores[at], self.moves[at], self.boards[at]) = (score, moves, board.exponents());
    }

    pub fn close(self, py: Python<'_>, seconds: f64, backend: String) -> NewGames<'_> {
        let count = self.scores.len();
        NewGames {
            scores: array(py, &[count], self.scores),
            moves: array(py, &[count], self.moves),
            boards: array(py, &[count, 4, 4], self.boards.into_flattened()),
            seconds,
            backend,
            fingerprints: BTreeMap::new(),
        }
    }
}

impl Games<'_> {
    /// An impossible game is left out, which marks a summary as partial.
    pub fn outcomes(&self) -> PyResult<impl Iterator<Item = Outcome>> {
        let (scores, moves) = (self.scores.as_slice()?, self.moves.as_slice()?);
        let boards = self.boards.as_slice()?.as_chunks().0;
        Ok((0..scores.len()).filter_map(move |at| {
            Outcome::new(at as u64, scores[at], moves[at], convert::board(boards[at]).ok()?)
        }))
    }
}
