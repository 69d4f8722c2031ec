//! The container of the tables' two files: a mark and a version, sections of bytes, and a checksum.
//!
//! Each section begins with its length in eight bytes. All numbers are little-endian.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use bytemuck::Pod;
use crc32fast::Hasher;

use crate::models::expert::file::damaged;
use crate::pages::Pages;

const _: () = assert!(cfg!(target_endian = "little"), "sections are written as they lie in memory");

/// The versions differ only in the form of the network that they hold.
pub(crate) const LATEST_VERSION: u32 = 2;

/// What a file begins with.
pub(crate) struct Kind {
    pub mark: &'static [u8; 12],
    /// Words that can follow "it is not".
    pub name: &'static str,
}

/// Gives the checksum.
pub(crate) fn write(file: &File, kind: &Kind, version: u32, sections: &[&[u8]]) -> io::Result<u32> {
    let (mut file, mut hasher) = (BufWriter::new(file), Hasher::new());
    file.write_all(kind.mark)?;
    file.write_all(&version.to_le_bytes())?;
    for section in sections {
        for bytes in [&(section.len() as u64).to_le_bytes()[..], section] {
            hasher.update(bytes);
            file.write_all(bytes)?;
        }
    }
    let checksum = hasher.finalize();
    file.write_all(&checksum.to_le_bytes())?;
    file.flush()?;
    Ok(checksum)
}

pub(crate) struct Reader {
    file: BufReader<File>,
    file_length: u64,
    hasher: Hasher,
    pub version: u32,
}

impl Reader {
    pub fn open(path: &Path, kind: &Kind) -> io::Result<Self> {
        let metadata = path.metadata()?;
        // Opening a pipe could wait for ever.
        if !metadata.is_file() {
            return Err(damaged("it is not a regular file"));
        }
        let file = BufReader::new(File::open(path)?);
        let mut reader =
            Self { file, file_length: metadata.len(), hasher: Hasher::new(), version: 0 };
        if reader.bytes().ok().as_ref() != Some(kind.mark) {
            return Err(damaged(format!("it is not {}", kind.name)));
        }
        match u32::from_le_bytes(reader.bytes()?) {
            version @ 1..=LATEST_VERSION => Ok(Self { version, ..reader }),
            version => Err(damaged(format!(
                "it has format version {version}, and this tfe reads up to {LATEST_VERSION}"
            ))),
        }
    }

    /// The next section, which holds at most so many values.
    pub fn section<T: Pod>(&mut self, most: usize) -> io::Result<Pages<T>> {
        let length = self.bytes()?;
        self.hasher.update(&length);
        let (length, each) = (u64::from_le_bytes(length), size_of::<T>() as u64);
        if length % each != 0 || length / each > most as u64 {
            return Err(damaged("it is damaged: a section has an impossible length"));
        }
        if length > self.file_length {
            return Err(cut_short());
        }
        let mut values = Pages::zeroed((length / each) as usize)?;
        let bytes = bytemuck::cast_slice_mut(&mut values);
        self.fill(bytes)?;
        self.hasher.update(bytes);
        Ok(values)
    }

    /// Gives the checksum, if it is that of the sections that were read and nothing follows it.
    pub fn finish(mut self) -> io::Result<u32> {
        let checksum = u32::from_le_bytes(self.bytes()?);
        if self.file.read(&mut [0])? != 0 || checksum != self.hasher.finalize() {
            return Err(damaged("it is damaged: its checksum does not match"));
        }
        Ok(checksum)
    }

    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn fill(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.file.read_exact(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => cut_short(),
            _ => error,
        })
    }
}

fn cut_short() -> io::Error {
    damaged("it is cut short")
}
