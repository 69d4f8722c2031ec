//! Networks on disk. `docs/weights.md` specifies the formats.

mod header;
mod numbers;
mod output;
mod stored;
mod tdl;

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;

use super::error::NetworkError;
use super::tables::Tables;
pub(super) use output::Output;
pub(super) use stored::Stored;

/// The weights in a file of either format, and the largest tile that they know well.
pub(super) fn load(path: &Path, thresholds: &[u32]) -> Result<(Tables, u32), NetworkError> {
    let (file, format) = open(path).map_err(NetworkError::at(path))?;
    if format == Format::Tdl {
        return Ok((tdl::read(file, path, thresholds)?, 32768));
    }
    let stored = Stored::open(path)?;
    if !thresholds.is_empty() && thresholds != stored.shape.stages() {
        let cause = invalid(format!("its stages begin at {:?}", stored.shape.stages()));
        return Err(NetworkError::at(path)(cause));
    }
    let (tables, largest_known_tile) =
        (Tables::new(stored.shape.clone(), false)?, stored.largest_known_tile);
    stored.read_into(&tables)?;
    Ok((tables, largest_known_tile))
}

#[derive(PartialEq)]
enum Format {
    Safetensors,
    Tdl,
}

fn open(path: &Path) -> io::Result<(File, Format)> {
    // Opening a pipe could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(invalid("not a regular file"));
    }
    let mut file = File::open(path)?;
    let mut start = [0; 9];
    file.read_exact(&mut start).map_err(explain_end)?;
    file.rewind()?;
    match start {
        [_, _, _, _, 0, 0, 0, 0, b'{'] => Ok((file, Format::Safetensors)),
        [0, 1..=255, _, 0, 0, ..] | [b'w', 0, 1..=255, _, 0, 0, ..] => Ok((file, Format::Tdl)),
        _ => Err(invalid(
            "not a network: neither safetensors from `tfe train` nor a .w file of TDL2048+",
        )),
    }
}

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.into())
}

fn cut_short() -> io::Error {
    invalid("the file is cut short")
}

fn explain_end(error: io::Error) -> io::Error {
    if error.kind() == ErrorKind::UnexpectedEof { cut_short() } else { error }
}
