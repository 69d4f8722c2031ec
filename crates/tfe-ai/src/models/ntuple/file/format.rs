//! Tells the formats apart.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use super::faults::{explain_end, invalid};

/// How many bytes it takes to tell.
pub(super) const START_LENGTH: usize = 9;

#[derive(PartialEq)]
pub(super) enum Format {
    Safetensors,
    Tdl,
    /// One of the others, compressed.
    Xz,
}

impl Format {
    pub fn of(start: [u8; START_LENGTH]) -> io::Result<Self> {
        match start {
            [_, _, _, _, 0, 0, 0, 0, b'{'] => Ok(Self::Safetensors),
            [0, 1..=255, _, 0, 0, ..] | [b'w', 0, 1..=255, _, 0, 0, ..] => Ok(Self::Tdl),
            [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => Ok(Self::Xz),
            _ => Err(not_a_network()),
        }
    }
}

pub(super) fn not_a_network() -> io::Error {
    invalid("not a network: neither safetensors from `tfe train` nor a .w file of TDL2048+")
}

pub(super) fn open(path: &Path) -> io::Result<(File, Format)> {
    // Opening a pipe could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(invalid("not a regular file"));
    }
    let mut file = File::open(path)?;
    let mut start = [0; START_LENGTH];
    file.read_exact(&mut start).map_err(explain_end)?;
    file.rewind()?;
    Ok((file, Format::of(start)?))
}
