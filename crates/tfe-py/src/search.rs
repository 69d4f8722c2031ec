//! Search with a value function that Python holds.
//!
//! The search runs on a thread of its own and hands each batch of leaves over; see
//! [`background`](crate::background) for why it does not call the function itself.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use pyo3::prelude::*;
use tfe::Bitboard;
use tfe::grid::{Grid, Rules, Size};
use tfe::strategy::StrategyError;
use tfe_ai::search::{BatchSearch, Objective};
use tfe_ai::{Meaning, Rating, Unit};

use crate::background::{no_thread, receive};
use crate::convert::{Array, Input, action_of, array, by_action, failed};
use crate::memory::{check_free, collect};
use crate::rules::{self, boards_array};

/// The fields of `tfe2048.Search`.
#[derive(FromPyObject)]
pub struct Settings {
    depth: u8,
    prune: bool,
    reward_per_point: f32,
    reward_per_move: f32,
    game_over: f32,
    discount: f32,
    batch_size: usize,
}

impl Settings {
    fn search(&self) -> BatchSearch {
        let mut objective = Objective::default();
        objective.per_point = self.reward_per_point;
        objective.per_move = self.reward_per_move;
        objective.game_over = self.game_over;
        objective.discount = self.discount;
        BatchSearch::new(self.depth)
            .prune(self.prune)
            .objective(objective)
            .batch_size(self.batch_size)
    }
}

/// In the order of `Direction::ALL`.
type MoveValues = [Option<f32>; 4];

enum Report {
    /// The exponents of one after another.
    Leaves(Vec<u8>),
    Done(Result<Vec<MoveValues>, StrategyError>),
}

/// Ends as soon as the [`Searcher`] is dropped, which is how an exception stops a search.
fn serve(
    mut search: BatchSearch,
    rules: Rules,
    tasks: Receiver<Vec<u8>>,
    answers: Receiver<Vec<f32>>,
    reports: Sender<Report>,
) -> Option<()> {
    let ask = |cells: Vec<u8>, values: &mut [f32]| -> Result<(), StrategyError> {
        reports.send(Report::Leaves(cells)).map_err(|_| "nobody listens")?;
        Ok(answers.recv().map(|answer| values.copy_from_slice(&answer))?)
    };
    let mut values_of = |cells: Vec<u8>| match rules.as_standard() {
        Some(chance) => {
            let boards = cells.as_chunks().0.iter().copied().map(tfe::Board::from_exponents);
            search.values(
                &boards.collect::<Result<Vec<_>, _>>()?,
                chance,
                |leaves: &[Bitboard], values| {
                    ask(
                        Vec::from_iter(leaves.iter().map(|leaf| leaf.exponents())).into_flattened(),
                        values,
                    )
                },
            )
        }
        None => {
            let boards = cells
                .chunks_exact(rules.size.cells())
                .map(|cells| Grid::from_exponents(rules.size, cells));
            search.values_on_grids(
                &boards.collect::<Result<Vec<_>, _>>()?,
                &rules.spawns,
                |leaves, values| {
                    ask(leaves.iter().flat_map(Grid::exponents).copied().collect(), values)
                },
            )
        }
    };
    loop {
        reports.send(Report::Done(values_of(tasks.recv().ok()?))).ok()?;
    }
}

/// After `start`, give an `answer` to all `next_leaves`, and then take the `values` or `actions`.
#[pyclass(module = "tfe2048._native")]
pub struct Searcher {
    tasks: Sender<Vec<u8>>,
    size: Size,
    answers: Sender<Vec<f32>>,
    /// A Python object must be `Sync`.
    reports: Mutex<Receiver<Report>>,
    found: Vec<MoveValues>,
}

#[pymethods]
impl Searcher {
    #[new]
    fn new(
        settings: Settings,
        #[pyo3(from_py_with = rules::rules)] rules: Rules,
    ) -> PyResult<Self> {
        let search = settings.search();
        let (tasks, task_inbox) = mpsc::channel();
        let (answers, answer_inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let work = move || serve(search, rules, task_inbox, answer_inbox, outbox);
        thread::Builder::new().spawn(work).map_err(no_thread)?;
        Ok(Self {
            tasks,
            size: rules.size,
            answers,
            reports: Mutex::new(reports),
            found: Vec::new(),
        })
    }

    fn start(&self, boards: Input<u8>) -> PyResult<()> {
        let cells = collect(boards.as_slice()?.iter().copied())?;
        check_free(cells.len() / self.size.cells() * size_of::<(Grid, MoveValues)>())?;
        self.tasks.send(cells).map_err(failed)
    }

    /// `None` once the search is done.
    fn next_leaves<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Array<'py, u8>>> {
        let reports = self.reports.get_mut().unwrap_or_else(PoisonError::into_inner);
        match receive(py, reports)?.ok_or_else(|| failed("the search has crashed"))? {
            Report::Leaves(cells) => Ok(Some(boards_array(py, self.size, cells))),
            Report::Done(values) => {
                self.found = values.map_err(failed)?;
                Ok(None)
            }
        }
    }

    fn answer(&self, values: Input<f32>) -> PyResult<()> {
        self.answers.send(collect(values.as_slice()?.iter().copied())?).map_err(failed)
    }

    /// By action, with NaN where it is illegal.
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        let or_nan = |value: Option<f32>| value.unwrap_or(f32::NAN);
        let values = collect(self.found.iter().map(|&values| by_action(values).map(or_nan)))?;
        Ok(array(py, &[values.len(), 4], values.into_flattened()))
    }

    /// What any player would choose by those values, and 0 where the game is over.
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        let meaning = Meaning::new("search", Unit::Other, "what the caller's function counts");
        let best = |&values: &MoveValues| Rating::new(values, meaning).best().map_or(0, action_of);
        let actions = collect(self.found.iter().map(best).map(i64::from))?;
        Ok(array(py, &[actions.len()], actions))
    }
}
