//! Saves a network so that its path holds a whole file at every moment.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use crc32fast::Hasher;
use tfe::files::{IfExists, OutputFile};

use super::header::{self, Tensor};
use super::numbers;
use crate::models::ntuple::error::NetworkError;
use crate::models::ntuple::history::History;
use crate::models::ntuple::tables::Tables;

/// What a file is to hold.
pub(crate) struct Snapshot<'a> {
    pub tables: &'a Tables,
    pub history: &'a History,
    pub largest_known_tile: u32,
    /// Whether a zero in a later stage stands for the weight of the stage before, as in training.
    pub inherits: bool,
}

/// The claim on a network's file.
pub(crate) struct Output {
    path: PathBuf,
    file: OutputFile,
}

impl Output {
    pub fn claim(path: &Path, if_exists: IfExists) -> Result<Self, NetworkError> {
        let at = NetworkError::at(path);
        let mut file = OutputFile::claim(path, if_exists).map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists => NetworkError::Exists(path.to_owned()),
            kind @ ErrorKind::ResourceBusy => {
                at(io::Error::new(kind, "another training is writing this file"))
            }
            _ => at(cause),
        })?;
        // What a killed training left there takes room that the first save needs.
        file.lasting_draft().set_len(0).map_err(at)?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// The size of what the file holds now.
    pub fn present_bytes(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }

    /// Checks that the disk can take a file of so many `bytes`. While one save follows another,
    /// it holds both.
    pub fn ensure_room(&self, bytes: u64, saves_again: bool) -> Result<(), NetworkError> {
        let growth = if saves_again { bytes.saturating_sub(self.present_bytes()) } else { 0 };
        self.file.ensure_room(bytes + growth).map_err(NetworkError::at(&self.path))
    }

    /// Returns the checksum.
    pub fn save(&mut self, snapshot: &Snapshot) -> Result<String, NetworkError> {
        self.replace(|file| write(file, snapshot)).map(header::hex)
    }

    pub fn replace<T>(
        &mut self,
        write: impl FnOnce(&File) -> io::Result<T>,
    ) -> Result<T, NetworkError> {
        self.file.replace(write).map_err(|cause| {
            let message = format!("cannot save ({cause}); any earlier checkpoint is kept");
            NetworkError::at(&self.path)(io::Error::new(cause.kind(), message))
        })
    }
}

fn write(mut file: &File, snapshot: &Snapshot) -> io::Result<u32> {
    let &Snapshot { tables, history, largest_known_tile, inherits } = snapshot;
    let (shape, coherence) = (tables.shape(), tables.coherence());
    let header =
        |checksum| header::write(shape, coherence.is_some(), history, largest_known_tile, checksum);
    file.write_all(&header(0)?)?;
    let mut hasher = Hasher::new();
    for Tensor { table, is_coherence } in Tensor::all(shape, coherence.is_some()) {
        match coherence.filter(|_| is_coherence) {
            Some(sums) => numbers::write(file, &table, &mut hasher, |place| {
                sums[place].each_ref().map(|sum| sum.get())
            }),
            None => numbers::write(file, &table, &mut hasher, |place| {
                [tables.inherited(place, if inherits { table.stage } else { 0 })]
            }),
        }?;
    }
    let checksum = hasher.finalize();
    file.rewind()?;
    file.write_all(&header(checksum)?)?;
    Ok(checksum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_training_that_saves_again_needs_room_for_two_files() {
        const PETABYTE: u64 = 1_000_000_000_000_000;
        let folder = tempfile::tempdir().unwrap();
        let output = Output::claim(&folder.path().join("net"), IfExists::Fail).unwrap();
        for (saves_again, needed) in [(false, "1000000000 MB"), (true, "2000000000 MB")] {
            let message = output.ensure_room(PETABYTE, saves_again).unwrap_err().to_string();
            assert!(message.contains(needed), "{message}");
        }
    }
}
