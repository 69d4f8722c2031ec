//! Exact tables: solving one, and looking boards up in it.

use std::io::ErrorKind;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::thread;

use pyo3::exceptions::{PyFileExistsError, PyMemoryError};
use pyo3::prelude::*;
use tfe::files::IfExists;
use tfe::grid::{Grid, Size};
use tfe::notation::parse_tiles;
use tfe_solve::{Formation, Problem, SolveError, SolvedTable, Solver};

use crate::background::{Stop, interruptible, no_thread};
use crate::convert::{self, Array, Input, array, by_action, invalid};
use crate::files::{if_exists, os_error};
use crate::memory::filled;
use crate::rules::{self, NamedRules};

/// Fewer boards than this are looked up sooner than a thread starts.
const BOARDS_WORTH_A_THREAD: usize = 64;

fn solve_error(error: SolveError) -> PyErr {
    match &error {
        SolveError::File { path, cause, .. } => match cause.kind() {
            ErrorKind::AlreadyExists => PyFileExistsError::new_err(format!(
                "{error}; keep it with resume=True or replace it with overwrite=True"
            )),
            ErrorKind::InvalidData | ErrorKind::UnexpectedEof => invalid(error),
            _ => os_error(path, cause),
        },
        SolveError::Memory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => invalid(error),
    }
}

/// The fields of `tfe2048._tables.Solving`.
#[derive(FromPyObject)]
pub struct Solving {
    formation: String,
    target: Option<String>,
    path: PathBuf,
    four_chance: f64,
    threads: usize,
    resume: bool,
    overwrite: bool,
}

#[pyfunction]
pub fn solve(py: Python, solving: Solving) -> PyResult<()> {
    let formation = match solving.formation.parse::<Size>() {
        Ok(size) if solving.formation.contains('x') => {
            Formation::whole_board(size.rows(), size.columns())
        }
        _ => solving.formation.parse(),
    };
    let target = solving.target.as_deref().map(parse_tiles).transpose().map_err(invalid)?;
    let problem = formation.and_then(|formation| match target {
        Some(tile) => Problem::target(formation, tile),
        None => Problem::score(formation),
    });
    let problem = problem.map_err(invalid)?;
    let problem = problem.with_four_chance(convert::chance(solving.four_chance)?);
    let if_exists = if solving.resume { IfExists::Resume } else { if_exists(solving.overwrite) };
    let stop = Stop::default();
    let work =
        || Solver::new(problem, solving.path, if_exists, solving.threads)?.run(&stop.0, |_| {});
    interruptible(py, &stop, work)?.map(drop).map_err(solve_error)
}

#[pyclass(frozen, module = "tfe2048._native")]
pub struct Table(SolvedTable);

/// One thread's share of an array of boards.
struct Share<'a> {
    /// The place of its first board in the array.
    first: usize,
    boards: &'a [Grid],
    values: &'a mut [[f64; 4]],
}

impl Table {
    fn look_up(&self, share: Share, strict: bool, stop: &Stop) -> PyResult<()> {
        let rows = (share.first..).zip(share.boards).zip(share.values);
        for ((place, &board), values) in rows.take_while(|_| !stop.is_set()) {
            match self.0.values_on_grid(board) {
                Ok(found) => *values = by_action(found).map(|value| value.unwrap_or(f64::NAN)),
                Err(SolveError::OtherBoard(_)) if !strict => {}
                Err(SolveError::OtherBoard(cause)) => {
                    return Err(invalid(format!(
                        "at index {place}: {cause}; strict=False gives NaN"
                    )));
                }
                Err(error) => return Err(solve_error(error)),
            }
        }
        Ok(())
    }
}

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python, path: PathBuf) -> PyResult<Self> {
        py.detach(|| SolvedTable::open(path)).map(Self).map_err(solve_error)
    }

    fn formation(&self) -> String {
        self.0.problem().formation().to_string()
    }

    fn target(&self) -> Option<u32> {
        self.0.problem().target_tile()
    }

    fn rules(&self) -> NamedRules {
        self.0.problem().rules().into()
    }

    fn positions(&self) -> u64 {
        self.0.positions()
    }

    fn fingerprint(&self) -> String {
        self.0.checksum()
    }

    fn start(&self, py: Python) -> PyResult<f64> {
        py.detach(|| self.0.start()).map_err(solve_error)
    }

    fn check(&self, py: Python) -> PyResult<()> {
        py.detach(|| self.0.check()).map_err(solve_error)
    }

    /// By action. Of several faults, that of the earliest board is raised.
    fn values<'py>(
        &self,
        py: Python<'py>,
        boards: Input<u8>,
        threads: usize,
        strict: bool,
    ) -> PyResult<Array<'py, f64>> {
        let boards = rules::grids(self.0.problem().rules().size, &boards)?;
        let (mut values, stop) = (filled([f64::NAN; 4], boards.len())?, &Stop::default());
        let size = boards.len().div_ceil(threads).max(BOARDS_WORTH_A_THREAD);
        let mut shares = (0..).step_by(size).zip(boards.chunks(size)).zip(values.chunks_mut(size));
        let share = |((first, boards), values)| Share { first, boards, values };
        if boards.len() <= BOARDS_WORTH_A_THREAD {
            py.detach(|| shares.try_for_each(|only| self.look_up(share(only), strict, stop)))?;
        } else {
            let on_threads = || {
                thread::scope(|scope| {
                    let start = |share| {
                        let work = move || self.look_up(share, strict, stop);
                        thread::Builder::new().spawn_scoped(scope, work).map_err(no_thread)
                    };
                    let workers = shares.map(share).map(start).collect::<PyResult<Vec<_>>>()?;
                    workers.into_iter().try_for_each(|worker| {
                        worker.join().unwrap_or_else(|panic| resume_unwind(panic))
                    })
                })
            };
            interruptible(py, stop, on_threads)??;
        }
        Ok(array(py, &[boards.len(), 4], values.into_flattened()))
    }
}
