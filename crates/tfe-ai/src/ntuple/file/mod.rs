//! Networks on disk. `docs/weights.md` specifies the formats.

mod faults;
mod format;
mod header;
mod numbers;
mod output;
mod stored;
mod tdl;

use std::path::Path;

use super::error::NetworkError;
use super::tables::Tables;
use faults::invalid;
use format::{Format, open};
pub(super) use output::Output;
pub(super) use stored::Stored;

/// The weights in a file of either format, and the largest tile that they know well.
pub(super) fn load(path: &Path, thresholds: &[u32]) -> Result<(Tables, u32), NetworkError> {
    let (file, format) = open(path).map_err(NetworkError::at(path))?;
    if format == Format::Tdl {
        return Ok((tdl::read(file, path, thresholds)?, 32768));
    }
    let stored = Stored::of(file, path).map_err(NetworkError::at(path))?;
    if !thresholds.is_empty() && thresholds != stored.shape.stages() {
        let cause = invalid("it has other stages, and knows them itself; leave that option out");
        return Err(NetworkError::at(path)(cause));
    }
    let (tables, largest_known_tile) =
        (Tables::new(stored.shape.clone(), false)?, stored.largest_known_tile);
    stored.read_into(&tables)?;
    Ok((tables, largest_known_tile))
}
