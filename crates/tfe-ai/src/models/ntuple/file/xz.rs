//! Unpacks a compressed network, as TDL2048+'s are published.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, Write};

use lzma_rust2::XzReader;

use super::faults::{cut_short, damaged, invalid};
use super::format::{Format, START_LENGTH};

/// Many times what `xz -9` needs.
const DECODER_LIMIT_KIB: u32 = 1 << 20;

/// The most that a file holds for each byte that play keeps: three numbers of double width.
const FILE_BYTES_PER_WEIGHT_BYTE: u64 = 6;

/// A temporary file with the contents, since both formats are checked whole before they are read.
pub(super) fn unpack(packed: File) -> io::Result<(File, Format)> {
    let mut contents = XzReader::new_mem_limit(BufReader::new(packed), true, DECODER_LIMIT_KIB);
    let mut start = [0; START_LENGTH];
    contents.read_exact(&mut start).map_err(explain)?;
    let format = Format::of(start)?;
    let free = tfe::files::free_memory().unwrap_or(u64::MAX);
    let limit = free.saturating_mul(FILE_BYTES_PER_WEIGHT_BYTE);
    let mut file = tempfile::tempfile().map_err(explain)?;
    file.write_all(&start).map_err(explain)?;
    if io::copy(&mut contents.take(limit), &mut file).map_err(explain)? == limit {
        return Err(invalid("it unpacks to a network too large for the free memory"));
    }
    file.rewind()?;
    Ok((file, format))
}

fn explain(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => cut_short(),
        _ if error.raw_os_error().is_none() => damaged(error),
        // Not the error's own kind, which would seem to be about the network's file.
        _ => io::Error::other(format!(
            "cannot unpack it in the folder for temporary files ({error}); unpack it with xz -d"
        )),
    }
}
