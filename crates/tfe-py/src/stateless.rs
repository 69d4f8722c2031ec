//! Moves and new tiles for boards that belong to no game. The caller brings the luck, as a seed.

use pyo3::prelude::*;
use tfe::GameRng;
use tfe::grid::{AnyBoard, Rules, Size};

use crate::convert::{self, Array, Input, append, array, mask};
use crate::memory::room_for;
use crate::rules;

#[pyfunction]
pub fn spawn<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    seed: u64,
    #[pyo3(from_py_with = rules::rules)] rules: Rules,
) -> PyResult<Array<'py, u8>> {
    match rules.as_standard() {
        Some(chance) => {
            let boards = convert::boards(&boards)?;
            spawn_on(py, boards, seed, rules.size, |board, rng| board.spawn(chance, rng))
        }
        None => {
            let grids = rules::grids(rules.size, &boards)?;
            spawn_on(py, grids, seed, rules.size, |grid, rng| grid.spawn(&rules.spawns, rng))
        }
    }
}

fn spawn_on<'py, B: AnyBoard>(
    py: Python<'py>,
    boards: Vec<B>,
    seed: u64,
    size: Size,
    spawn: impl Fn(B, &mut GameRng) -> B + Sync,
) -> PyResult<Array<'py, u8>> {
    let (mut cells, mut rng) = (room_for(boards.len() * size.cells())?, GameRng::new(seed, 0));
    py.detach(|| boards.iter().for_each(|&board| append(spawn(board, &mut rng), &mut cells)));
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
        Some(chance) => {
            let boards = convert::boards(&boards)?;
            step_on(py, boards, &actions, seed, rules.size, |board, rng| board.spawn(chance, rng))
        }
        None => {
            let grids = rules::grids(rules.size, &boards)?;
            step_on(py, grids, &actions, seed, rules.size, |grid, rng| {
                grid.spawn(&rules.spawns, rng)
            })
        }
    }
}

fn step_on<'py, B: AnyBoard>(
    py: Python<'py>,
    boards: Vec<B>,
    actions: &Input<i64>,
    seed: u64,
    size: Size,
    spawn: impl Fn(B, &mut GameRng) -> B + Sync,
) -> PyResult<Stepped<'py>> {
    let count = boards.len();
    let directions = convert::directions(actions, count)?;
    let (mut cells, mut points, mut masks) =
        (room_for(count * size.cells())?, room_for(count)?, room_for(count)?);
    py.detach(|| {
        let mut rng = GameRng::new(seed, 0);
        for (board, direction) in boards.into_iter().zip(directions) {
            let after = board.slid(direction);
            let next = if after.board == board { board } else { spawn(after.board, &mut rng) };
            append(next, &mut cells);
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
