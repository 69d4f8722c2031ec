//! One environment.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use crate::convert::{ACTIONS, Array, array, bad_action, invalid, json, mask};
use crate::episodes::{Options, Stream};
use crate::game::Game;
use crate::rules::board_array;

type Info<'py> = Bound<'py, PyDict>;

#[pyclass(module = "tfe2048._native")]
#[derive(Serialize, Deserialize)]
pub struct Single {
    options: Options,
    stream: Stream,
    game: Game,
    steps: u64,
}

impl Single {
    fn view<'py>(&self, py: Python<'py>, illegal: bool) -> PyResult<(Array<'py, u8>, Info<'py>)> {
        let info = PyDict::new(py);
        info.set_item(
            intern!(py, "action_mask"),
            array::<i8>(py, &[4], mask(self.game.legal_moves()).into()),
        )?;
        info.set_item(intern!(py, "score"), self.game.score())?;
        info.set_item(intern!(py, "illegal"), illegal)?;
        Ok((self.options.observe(py, self.game.board().exponents().into(), false)?, info))
    }
}

#[pymethods]
impl Single {
    #[new]
    fn new(options: &str) -> PyResult<Self> {
        let (options, stream) = (Options::parse(options)?, Stream::new(0));
        Ok(Self { game: options.next_game(&mut { stream }, None)?, options, stream, steps: 0 })
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<u64>,
        board: Option<Vec<u8>>,
    ) -> PyResult<(Array<'py, u8>, Info<'py>)> {
        let start = board.map(|cells| self.options.start(&cells)).transpose()?;
        self.stream = seed.map_or(self.stream, Stream::new);
        (self.game, self.steps) = (self.options.next_game(&mut self.stream, start)?, 0);
        self.view(py, false)
    }

    fn step<'py>(
        &mut self,
        action: &Bound<'py, PyAny>,
    ) -> PyResult<(Array<'py, u8>, f64, bool, bool, Info<'py>)> {
        let direction = action.extract::<usize>().ok().and_then(|action| ACTIONS.get(action));
        let points = self.game.step(*direction.ok_or_else(|| bad_action(format!("{action:?}")))?);
        self.steps += 1;
        let (reward, terminated, truncated) = self.options.judge(
            points.unwrap_or(0),
            points.is_some(),
            self.game.legal_moves().is_empty(),
            self.steps,
        );
        let (observation, info) = self.view(action.py(), points.is_none())?;
        Ok((observation, reward, terminated, truncated || self.game.is_at_limit(), info))
    }

    fn reseed(&mut self, seed: u64) {
        self.stream = Stream::reseeding(&mut self.game, seed);
    }

    fn board<'py>(&self, py: Python<'py>) -> Array<'py, u8> {
        board_array(py, self.game.board())
    }

    fn mask<'py>(&self, py: Python<'py>) -> Array<'py, bool> {
        array(py, &[4], mask(self.game.legal_moves()).into())
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((json(&self.options)?,))
    }

    fn __getstate__(&self) -> PyResult<String> {
        json(self)
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        let stored: Self = serde_json::from_str(state).map_err(invalid)?;
        // `new` has had the same options, and has brought them up to date.
        *self = Self { options: self.options.clone(), ..stored };
        Ok(())
    }
}
