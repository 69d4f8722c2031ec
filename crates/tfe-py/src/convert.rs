//! Between the engine's types and Python's.

use std::fmt::Display;

use numpy::ndarray::{ArrayD, IxDyn};
use numpy::{Element, IntoPyArray, PyArrayDyn, PyReadonlyArrayDyn};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use tfe::grid::AnyBoard;
use tfe::{Board, Direction, FourChance, Moves};

use crate::memory::{collect, try_collect};

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;
pub type Input<'py, T> = PyReadonlyArrayDyn<'py, T>;

/// The directions by their action's number.
pub const ACTIONS: [Direction; 4] =
    [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

pub fn action_of(direction: Direction) -> u8 {
    ACTIONS.iter().take_while(|&&other| other != direction).count() as u8
}

/// From the order of [`Direction::ALL`] into that of the actions.
pub fn by_action<T: Copy>(by_direction: [T; 4]) -> [T; 4] {
    ACTIONS.map(|direction| by_direction[direction as usize])
}

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn failed(cause: impl Display) -> PyErr {
    PyRuntimeError::new_err(cause.to_string())
}

pub fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(invalid)
}

pub fn array<'py, T: Element>(py: Python<'py>, shape: &[usize], values: Vec<T>) -> Array<'py, T> {
    ArrayD::from_shape_vec(IxDyn(shape), values)
        .expect("the shape fits the values")
        .into_pyarray(py)
}

pub fn chance(probability: f64) -> PyResult<FourChance> {
    FourChance::new(probability).map_err(invalid)
}

pub fn board(exponents: [u8; 16]) -> PyResult<Board> {
    Board::from_exponents(exponents).map_err(invalid)
}

pub fn boards(exponents: &Input<u8>) -> PyResult<Vec<Board>> {
    try_collect(exponents.as_slice()?.as_chunks().0.iter().copied().map(board))
}

/// Adds the board's exponents to `cells`.
#[inline]
pub fn append<B: AnyBoard>(board: B, cells: &mut Vec<u8>) {
    match board.packed() {
        Some(packed) => cells.extend_from_slice(&packed.exponents()),
        None => cells.extend_from_slice(board.into().exponents()),
    }
}

pub fn bad_action(action: impl Display) -> PyErr {
    invalid(format!("an action is 0 (up), 1 (right), 2 (down) or 3 (left), not {action}"))
}

/// One direction for each of `count` games.
pub fn directions(actions: &Input<i64>, count: usize) -> PyResult<Vec<Direction>> {
    let actions = actions.as_slice()?;
    if actions.len() != count {
        return Err(invalid(format!("expected {count} actions, not {}", actions.len())));
    }
    // One pass without an exit is vectorised; the culprit is sought only if there is one.
    if actions.iter().fold(0, |bits, action| bits | action) & !3 != 0 {
        return Err(bad_action(actions.iter().find(|&action| action & !3 != 0).unwrap_or(&0)));
    }
    collect(actions.iter().map(|&action| ACTIONS[action as usize & 3]))
}

/// Whether each action is legal.
#[inline]
pub fn mask<T: From<bool>>(legal: Moves) -> [T; 4] {
    let [up, right, down, left] = ACTIONS;
    let has = |direction| legal.contains(direction).into();
    [has(up), has(right), has(down), has(left)]
}
