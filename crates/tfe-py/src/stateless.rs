//! Moves and new tiles for boards that belong to no game. The caller brings the luck, as a seed.

use pyo3::prelude::*;
use tfe::GameRng;

use crate::convert::{self, Array, Input, array, mask};
use crate::memory::room_for;

#[pyfunction]
pub fn spawn<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    seed: u64,
    four_chance: f64,
) -> PyResult<Array<'py, u8>> {
    let (boards, chance) = (convert::boards(&boards)?, convert::chance(four_chance)?);
    let (mut cells, mut rng) = (room_for(boards.len())?, GameRng::new(seed, 0));
    py.detach(|| {
        cells.extend(boards.iter().map(|board| board.spawn(chance, &mut rng).exponents()))
    });
    Ok(array(py, &[boards.len(), 16], cells.into_flattened()))
}

/// The new boards, the points, and the new boards' masks.
#[pyfunction]
pub fn step<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    actions: Input<i64>,
    seed: u64,
    four_chance: f64,
) -> PyResult<(Array<'py, u8>, Array<'py, i32>, Array<'py, bool>)> {
    let (boards, chance) = (convert::boards(&boards)?, convert::chance(four_chance)?);
    let count = boards.len();
    let directions = convert::directions(&actions, count)?;
    let (mut cells, mut points, mut masks) = (room_for(count)?, room_for(count)?, room_for(count)?);
    py.detach(|| {
        let mut rng = GameRng::new(seed, 0);
        for (board, direction) in boards.into_iter().zip(directions) {
            let after = board.slide(direction);
            let next =
                if after.board == board { board } else { after.board.spawn(chance, &mut rng) };
            cells.push(next.exponents());
            points.push(after.points as i32);
            masks.push(mask(next.legal_moves()));
        }
    });
    Ok((
        array(py, &[count, 16], cells.into_flattened()),
        array(py, &[count], points),
        array(py, &[count, 4], masks.into_flattened()),
    ))
}
