//! The rules, for a batch of boards at once.

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use tfe::grid::{AnyBoard, Rules, Size};
use tfe::notation::BoardReader;
use tfe::{Bitboard, Board, Spawn};

use crate::convert::{self, ACTIONS, Array, Input, append, array, invalid};
use crate::memory::{collect, filled, room_for, try_collect};
use crate::rules::{self, board_array, largest_new};

type Afterstates<'py> = (Array<'py, u8>, Array<'py, i32>, Array<'py, bool>);

#[pyfunction]
pub fn afterstates<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    #[pyo3(from_py_with = rules::rules)] rules: Rules,
) -> PyResult<Afterstates<'py>> {
    match rules.as_standard() {
        Some(_) => afterstates_of(py, convert::boards(&boards)?, rules.size),
        None => afterstates_of(py, rules::grids(rules.size, &boards)?, rules.size),
    }
}

fn afterstates_of<'py, B: AnyBoard>(
    py: Python<'py>,
    boards: Vec<B>,
    size: Size,
) -> PyResult<Afterstates<'py>> {
    let moves = 4 * boards.len();
    let (mut cells, mut points, mut legal) =
        (room_for(moves * size.cells())?, room_for(moves)?, room_for(moves)?);
    py.detach(|| {
        for &board in &boards {
            let afterstates = ACTIONS.map(|direction| board.slid(direction));
            afterstates.iter().for_each(|after| append(after.board, &mut cells));
            points.extend(afterstates.map(|after| after.points as i32));
            legal.extend(afterstates.map(|after| after.board != board));
        }
    });
    Ok((array(py, &[cells.len()], cells), array(py, &[moves], points), array(py, &[moves], legal)))
}

#[pyfunction]
pub fn spawns<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    #[pyo3(from_py_with = rules::rules)] rules: Rules,
) -> PyResult<(Array<'py, u8>, Array<'py, f64>)> {
    match rules.as_standard() {
        Some(chance) => {
            spawns_of(py, convert::boards(&boards)?, rules, |board| board.spawns(chance))
        }
        None => spawns_of(py, rules::grids(rules.size, &boards)?, rules, |grid| {
            grid.spawns(&rules.spawns)
        }),
    }
}

fn spawns_of<'py, B: AnyBoard, Outcomes: Iterator<Item = Spawn<B>>>(
    py: Python<'py>,
    boards: Vec<B>,
    rules: Rules,
    new_tiles: impl Fn(B) -> Outcomes + Sync,
) -> PyResult<(Array<'py, u8>, Array<'py, f64>)> {
    let cell_count = rules.size.cells();
    let kinds = usize::from(largest_new(&rules.spawns));
    let outcomes = kinds * cell_count;
    let mut cells = room_for(boards.len() * outcomes * cell_count)?;
    let mut probabilities = filled(0.0, boards.len() * outcomes)?;
    py.detach(|| {
        for (&board, probabilities) in boards.iter().zip(probabilities.chunks_exact_mut(outcomes)) {
            let first = cells.len();
            (0..outcomes).for_each(|_| append(board, &mut cells));
            for spawn in new_tiles(board) {
                let outcome = kinds * spawn.cell + usize::from(spawn.exponent) - 1;
                cells[first + outcome * cell_count + spawn.cell] = spawn.exponent;
                probabilities[outcome] = spawn.probability;
            }
        }
    });
    Ok((array(py, &[cells.len()], cells), array(py, &[boards.len(), outcomes], probabilities)))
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
pub fn parse_board<'py>(
    py: Python<'py>,
    text: &str,
    exponents: bool,
    #[pyo3(from_py_with = rules::rules)] rules: Rules,
) -> PyResult<Array<'py, u8>> {
    let board = BoardReader::new().exponents(exponents).parse_grid(text, rules).map_err(invalid)?;
    Ok(board_array(py, board))
}

#[pyfunction]
pub fn board_text(rows: Vec<Vec<u8>>) -> PyResult<String> {
    let size = Size::new(rows.len(), rows.first().map_or(0, Vec::len)).map_err(invalid)?;
    Ok(rules::grid(size, &rows.concat())?.to_string())
}
