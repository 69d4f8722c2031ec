//! The rules, for a batch of boards at once.

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use tfe::notation::BoardReader;
use tfe::{Bitboard, Board};

use crate::convert::{self, ACTIONS, Array, Input, array, invalid};
use crate::memory::{collect, room_for, try_collect};

#[pyfunction]
pub fn afterstates<'py>(
    py: Python<'py>,
    boards: Input<u8>,
) -> PyResult<(Array<'py, u8>, Array<'py, i32>, Array<'py, bool>)> {
    let boards = convert::boards(&boards)?;
    let moves = 4 * boards.len();
    let mut results = (room_for(moves)?, room_for(moves)?, room_for(moves)?);
    py.detach(|| {
        for &board in &boards {
            results.extend(ACTIONS.map(|direction| {
                let after = board.slide(direction);
                (after.board.exponents(), after.points as i32, after.board != board)
            }));
        }
    });
    let (cells, points, legal) = results;
    Ok((
        array(py, &[moves, 16], cells.into_flattened()),
        array(py, &[moves], points),
        array(py, &[moves], legal),
    ))
}

#[pyfunction]
pub fn spawns<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    four_chance: f64,
) -> PyResult<(Array<'py, u8>, Array<'py, f64>)> {
    let (boards, chance) = (convert::boards(&boards)?, convert::chance(four_chance)?);
    let outcomes = |board: &Board| {
        let (mut cells, mut probabilities) = ([board.exponents(); 32], [0.0; 32]);
        for spawn in board.spawns(chance) {
            let slot = 2 * spawn.cell + usize::from(spawn.exponent) - 1;
            (cells[slot], probabilities[slot]) = (spawn.board.exponents(), spawn.probability);
        }
        (cells, probabilities)
    };
    let mut results = (room_for(boards.len())?, room_for(boards.len())?);
    py.detach(|| results.extend(boards.iter().map(outcomes)));
    let (cells, probabilities) = results;
    let cells = array(py, &[boards.len(), 32, 16], cells.into_flattened().into_flattened());
    Ok((cells, array(py, &[boards.len(), 32], probabilities.into_flattened())))
}

#[pyfunction]
pub fn pack<'py>(py: Python<'py>, boards: Input<u8>) -> PyResult<Array<'py, u64>> {
    let pack = |board: Board| {
        let too_large = || {
            invalid(format!(
                "board {} has a tile above 32768, which 64 bits cannot hold",
                board.to_hex()
            ))
        };
        board.to_bitboard().map(|packed| packed.0).ok_or_else(too_large)
    };
    let numbers = try_collect(convert::boards(&boards)?.into_iter().map(pack))?;
    Ok(array(py, &[numbers.len()], numbers))
}

#[pyfunction]
pub fn unpack<'py>(py: Python<'py>, numbers: Input<u64>) -> PyResult<Array<'py, u8>> {
    let cells = collect(numbers.as_slice()?.iter().map(|&number| Bitboard(number).exponents()))?;
    Ok(array(py, &[numbers.len(), 16], cells.into_flattened()))
}

#[pyfunction]
pub fn parse_board<'py>(py: Python<'py>, text: &str, exponents: bool) -> PyResult<Array<'py, u8>> {
    let board = BoardReader::new().exponents(exponents).parse(text).map_err(invalid)?;
    Ok(array(py, &[4, 4], board.exponents().into()))
}

#[pyfunction]
pub fn board_text(board: [u8; 16]) -> PyResult<String> {
    Ok(convert::board(board)?.to_string())
}
