//! Moves and new tiles for boards that belong to no game. The caller brings the luck, as a seed.

use pyo3::prelude::*;
use tfe::grid::{Grid, Rules, Size};
use tfe::{Board, GameRng};

use crate::convert::{self, Array, Input, array, mask};
use crate::memory::room_for;
use crate::position::Position;
use crate::rules;

#[pyfunction]
pub fn spawn<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    seed: u64,
    #[pyo3(from_py_with = rules::rules)] rules: Rules,
) -> PyResult<Array<'py, u8>> {
    match rules.as_standard() {
        Some(chance) => spawn_on::<Board>(py, &boards, seed, rules.size, &chance),
        None => spawn_on::<Grid>(py, &boards, seed, rules.size, &rules.spawns),
    }
}

fn spawn_on<'py, P: Position>(
    py: Python<'py>,
    boards: &Input<u8>,
    seed: u64,
    size: Size,
    tiles: &P::Tiles,
) -> PyResult<Array<'py, u8>> {
    let boards = P::read_all(size, boards)?;
    let (mut cells, mut rng) = (room_for(boards.len() * size.cells())?, GameRng::new(seed, 0));
    py.detach(|| {
        boards.iter().for_each(|board| board.with_new_tile(tiles, &mut rng).write(&mut cells))
    });
    Ok(array(py, &[cells.len()], cells))
}

/// The new boards, the points, and the new boards' masks.
type Stepped<'py> = (Array<'py, u8>, Array<'py, i32>, Array<'py, bool>);

#[pyfunction]
pub fn step<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    actions: Input<i64>,
    seed: u64,
    #[pyo3(from_py_with = rules::rules)] rules: Rules,
) -> PyResult<Stepped<'py>> {
    match rules.as_standard() {
        Some(chance) => step_on::<Board>(py, &boards, &actions, seed, rules.size, &chance),
        None => step_on::<Grid>(py, &boards, &actions, seed, rules.size, &rules.spawns),
    }
}

fn step_on<'py, P: Position>(
    py: Python<'py>,
    boards: &Input<u8>,
    actions: &Input<i64>,
    seed: u64,
    size: Size,
    tiles: &P::Tiles,
) -> PyResult<Stepped<'py>> {
    let boards = P::read_all(size, boards)?;
    let count = boards.len();
    let directions = convert::directions(actions, count)?;
    let (mut cells, mut points, mut masks) =
        (room_for(count * size.cells())?, room_for(count)?, room_for(count)?);
    py.detach(|| {
        let mut rng = GameRng::new(seed, 0);
        for (board, direction) in boards.into_iter().zip(directions) {
            let after = board.slid(direction);
            let next = if after.board == board {
                board
            } else {
                after.board.with_new_tile(tiles, &mut rng)
            };
            next.write(&mut cells);
            points.push(after.points as i32);
            masks.push(mask(next.moves()));
        }
    });
    Ok((
        array(py, &[cells.len()], cells),
        array(py, &[count], points),
        array(py, &[count, 4], masks.into_flattened()),
    ))
}
