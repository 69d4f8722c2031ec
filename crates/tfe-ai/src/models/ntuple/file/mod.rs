//! Networks on disk. `docs/formats.md` specifies the formats.

mod faults;
mod format;
mod given;
mod header;
mod numbers;
mod output;
mod stored;
mod tdl;
mod xz;

use std::fs::File;
use std::path::Path;

use super::error::NetworkError;
use super::history::History;
use super::shape::later_stages;
use super::tables::Tables;
use faults::invalid;
use format::Format;
pub(crate) use given::of_tables;
pub(crate) use output::{Output, Snapshot};
pub(crate) use stored::Stored;

/// All that a file holds for playing.
pub(crate) struct Contents {
    pub tables: Tables,
    /// Whether each pattern is read in all eight symmetries, or only as it stands.
    pub has_symmetries: bool,
    pub largest_known_tile: u32,
    pub checksum: String,
    pub history: History,
}

/// Reads a file of any format. `thresholds` and `symmetries` tell what a `.w` file does not.
pub(crate) fn load(
    path: &Path,
    thresholds: &[u32],
    symmetries: Option<bool>,
) -> Result<Contents, NetworkError> {
    let (at, thresholds) = (NetworkError::at(path), later_stages(thresholds));
    let opened = match format::open(path).map_err(&at)? {
        (packed, Format::Xz) => xz::unpack(packed).map_err(&at)?,
        plain => plain,
    };
    match opened {
        (_, Format::Safetensors) if symmetries == Some(false) => {
            Err(at(invalid("it is read in all symmetries; leave that option out")))
        }
        (file, Format::Safetensors) => load_stored(file, path, thresholds),
        (file, Format::Tdl) => tdl::read(file, path, thresholds, symmetries),
        (_, Format::Xz) => Err(at(format::not_a_network())),
    }
}

fn load_stored(file: File, path: &Path, thresholds: &[u32]) -> Result<Contents, NetworkError> {
    let stored = Stored::of(file, path).map_err(NetworkError::at(path))?;
    if !thresholds.is_empty() && thresholds != stored.shape.stages() {
        let cause = invalid("it has other stages, and knows them itself; leave that option out");
        return Err(NetworkError::at(path)(cause));
    }
    let contents = Contents {
        tables: Tables::new(stored.shape.clone(), false)?,
        has_symmetries: true,
        largest_known_tile: stored.largest_known_tile,
        checksum: stored.checksum.clone(),
        history: stored.history.clone(),
    };
    stored.read_into(&contents.tables)?;
    Ok(contents)
}
