//! Many environments on the batch engine.

use pyo3::prelude::*;
use pyo3::types::PyList;
use tfe::grid::Grid;

use crate::convert::{self, Array, Input, array, failed, invalid, json, mask};
use crate::episodes::{Options, Stream};
use crate::game::{Game, Games};
use crate::memory::{check_free, collect, filled, try_collect};
use crate::rules::{boards_array, cells_of};

/// An upper bound on what making a batch takes for each game.
const BATCH_BYTES: usize = 128;

/// An upper bound on each environment's share of a pickle, while that is being written.
const PICKLE_BYTES: usize = 1024;

/// Observations, action masks and scores.
type View<'py> = (Array<'py, u8>, Array<'py, i8>, Array<'py, i64>);

/// Rewards, and whether each step terminated, truncated or was illegal.
type Results<'py> = (Array<'py, f64>, Array<'py, bool>, Array<'py, bool>, Array<'py, bool>);

#[pyclass(module = "tfe2048._native")]
pub struct Vector {
    options: Options,
    resets_on_next_step: bool,
    batch: Games,
    streams: Vec<Stream>,
    /// Steps so far, and that number when each episode began.
    clock: u64,
    began: Vec<u64>,
    /// The environments whose episode has ended, ascending.
    ended: Vec<usize>,
}

impl Vector {
    fn exponents(&self) -> PyResult<Vec<u8>> {
        check_free(self.batch.len() * self.options.rules.size.cells())?;
        Ok(self.batch.exponents())
    }

    fn restart(&mut self, position: usize, start: Option<Grid>) -> PyResult<()> {
        self.batch.replace(position, &self.options.next_game(&mut self.streams[position], start)?);
        self.began[position] = self.clock;
        Ok(())
    }
}

#[pymethods]
impl Vector {
    #[new]
    fn new(options: &str, count: usize, resets_on_next_step: bool) -> PyResult<Self> {
        let options = Options::parse(options)?;
        let (streams, began) = (filled(Stream::new(0), count)?, filled(0, count)?);
        let game = options.next_game(&mut Stream::new(0), None)?;
        check_free(count * BATCH_BYTES)?;
        let batch = Games::new(std::iter::repeat_n(game, count));
        Ok(Self {
            options,
            resets_on_next_step,
            batch,
            streams,
            clock: 0,
            began,
            ended: Vec::new(),
        })
    }

    /// Starts a new episode at each position, with its seed and its board where those are given.
    fn reset(&mut self, starts: Bound<PyList>) -> PyResult<()> {
        let check = |start: Bound<PyAny>| {
            let (position, seed, board): (usize, Option<u64>, Option<Vec<u8>>) = start.extract()?;
            Ok((position, seed, board.map(|cells| self.options.start(&cells)).transpose()?))
        };
        for (position, seed, board) in try_collect(starts.iter().map(check))? {
            self.streams[position] = seed.map_or(self.streams[position], Stream::new);
            self.restart(position, board)?;
        }
        self.ended.retain(|&position| self.began[position] != self.clock);
        Ok(())
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: Input<i64>) -> PyResult<Results<'py>> {
        let count = self.batch.len();
        let directions = convert::directions(&actions, count)?;
        if let Some(position) = self.ended.first().filter(|_| !self.resets_on_next_step) {
            return Err(failed(format!(
                "the episode of environment {position} has ended; reset it with options={{'reset_mask': ...}}"
            )));
        }
        let mut rewards = filled(0.0, count)?;
        let mut flags = [filled(false, count)?, filled(false, count)?, filled(false, count)?];
        self.clock += 1;
        let [terminated, truncated, illegal] = flags.each_mut().map(|flags| &mut flags[..count]);
        let (steps, began) = (&self.batch.step(&directions)[..count], &self.began[..count]);
        for at in 0..count {
            let step = steps[at];
            (rewards[at], terminated[at], truncated[at]) =
                self.options.judge(step.points, step.moved, step.is_over(), self.clock - began[at]);
            illegal[at] = !step.moved;
        }
        self.batch.mark_those_at_limit(truncated);
        for at in std::mem::take(&mut self.ended) {
            self.restart(at, None)?;
            (rewards[at], terminated[at], truncated[at], illegal[at]) = (0.0, false, false, false);
        }
        self.ended.extend((0..count).filter(|&at| terminated[at] | truncated[at]));
        let [terminated, truncated, illegal] = flags.map(|flags| array(py, &[count], flags));
        Ok((array(py, &[count], rewards), terminated, truncated, illegal))
    }

    /// The environments whose episode has ended, and what they show.
    fn endings<'py>(&self, py: Python<'py>) -> PyResult<(Vec<usize>, View<'py>)> {
        let games = collect(self.ended.iter().map(|&position| self.batch.game(position)))?;
        let boards = cells_of(self.options.rules.size, games.iter().map(Game::board))?;
        let masks = collect(games.iter().map(|game| mask(game.legal_moves())))?;
        let scores = collect(games.iter().map(|game| game.score().into()))?;
        let view = (
            self.options.observe(py, boards, true)?,
            array(py, &[games.len(), 4], masks.into_flattened()),
            array(py, &[games.len()], scores),
        );
        Ok((self.ended.clone(), view))
    }

    fn reset_ended(&mut self) -> PyResult<()> {
        std::mem::take(&mut self.ended)
            .into_iter()
            .try_for_each(|position| self.restart(position, None))
    }

    fn reseed(&mut self, position: usize, seed: u64) {
        let mut game = self.batch.game(position);
        self.streams[position] = Stream::reseeding(&mut game, seed);
        self.batch.replace(position, &game);
    }

    fn seeds(&self) -> PyResult<Vec<u64>> {
        collect(self.streams.iter().map(|stream| stream.seed))
    }

    fn view<'py>(&self, py: Python<'py>) -> PyResult<View<'py>> {
        let count = self.batch.len();
        let (masks, scores) = (self.batch.masks()?, self.batch.scores()?);
        Ok((
            self.options.observe(py, self.exponents()?, true)?,
            array(py, &[count, 4], masks.into_flattened()),
            array(py, &[count], scores),
        ))
    }

    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        Ok(boards_array(py, self.options.rules.size, self.exponents()?))
    }

    fn __getnewargs__(&self) -> PyResult<(String, usize, bool)> {
        Ok((json(&self.options)?, 0, self.resets_on_next_step))
    }

    fn __getstate__(&self) -> PyResult<String> {
        check_free(self.batch.len() * PICKLE_BYTES)?;
        let games: Vec<_> =
            (0..self.batch.len()).map(|position| self.batch.game(position)).collect();
        json(&(games, &self.streams, self.clock, &self.began, &self.ended))
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        let games: Vec<Game>;
        (games, self.streams, self.clock, self.began, self.ended) =
            serde_json::from_str(state).map_err(invalid)?;
        self.batch = Games::new(games.into_iter());
        Ok(())
    }
}
