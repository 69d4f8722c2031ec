//! Reads a file that training wrote.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use crc32fast::Hasher;

use super::faults::{damaged, invalid};
use super::format::{self, Format};
use super::header::{self, Header, Tensor};
use super::numbers;
use crate::models::ntuple::error::NetworkError;
use crate::models::ntuple::tables::Tables;

/// An open file whose header is sound, and whose numbers are still unread.
pub(crate) struct Stored {
    path: PathBuf,
    file: File,
    header: Header,
}

impl Deref for Stored {
    type Target = Header;

    fn deref(&self) -> &Header {
        &self.header
    }
}

impl Stored {
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        let at = NetworkError::at(path);
        match format::open(path).map_err(&at)? {
            (file, Format::Safetensors) => Self::of(file, path).map_err(at),
            (_, Format::Tdl) => {
                Err(at(invalid("a .w file can be played with, but not trained further")))
            }
            (_, Format::Xz) => Err(at(invalid("it is compressed; unpack it with xz -d first"))),
        }
    }

    pub(super) fn of(file: File, path: &Path) -> io::Result<Self> {
        let header = header::read(&file, file.metadata()?.len())?;
        Ok(Self { path: path.to_owned(), file, header })
    }

    /// Fills `tables`, which have the file's shape, or that with further stages. The checksum covers sums that they have no room for, too.
    pub fn read_into(self, tables: &Tables) -> Result<(), NetworkError> {
        self.read(tables).map_err(NetworkError::at(&self.path))
    }

    fn read(&self, tables: &Tables) -> io::Result<()> {
        let (mut file, mut hasher, mut finite) = (&self.file, Hasher::new(), true);
        let (weights, coherence) = (tables.weights(), tables.coherence());
        let mut number = |bytes| {
            let number = f32::from_le_bytes(bytes);
            finite &= number.is_finite();
            number
        };
        for (tensor, &start) in Tensor::all(&self.shape, self.coherent).zip(&self.starts) {
            file.seek(SeekFrom::Start(start))?;
            let table = &tensor.table;
            match (tensor.is_coherence, coherence) {
                (false, _) => numbers::read(file, table, &mut hasher, |place, bytes| {
                    weights[place].set(number(bytes))
                }),
                (true, Some(coherence)) => {
                    numbers::read(file, table, &mut hasher, |place, bytes: [u8; 8]| {
                        for (sum, &bytes) in coherence[place].iter().zip(bytes.as_chunks().0) {
                            sum.set(number(bytes));
                        }
                    })
                }
                (true, None) => numbers::read(file, table, &mut hasher, |_, _: [u8; 8]| {}),
            }?;
        }
        if header::hex(hasher.finalize()) != self.checksum {
            return Err(damaged("its numbers do not match its checksum"));
        }
        numbers::ensure_finite(finite)
    }
}
