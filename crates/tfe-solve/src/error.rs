//! Why a table cannot be made or used.

use std::io;
use std::path::{Path, PathBuf};

/// A fault in solving, or in reading a table. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The formation or the target makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// A file could not be read or written. Its kind is `InvalidData` if it is damaged.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The table.
        path: PathBuf,
        /// What is wrong with it.
        cause: io::Error,
    },
    /// The work would not fit in memory.
    #[error(
        "solving needs about {} MB of memory, and {} MB are free; choose a smaller target or formation",
        needed.div_ceil(1_000_000),
        free / 1_000_000
    )]
    #[non_exhaustive]
    Memory {
        /// In bytes.
        needed: u64,
        /// In bytes.
        free: u64,
    },
    /// The table does not cover the board, for this reason.
    #[error("{0}")]
    OtherBoard(String),
    /// The work was cancelled, and can be resumed.
    #[error("stopped before the table was whole")]
    Cancelled,
}

impl SolveError {
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }
}

pub(crate) fn bad_data(message: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message.into())
}
