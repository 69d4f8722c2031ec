//! Search with a value function that Python holds.
//!
//! The search runs on a thread of its own and hands each batch of leaves over; see
//! [`background`](crate::background) for why it does not call the function itself.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use pyo3::prelude::*;
use tfe::{Bitboard, Board, FourChance};
use tfe_ai::search::{BatchSearch, Objective};
use tfe_ai::{Meaning, Rating, Unit};

use crate::background::{no_thread, receive};
use crate::convert::{self, Array, Input, action_of, array, by_action, failed};
use crate::memory::{check_free, collect};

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
    Leaves(Vec<[u8; 16]>),
    Done(Vec<MoveValues>),
}

/// Ends as soon as the [`Searcher`] is dropped, which is how an exception stops a search.
fn serve(
    mut search: BatchSearch,
    chance: FourChance,
    tasks: Receiver<Vec<Board>>,
    answers: Receiver<Vec<f32>>,
    reports: Sender<Report>,
) -> Option<()> {
    let ask = |leaves: &[Bitboard], values: &mut [f32]| {
        let cells = leaves.iter().map(|leaf| leaf.exponents()).collect();
        reports.send(Report::Leaves(cells)).map_err(drop)?;
        answers.recv().map(|answer| values.copy_from_slice(&answer)).map_err(drop)
    };
    loop {
        let values = search.values(&tasks.recv().ok()?, chance, ask).ok()?;
        reports.send(Report::Done(values)).ok()?;
    }
}

/// After `start`, give an `answer` to all `next_leaves`, and then take the `values` or `actions`.
#[pyclass(module = "tfe2048._native")]
pub struct Searcher {
    tasks: Sender<Vec<Board>>,
    answers: Sender<Vec<f32>>,
    /// A Python object must be `Sync`.
    reports: Mutex<Receiver<Report>>,
    found: Vec<MoveValues>,
}

#[pymethods]
impl Searcher {
    #[new]
    fn new(settings: Settings, four_chance: f64) -> PyResult<Self> {
        let (search, chance) = (settings.search(), convert::chance(four_chance)?);
        let (tasks, task_inbox) = mpsc::channel();
        let (answers, answer_inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let work = move || serve(search, chance, task_inbox, answer_inbox, outbox);
        thread::Builder::new().spawn(work).map_err(no_thread)?;
        Ok(Self { tasks, answers, reports: Mutex::new(reports), found: Vec::new() })
    }

    fn start(&self, boards: Input<u8>) -> PyResult<()> {
        let boards = convert::boards(&boards)?;
        check_free(boards.len() * size_of::<MoveValues>())?;
        self.tasks.send(boards).map_err(failed)
    }

    /// `None` once the search is done.
    fn next_leaves<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Array<'py, u8>>> {
        let reports = self.reports.get_mut().unwrap_or_else(PoisonError::into_inner);
        match receive(py, reports)?.ok_or_else(|| failed("the search has crashed"))? {
            Report::Leaves(cells) => {
                Ok(Some(array(py, &[cells.len(), 4, 4], cells.into_flattened())))
            }
            Report::Done(values) => {
                self.found = values;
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
