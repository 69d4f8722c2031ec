//! Many environments on the batch engine.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use tfe::SeededGame;
use tfe::batch::{Backend, Batch};

use crate::convert::{self, Array, Input, array, invalid, mask};
use crate::episodes::{Options, Stream, start_board};

/// Observations, action masks and scores.
type View<'py> = (Array<'py, u8>, Array<'py, i8>, Array<'py, i64>);

/// Rewards, and whether each step terminated, truncated or was illegal.
type Results<'py> = (Array<'py, f64>, Array<'py, bool>, Array<'py, bool>, Array<'py, bool>);

#[pyclass(module = "tfe2048._native")]
pub struct Vector {
    options: Options,
    resets_on_next_step: bool,
    batch: Batch,
    streams: Vec<Stream>,
    /// Steps so far, and that number when each episode began.
    clock: u64,
    began: Vec<u64>,
    /// The environments whose episode has ended, ascending.
    ended: Vec<usize>,
}

impl Vector {
    fn restart(&mut self, position: usize, start: Option<tfe::Board>) -> PyResult<()> {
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
        let batch = Batch::new(
            Backend::default(),
            vec![options.next_game(&mut Stream::new(0), None)?; count],
        );
        let (streams, began) = (vec![Stream::new(0); count], vec![0; count]);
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
    fn reset(&mut self, starts: Vec<(usize, Option<u64>, Option<[u8; 16]>)>) -> PyResult<()> {
        let boards = starts.iter().map(|start| start.2.map(start_board).transpose());
        for (board, (position, seed, _)) in
            boards.collect::<PyResult<Vec<_>>>()?.into_iter().zip(starts)
        {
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
            return Err(PyRuntimeError::new_err(format!(
                "the episode of environment {position} has ended; reset it with options={{'reset_mask': ...}}"
            )));
        }
        self.clock += 1;
        let (mut rewards, mut flags) = (vec![0.0; count], [(); 3].map(|()| vec![false; count]));
        let [terminated, truncated, illegal] = flags.each_mut().map(|flags| &mut flags[..count]);
        let (steps, began) = (&self.batch.step(&directions)[..count], &self.began[..count]);
        for at in 0..count {
            let step = steps[at];
            (rewards[at], terminated[at], truncated[at]) =
                self.options.judge(step.points, step.moved, step.is_over(), self.clock - began[at]);
            illegal[at] = !step.moved;
        }
        for at in std::mem::take(&mut self.ended) {
            self.restart(at, None)?;
            (rewards[at], terminated[at], truncated[at], illegal[at]) = (0.0, false, false, false);
        }
        self.ended.extend((0..count).filter(|&at| terminated[at] | truncated[at]));
        let [terminated, truncated, illegal] = flags.map(|flags| array(py, &[count], flags));
        Ok((array(py, &[count], rewards), terminated, truncated, illegal))
    }

    /// The environments whose episode has ended, and what they show.
    fn endings<'py>(&self, py: Python<'py>) -> (Vec<usize>, View<'py>) {
        let games: Vec<_> = self.ended.iter().map(|&position| self.batch.game(position)).collect();
        let boards = games.iter().map(|game| game.board().exponents()).collect();
        let masks = games.iter().flat_map(|game| mask::<i8>(game.legal_moves())).collect();
        let scores = games.iter().map(|game| game.score().into()).collect();
        let view = (
            self.options.observe(py, boards, true),
            array(py, &[games.len(), 4], masks),
            array(py, &[games.len()], scores),
        );
        (self.ended.clone(), view)
    }

    fn reset_ended(&mut self) -> PyResult<()> {
        std::mem::take(&mut self.ended)
            .into_iter()
            .try_for_each(|position| self.restart(position, None))
    }

    fn view<'py>(&self, py: Python<'py>) -> View<'py> {
        let count = self.batch.len();
        let masks: Vec<_> =
            (0..count).map(|position| mask(self.batch.legal_moves(position))).collect();
        let scores = self.batch.scores().iter().map(|&score| score.into()).collect();
        (
            self.options.observe(py, self.batch.exponents(), true),
            array(py, &[count, 4], masks.into_flattened()),
            array(py, &[count], scores),
        )
    }

    fn boards<'py>(&self, py: Python<'py>) -> Array<'py, u8> {
        array(py, &[self.batch.len(), 4, 4], self.batch.exponents().into_flattened())
    }

    fn __getnewargs__(&self) -> PyResult<(String, usize, bool)> {
        Ok((serde_json::to_string(&self.options).map_err(invalid)?, 0, self.resets_on_next_step))
    }

    fn __getstate__(&self) -> PyResult<String> {
        let games: Vec<_> =
            (0..self.batch.len()).map(|position| self.batch.game(position)).collect();
        serde_json::to_string(&(games, &self.streams, self.clock, &self.began, &self.ended))
            .map_err(invalid)
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        let games: Vec<SeededGame>;
        (games, self.streams, self.clock, self.began, self.ended) =
            serde_json::from_str(state).map_err(invalid)?;
        self.batch = Batch::new(Backend::default(), games);
        Ok(())
    }
}
