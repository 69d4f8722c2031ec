//! The size and the new tiles, between Python and the engine.

use pyo3::prelude::*;
use tfe::grid::{Grid, Rules, Size, Spawns};
use tfe_ai::ParsedSpec;

use crate::convert::{self, Array, Input, array, invalid};
use crate::memory::{room_for, try_collect};

/// The fields of `tfe2048._rules.Rules`.
#[derive(FromPyObject, IntoPyObject)]
pub struct NamedRules {
    rows: usize,
    columns: usize,
    spawns: String,
    four_chance: f64,
    is_standard: bool,
    largest_exponent: u8,
    largest_reachable: u8,
}

impl From<Rules> for NamedRules {
    fn from(rules: Rules) -> Self {
        let four = rules.spawns.tiles().find(|&(tile, _)| tile == 4);
        Self {
            rows: rules.size.rows(),
            columns: rules.size.columns(),
            spawns: rules.spawns.to_string(),
            four_chance: four.map_or(0.0, |(_, chance)| chance),
            is_standard: rules.as_standard().is_some(),
            largest_exponent: rules.largest_exponent(),
            largest_reachable: largest_reachable(rules),
        }
    }
}

/// For `from_py_with`.
pub fn rules(given: &Bound<PyAny>) -> PyResult<Rules> {
    let NamedRules { rows, columns, spawns, .. } = given.extract()?;
    Ok(Rules::new(Size::new(rows, columns).map_err(invalid)?, spawns.parse().map_err(invalid)?))
}

#[pyfunction]
pub fn checked_rules(size: &str, spawns: Option<&str>, four_chance: f64) -> PyResult<NamedRules> {
    let spawns: Spawns = match spawns {
        Some(text) => text.parse().map_err(invalid)?,
        None => convert::chance(four_chance)?.into(),
    };
    Ok(Rules::new(size.parse().map_err(invalid)?, spawns).into())
}

/// The rules that the file of `spec` names. If it cannot be loaded here, whoever plays it will say why.
#[pyfunction]
pub fn rules_of_spec(py: Python, spec: &str) -> Option<NamedRules> {
    py.detach(|| spec.parse::<ParsedSpec>().ok()?.rules()).map(Into::into)
}

/// The exponent of the largest new tile; a 4 counts even where its chance is 0.
pub fn largest_new(spawns: &Spawns) -> u8 {
    spawns.tiles().fold(2, |largest, (tile, _)| largest.max(tile.ilog2() as u8))
}

/// The exponent of the largest tile that a game can make: each further cell doubles the new one.
pub fn largest_reachable(rules: Rules) -> u8 {
    (largest_new(&rules.spawns) + rules.size.cells() as u8 - 1).min(Grid::MAX_EXPONENT)
}

pub fn grid(size: Size, exponents: &[u8]) -> PyResult<Grid> {
    Grid::from_exponents(size, exponents).map_err(invalid)
}

pub fn grids(size: Size, exponents: &Input<u8>) -> PyResult<Vec<Grid>> {
    try_collect(exponents.as_slice()?.chunks_exact(size.cells()).map(|cells| grid(size, cells)))
}

/// The exponents of `boards`, one after another.
pub fn cells_of(size: Size, boards: impl ExactSizeIterator<Item = Grid>) -> PyResult<Vec<u8>> {
    let mut cells = room_for(boards.len() * size.cells())?;
    boards.for_each(|board| cells.extend_from_slice(board.exponents()));
    Ok(cells)
}

/// As `(n, rows, columns)`.
pub fn boards_array(py: Python<'_>, size: Size, cells: Vec<u8>) -> Array<'_, u8> {
    array(py, &[cells.len() / size.cells(), size.rows(), size.columns()], cells)
}

/// As `(rows, columns)`.
pub fn board_array(py: Python<'_>, board: Grid) -> Array<'_, u8> {
    array(py, &[board.size().rows(), board.size().columns()], board.exponents().into())
}
