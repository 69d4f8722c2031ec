//! A board's symmetries, for a batch of boards at once.

use pyo3::prelude::*;
use tfe::grid::{Grid, Rules, Size};
use tfe::{Board, Symmetry};

use crate::convert::{self, ACTIONS, Array, Input, action_of, array};
use crate::memory::room_for;
use crate::rules;

/// For each of a size's symmetries, the cell that it brings to each place.
fn sources(size: Size) -> Vec<Vec<usize>> {
    let source = |symmetry: Symmetry, place: usize| {
        let marked = Vec::from_iter((0..size.cells()).map(|cell| u8::from(cell == place)));
        let marked = Grid::from_exponents(size, &marked).expect("there is one for each cell");
        marked
            .transform(symmetry.inverse())
            .exponents()
            .iter()
            .take_while(|&&tile| tile == 0)
            .count()
    };
    let of_symmetry = |&symmetry| (0..size.cells()).map(|place| source(symmetry, place)).collect();
    size.symmetries().iter().map(of_symmetry).collect()
}

fn form<'a>(board: &'a [u8], sources: &'a [usize]) -> impl Iterator<Item = u8> + 'a {
    sources.iter().map(|&cell| board[cell])
}

#[pyfunction]
pub fn symmetries<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    #[pyo3(from_py_with = rules::rules)] rules: Rules,
) -> PyResult<Array<'py, u8>> {
    let (boards, sources) =
        (boards.as_slice()?.chunks_exact(rules.size.cells()), sources(rules.size));
    let shape = [boards.len(), sources.len(), rules.size.cells()];
    let mut forms = room_for(shape.iter().product())?;
    for board in boards {
        sources.iter().for_each(|sources| forms.extend(form(board, sources)));
    }
    Ok(array(py, &shape, forms))
}

/// For each symmetry and action, the action that matches it on the transformed board.
#[pyfunction]
pub fn symmetry_actions(py: Python<'_>) -> Array<'_, i64> {
    let matching =
        |symmetry: Symmetry| ACTIONS.map(|way| action_of(symmetry.direction(way)).into());
    array(py, &[8, 4], Symmetry::ALL.map(matching).concat())
}

/// Each board's canonical form, and the first symmetry that gives it.
#[pyfunction]
pub fn canonical<'py>(
    py: Python<'py>,
    boards: Input<u8>,
    #[pyo3(from_py_with = rules::rules)] rules: Rules,
) -> PyResult<(Array<'py, u8>, Array<'py, i64>)> {
    if rules.as_standard().is_some() {
        return packed_canonical(py, &convert::boards(&boards)?);
    }
    let (cells, sources) = (boards.as_slice()?, sources(rules.size));
    let boards = cells.chunks_exact(rules.size.cells());
    let (mut forms, mut numbers) = (room_for(cells.len())?, room_for(boards.len())?);
    for board in boards {
        let key = |number: usize| form(board, &sources[number]);
        let least = (0..sources.len()).min_by(|&one, &other| key(one).cmp(key(other))).unwrap_or(0);
        forms.extend(form(board, &sources[least]));
        numbers.push(least as i64);
    }
    Ok((array(py, &[cells.len()], forms), array(py, &[numbers.len()], numbers)))
}

fn packed_canonical<'py>(
    py: Python<'py>,
    boards: &[Board],
) -> PyResult<(Array<'py, u8>, Array<'py, i64>)> {
    let (mut forms, mut numbers) = (room_for(boards.len())?, room_for(boards.len())?);
    py.detach(|| {
        for board in boards {
            let least = board.canonical();
            let others = Symmetry::ALL.into_iter().take_while(|&way| board.transform(way) != least);
            forms.push(least.exponents());
            numbers.push(others.count() as i64);
        }
    });
    Ok((
        array(py, &[boards.len(), 16], forms.into_flattened()),
        array(py, &[boards.len()], numbers),
    ))
}
