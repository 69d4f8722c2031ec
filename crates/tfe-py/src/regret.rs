//! What a judge finds moves to lose.

use pyo3::prelude::*;
use tfe::grid::{Rules, Size};
use tfe::stats::Regret;
use tfe_ai::review::RegretMeter;

use crate::background::{Stop, interruptible};
use crate::convert::{Array, Input, array, directions, failed, invalid};
use crate::played::Played;
use crate::replay::transcript_of;
use crate::rules;

/// So many games are held move by move at once.
const GAMES_AT_ONCE: usize = 64;

/// The fields of `tfe2048._games.Judged`.
#[derive(FromPyObject, IntoPyObject)]
pub struct Judged {
    judge: String,
    unit: String,
    totals: Vec<f64>,
}

impl Judged {
    pub fn regret(&self) -> Regret {
        Regret::new(self.judge.clone(), &self.unit, &self.totals)
    }
}

fn meter(judge: &str, rules: Rules) -> PyResult<RegretMeter> {
    RegretMeter::new(judge.parse().map_err(invalid)?, rules).map_err(invalid)
}

/// What single moves lose.
#[pyclass(frozen, module = "tfe2048._native")]
pub struct Regrets(RegretMeter, Size);

#[pymethods]
impl Regrets {
    #[new]
    fn new(
        py: Python,
        judge: &str,
        #[pyo3(from_py_with = rules::rules)] rules: Rules,
    ) -> PyResult<Self> {
        Ok(Self(py.detach(|| meter(judge, rules))?, rules.size))
    }

    fn of<'py>(
        &self,
        py: Python<'py>,
        boards: Input<u8>,
        actions: Input<i64>,
        threads: usize,
    ) -> PyResult<Array<'py, f64>> {
        let boards = rules::grids(self.1, &boards)?;
        let directions = directions(&actions, boards.len())?;
        let (moves, stop) = (Vec::from_iter(boards.into_iter().zip(directions)), Stop::default());
        let work = || self.0.losses(&moves, threads, &stop.0);
        let losses =
            if moves.len() == 1 { py.detach(work) } else { interruptible(py, &stop, work)? };
        Ok(array(py, &[moves.len()], losses.map_err(failed)?))
    }
}

#[pyfunction]
pub fn judge_games(py: Python, played: Played, judge: &str, threads: usize) -> PyResult<Judged> {
    let (run, stop) = (played.finished()?, Stop::default());
    interruptible(py, &stop, || {
        let meter = meter(judge, run.schedule().plan().rules())?;
        for games in run.games().chunks(GAMES_AT_ONCE) {
            let indices = games.iter().map(|game| game.index);
            let games = indices.map(|index| Ok((index, transcript_of(&run, index, None, &stop)?)));
            meter.add(&games.collect::<PyResult<Vec<_>>>()?, threads, &stop.0).map_err(failed)?;
        }
        let Regret { judge, unit, .. } = meter.regret();
        Ok(Judged { judge, unit, totals: meter.totals() })
    })?
}
