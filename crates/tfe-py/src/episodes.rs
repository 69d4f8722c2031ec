//! What the single and the vector environment have in common.

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use tfe::{Board, SeededGame};

use crate::convert::{self, Array, array, invalid};
use crate::memory::filled;

/// An empty cell, and the tiles from 2 to 131072.
const EXPONENTS: usize = 18;

/// An environment's options, as `tfe2048._options` writes them in JSON.
#[derive(Clone, Serialize, Deserialize)]
pub struct Options {
    observation: Observation,
    four_chance: f64,
    start_board: Option<[u8; 16]>,
    pub illegal_reward: f64,
    pub end_on_illegal: bool,
    pub max_episode_steps: Option<u64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Observation {
    Exponents,
    Flat,
    OneHot,
}

/// Episode `k` after a seed is that seed's game `k`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Stream {
    pub seed: u64,
    next: u64,
}

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self { seed, next: 0 }
    }

    /// Gives `game` the luck of the seed's game 0, and returns the stream of the games after it.
    pub fn reseeding(game: &mut SeededGame, seed: u64) -> Self {
        game.reseed(seed, 0);
        Self { seed, next: 1 }
    }
}

pub fn start_board(exponents: [u8; 16]) -> PyResult<Board> {
    let board = convert::board(exponents)?;
    if board.legal_moves().is_empty() {
        return Err(invalid(format!(
            "a game cannot start on {}, which has no legal move",
            board.to_hex()
        )));
    }
    Ok(board)
}

impl Options {
    pub fn parse(json: &str) -> PyResult<Self> {
        let options: Self = serde_json::from_str(json).map_err(invalid)?;
        options.next_game(&mut Stream::new(0), None)?;
        Ok(options)
    }

    pub fn next_game(&self, stream: &mut Stream, start: Option<Board>) -> PyResult<SeededGame> {
        let (chance, Stream { seed, next }) = (convert::chance(self.four_chance)?, *stream);
        stream.next += 1;
        Ok(match start.or(self.start_board.map(start_board).transpose()?) {
            Some(board) => SeededGame::from_board(board, seed, next, chance),
            None => SeededGame::with_chance(seed, next, chance),
        })
    }

    /// The reward of a step, and whether it terminates and whether it truncates the episode.
    #[inline]
    pub fn judge(&self, points: u32, moved: bool, is_over: bool, steps: u64) -> (f64, bool, bool) {
        let reward = f64::from(points) + f64::from(u8::from(!moved)) * self.illegal_reward;
        (
            reward,
            is_over | (self.end_on_illegal & !moved),
            steps >= self.max_episode_steps.unwrap_or(u64::MAX),
        )
    }

    /// With `batched`, the array has a first axis over the boards.
    pub fn observe<'py>(
        &self,
        py: Python<'py>,
        boards: Vec<[u8; 16]>,
        batched: bool,
    ) -> PyResult<Array<'py, u8>> {
        let (count, skipped, cells) =
            (boards.len(), usize::from(!batched), boards.into_flattened());
        Ok(match self.observation {
            Observation::Exponents => array(py, &[count, 4, 4][skipped..], cells),
            Observation::Flat => array(py, &[count, 16][skipped..], cells),
            Observation::OneHot => {
                let mut planes = filled([0; EXPONENTS], cells.len())?;
                planes
                    .iter_mut()
                    .zip(cells)
                    .for_each(|(plane, exponent)| plane[usize::from(exponent)] = 1);
                array(py, &[count, 4, 4, EXPONENTS][skipped..], planes.into_flattened())
            }
        })
    }
}
