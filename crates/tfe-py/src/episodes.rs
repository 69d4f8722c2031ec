//! What the single and the vector environment have in common.

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use tfe::grid::{Grid, Rules};

use crate::convert::{self, Array, array, invalid};
use crate::game::Game;
use crate::memory::filled;
use crate::rules::{self, largest_reachable};

/// An environment's options, as `tfe2048._options` writes them in JSON.
#[derive(Clone, Serialize, Deserialize)]
pub struct Options {
    observation: Observation,
    #[serde(default)]
    pub rules: Rules,
    /// Older pickles have this in place of `rules`.
    #[serde(skip_serializing)]
    four_chance: Option<f64>,
    start_board: Option<Vec<u8>>,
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
    pub fn reseeding(game: &mut Game, seed: u64) -> Self {
        game.reseed(seed, 0);
        Self { seed, next: 1 }
    }
}

impl Options {
    pub fn parse(json: &str) -> PyResult<Self> {
        let mut options: Self = serde_json::from_str(json).map_err(invalid)?;
        if let Some(chance) = options.four_chance.take() {
            options.rules = convert::chance(chance)?.into();
        }
        options.next_game(&mut Stream::new(0), None)?;
        Ok(options)
    }

    pub fn start(&self, exponents: &[u8]) -> PyResult<Grid> {
        let board = rules::grid(self.rules.size, exponents)?;
        self.rules.check(board).map_err(invalid)?;
        let game = Game::new(&self.rules, 0, 0, Some(board));
        // From a lighter board no game can make a tile beyond the observation space.
        let is_too_heavy = board.tile_sum() >= 2 << largest_reachable(self.rules);
        let fault = match game {
            _ if game.legal_moves().is_empty() => "has no legal move",
            Game::Other(_) if is_too_heavy => "has more than any game of this size can make",
            _ => return Ok(board),
        };
        Err(invalid(format!("a game cannot start on {}, which {fault}", board.to_hex())))
    }

    pub fn next_game(&self, stream: &mut Stream, start: Option<Grid>) -> PyResult<Game> {
        let Stream { seed, next } = *stream;
        stream.next += 1;
        let own_start = self.start_board.as_deref().map(|cells| self.start(cells)).transpose()?;
        Ok(Game::new(&self.rules, seed, next, start.or(own_start)))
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
        cells: Vec<u8>,
        batched: bool,
    ) -> PyResult<Array<'py, u8>> {
        let (size, skipped) = (self.rules.size, usize::from(!batched));
        let (count, rows, columns) = (cells.len() / size.cells(), size.rows(), size.columns());
        Ok(match self.observation {
            Observation::Exponents => array(py, &[count, rows, columns][skipped..], cells),
            Observation::Flat => array(py, &[count, size.cells()][skipped..], cells),
            Observation::OneHot => {
                let depth = usize::from(largest_reachable(self.rules)) + 1;
                let mut planes = filled(0, cells.len() * depth)?;
                for (plane, exponent) in planes.chunks_exact_mut(depth).zip(cells) {
                    plane[usize::from(exponent)] = 1;
                }
                array(py, &[count, rows, columns, depth][skipped..], planes)
            }
        })
    }
}
