//! Saves a network so that its path holds a whole file at every moment.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use crc32fast::Hasher;

use super::faults::invalid;
use super::header::{self, Tensor};
use super::numbers;
use crate::ntuple::error::NetworkError;
use crate::ntuple::history::History;
use crate::ntuple::tables::Tables;

/// Holds `PATH.partial` open and locked. That proves the folder writable and keeps a second training
/// out; and having a fixed name, what a killed one left is used again and does not pile up.
pub(in crate::ntuple) struct Output {
    path: PathBuf,
    draft_path: PathBuf,
    draft: File,
}

impl Output {
    pub fn new(path: &Path) -> io::Result<Self> {
        // Following a link keeps it one.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let ends_in_name = path.file_name().is_some_and(|name| {
            path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
        });
        if !ends_in_name || path.exists() && !path.is_file() {
            return Err(invalid("not a regular file"));
        }
        let mut draft_path = path.clone().into_os_string();
        draft_path.push(".partial");
        let draft = open_draft(draft_path.as_ref())?;
        Ok(Self { path, draft_path: draft_path.into(), draft })
    }

    /// Returns the checksum.
    pub fn save(&mut self, tables: &Tables, history: &History) -> Result<String, NetworkError> {
        let explain = |cause: io::Error| {
            let cause = io::Error::new(
                cause.kind(),
                format!("cannot save ({cause}); any earlier checkpoint is kept"),
            );
            NetworkError::at(&self.path)(cause)
        };
        let checksum = write(&self.draft, tables, history).map_err(explain)?;
        if let Ok(earlier) = self.path.metadata() {
            // Some file systems have no permissions to keep.
            self.draft.set_permissions(earlier.permissions()).ok();
        }
        fs::rename(&self.draft_path, &self.path).map_err(explain)?;
        self.draft = open_draft(&self.draft_path).map_err(NetworkError::at(&self.path))?;
        Ok(header::hex(checksum))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        fs::remove_file(&self.draft_path).ok();
    }
}

fn open_draft(path: &Path) -> io::Result<File> {
    let draft = File::options().write(true).create(true).truncate(false).open(path)?;
    // Any other error means a file system without locks, as on some clusters.
    if let Err(TryLockError::WouldBlock) = draft.try_lock() {
        return Err(io::Error::other("another training is writing this file"));
    }
    draft.set_len(0)?;
    Ok(draft)
}

fn write(mut file: &File, tables: &Tables, history: &History) -> io::Result<u32> {
    let (shape, coherence) = (tables.shape(), tables.coherence());
    let header = |checksum| header::write(shape, coherence.is_some(), history, checksum);
    file.write_all(&header(0)?)?;
    let mut hasher = Hasher::new();
    for Tensor { table, is_coherence } in Tensor::all(shape, coherence.is_some()) {
        match coherence.filter(|_| is_coherence) {
            Some(sums) => numbers::write(file, &table, &mut hasher, |place| {
                sums[place].each_ref().map(|sum| sum.get())
            }),
            None => numbers::write(file, &table, &mut hasher, |place| {
                [tables.inherited(place, table.stage)]
            }),
        }?;
    }
    let checksum = hasher.finalize();
    file.rewind()?;
    file.write_all(&header(checksum)?)?;
    file.sync_all()?;
    Ok(checksum)
}
