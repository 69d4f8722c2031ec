//! A network from tables in memory that are laid out as a file's.

use crc32fast::Hasher;

use super::{Contents, header, numbers};
use crate::models::ntuple::error::NetworkError;
use crate::models::ntuple::history::History;
use crate::models::ntuple::shape::Shape;
use crate::models::ntuple::tables::Tables;

pub(crate) fn of_tables(shape: Shape, given: &[&[f32]]) -> Result<Contents, NetworkError> {
    check(&shape, given).map_err(NetworkError::Invalid)?;
    let (tables, mut hasher) = (Tables::new(shape, false)?, Hasher::new());
    for (table, given) in tables.shape().tables().zip(given) {
        numbers::place(given, &table, &mut hasher, tables.weights());
    }
    Ok(Contents {
        tables,
        has_symmetries: true,
        largest_known_tile: 32768,
        checksum: header::hex(hasher.finalize()),
        history: History::default(),
    })
}

fn check(shape: &Shape, given: &[&[f32]]) -> Result<(), String> {
    let needed = shape.tables().count();
    if given.len() != needed {
        let given = given.len();
        return Err(format!(
            "one table for each pattern in each stage makes {needed}, not {given}"
        ));
    }
    for (table, weights) in shape.tables().zip(given) {
        let name = format!("the table of pattern {} in stage {}", table.pattern, table.stage);
        if weights.len() != table.entries() {
            return Err(format!("{name} needs {} weights, not {}", table.entries(), weights.len()));
        }
        if !weights.iter().all(|weight| weight.is_finite()) {
            return Err(format!("{name} has weights that are infinite or not numbers"));
        }
    }
    Ok(())
}
