//! The parts of a table's file, which `docs/formats.md` specifies.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use serde::{Deserialize, Serialize};

use super::bytes::{seal, unseal};
use crate::error::bad_data;
use crate::problem::Problem;

const MAGIC: &[u8; 8] = b"tfetable";

/// The format that this release writes, and the latest that it reads.
const FORMAT: u32 = 1;

pub(crate) const OPENING_LENGTH: u64 = 12;

/// The index's length, and the magic again.
const CLOSING_LENGTH: u64 = 12;

/// Ten times the index of the table with the most layers.
const LONGEST_INDEX: u64 = 4 << 20;

/// What a table holds, and where. It comes last, being known last.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Index {
    pub problem: Problem,
    /// How many afterstates were solved, stored or not.
    pub positions: u64,
    pub value_bits: u32,
    /// From the last layer to the first, as they were solved.
    pub sections: Vec<Section>,
}

/// One stored layer: where each block begins and the last one ends, as `u64`s, then the blocks.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Section {
    pub layer: usize,
    pub start: u64,
    pub length: u64,
    pub checksum: u32,
}

pub(crate) fn opening() -> Vec<u8> {
    [&MAGIC[..], &FORMAT.to_le_bytes()].concat()
}

pub(super) fn damaged(part: impl std::fmt::Display) -> io::Error {
    bad_data(format!("the table is damaged ({part}); solve it again with the option overwrite"))
}

impl Index {
    /// Where the next section goes.
    pub fn end_of_sections(&self) -> u64 {
        self.sections.last().map_or(OPENING_LENGTH, |last| last.start + last.length)
    }

    /// The bytes that end the file.
    pub fn closing(&self) -> io::Result<Vec<u8>> {
        let mut bytes = serde_json::to_vec(self)?;
        seal(&mut bytes, 0, FORMAT);
        bytes.extend((bytes.len() as u32).to_le_bytes());
        bytes.extend(MAGIC);
        Ok(bytes)
    }

    /// The index of a whole file, and its checksum, which covers those of all the layers.
    pub fn read(file: &File) -> io::Result<(Self, u32)> {
        let length = file.metadata()?.len();
        let opening = read_at(file, 0, OPENING_LENGTH.min(length))?;
        let format = opening.strip_prefix(MAGIC).and_then(|rest| rest.try_into().ok());
        match format.map(u32::from_le_bytes) {
            None => return Err(bad_data("not a table from `tfe solve`")),
            Some(FORMAT) => {}
            Some(other) => {
                return Err(bad_data(format!(
                    "the table has format {other}, which needs a newer tfe"
                )));
            }
        }
        let closing = read_at(file, length - CLOSING_LENGTH, CLOSING_LENGTH)?;
        let index_length = closing.strip_suffix(MAGIC).and_then(|rest| rest.try_into().ok());
        let index_length =
            u32::from_le_bytes(index_length.ok_or_else(|| damaged("its end is missing"))?);
        let bad_index = || damaged("its index fails its check");
        let start = length.checked_sub(CLOSING_LENGTH + u64::from(index_length));
        let start =
            start.filter(|_| u64::from(index_length) <= LONGEST_INDEX).ok_or_else(bad_index)?;
        let sealed = read_at(file, start, index_length.into())?;
        let json = unseal(&sealed, FORMAT).ok_or_else(bad_index)?;
        let index: Self = serde_json::from_slice(json).map_err(damaged)?;
        index.problem.clone().checked().map_err(damaged)?;
        if !index.fills_file_up_to(start) || !(1..=32).contains(&index.value_bits) {
            return Err(damaged("its index does not fit its length"));
        }
        Ok((index, crc32fast::hash(json)))
    }

    fn fills_file_up_to(&self, end: u64) -> bool {
        let follow = |next: u64, section: &Section| {
            let is_sound = section.start == next && section.layer < self.problem.cut_off_layer();
            next.checked_add(section.length).filter(|_| is_sound)
        };
        self.sections.iter().try_fold(OPENING_LENGTH, follow) == Some(end)
    }
}

pub(super) fn read_at(mut file: &File, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
