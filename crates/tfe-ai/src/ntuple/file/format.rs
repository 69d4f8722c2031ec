//! Tells the two formats apart.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use super::faults::{explain_end, invalid};

#[derive(PartialEq)]
pub(super) enum Format {
    Safetensors,
    Tdl,
}

pub(super) fn open(path: &Path) -> io::Result<(File, Format)> {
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
