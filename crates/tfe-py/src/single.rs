//! One environment.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};
use tfe::SeededGame;

use crate::convert::{ACTIONS, Array, array, bad_action, invalid, json, mask};
use crate::episodes::{Options, Stream, start_board};

type Info<'py> = Bound<'py, PyDict>;

#[pyclass(module = "tfe2048._native")]
#[derive(Serialize, Deserialize)]
pub struct Single {
    options: Options,
    stream: Stream,
    game: SeededGame,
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
        Ok((self.options.observe(py, vec![self.game.board().exponents()], false)?, info))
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
        board: Option<[u8; 16]>,
    ) -> PyResult<(Array<'py, u8>, Info<'py>)> {
        let start = board.map(start_board).transpose()?;
        self.stream = seed.map_or(self.stream, Stream::new);
        (self.game, self.steps) = (self.options.next_game(&mut self.stream, start)?, 0);
        self.view(py, false)
    }

    fn step<'py>(
        &mut self,
        action: &Bound<'py, PyAny>,
    ) -> PyResult<(Array<'py, u8>, f64, bool, bool, Info<'py>)> {
        let direction = action.extract::<usize>().ok().and_then(|action| ACTIONS.get(action));
        let points =
            self.game.step(*direction.ok_or_else(|| bad_action(format!("{action:?}")))?).ok();
        self.steps += 1;
        let (reward, terminated, truncated) = self.options.judge(
            points.unwrap_or(0),
            points.is_some(),
            self.game.is_over(),
            self.steps,
        );
        let (observation, info) = self.view(action.py(), points.is_none())?;
        Ok((observation, reward, terminated, truncated, info))
    }

    fn reseed(&mut self, seed: u64) {
        self.stream = Stream::reseeding(&mut self.game, seed);
    }

    fn board<'py>(&self, py: Python<'py>) -> Array<'py, u8> {
        array(py, &[4, 4], self.game.board().exponents().into())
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
        *self = serde_json::from_str(state).map_err(invalid)?;
        Ok(())
    }
}
