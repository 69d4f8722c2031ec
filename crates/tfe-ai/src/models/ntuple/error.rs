//! Why a network cannot be made, read, trained or saved.

use std::io;
use std::path::{Path, PathBuf};

/// A fault around a network. Each message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// A shape or a setting that makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// The machine has too little memory.
    #[error(
        "the network needs {} MB of memory, but only {} MB is free; use fewer or shorter patterns",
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
    /// The output exists, and was not to be replaced.
    #[error("{}: the file exists", .0.display())]
    Exists(PathBuf),
    /// A file cannot be read or written, or holds no usable network.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: io::Error,
    },
    /// The weights were ruined, and so were not saved.
    #[error(
        "training diverged after {games} games ({sign}), so these weights were not saved; \
         lower the learning rate"
    )]
    #[non_exhaustive]
    Diverged {
        /// Games played until then.
        games: u64,
        /// What gave it away.
        sign: String,
    },
}

impl NetworkError {
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }
}
