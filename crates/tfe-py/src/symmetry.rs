//! The eight symmetries, for a batch of boards at once.

use pyo3::prelude::*;
use tfe::{Board, Symmetry};

use crate::convert::{self, ACTIONS, Array, Input, action_of, array};
use crate::memory::room_for;

#[pyfunction]
pub fn symmetries<'py>(py: Python<'py>, boards: Input<u8>) -> PyResult<Array<'py, u8>> {
    let boards = convert::boards(&boards)?;
    let mut forms = room_for(boards.len())?;
    let forms_of =
        |board: &Board| Symmetry::ALL.map(|symmetry| board.transform(symmetry).exponents());
    py.detach(|| forms.extend(boards.iter().map(forms_of)));
    Ok(array(py, &[boards.len(), 8, 16], forms.into_flattened().into_flattened()))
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
) -> PyResult<(Array<'py, u8>, Array<'py, i64>)> {
    let boards = convert::boards(&boards)?;
    let (mut forms, mut numbers) = (room_for(boards.len())?, room_for(boards.len())?);
    py.detach(|| {
        for board in &boards {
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
