//! What can be wrong with a file of records.

use std::io;
use std::path::{Path, PathBuf};

/// A fault in reading or writing records. Its message names the file, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// A fault of one file.
    #[error("{}{}: {problem}", path.display(), line.map_or(String::new(), |line| format!(", line {line}")))]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// The line, from 1, if the fault is in one.
        line: Option<u64>,
        /// The cause.
        problem: Problem,
    },
    /// Files that do not add up to one whole run, with each reason.
    #[error("these files are not one whole run: {}", .0.join("; "))]
    NotOneRun(Vec<String>),
    /// Whole runs that make no comparison.
    #[error("{0}")]
    NotComparable(String),
}

/// The cause of a [`RecordError::File`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The system's error.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file holds something, and may not be replaced.
    #[error("the file exists")]
    Exists,
    /// Another run is writing to it.
    #[error("another run is writing to this file")]
    InUse,
    /// The name does not say which format to write.
    #[error("the name must end in .jsonl or .csv")]
    Extension,
    /// A CSV file was to be read.
    #[error("CSV is for export only; resuming, merging and replaying need records in .jsonl")]
    ExportOnly,
    /// No longer occurs: comparisons can be resumed.
    #[error("a comparison cannot be resumed")]
    ResumedComparison,
    /// A line is over 1 MiB.
    #[error("the line is longer than the limit of 1 MiB")]
    LineTooLong,
    /// The row has a later format than this release knows.
    #[error("the record has format {0}, which needs a newer tfe")]
    Newer(u32),
    /// The line is no record, or contradicts itself.
    #[error("not a valid game record: {0}")]
    Invalid(String),
    /// The row belongs to another run than expected.
    #[error("from another run: {0}")]
    OtherRun(String),
    /// The row's game came before.
    #[error("game {0} is repeated")]
    Repeated(u64),
    /// The row's seed is not the one that its game was played with.
    #[error(
        "the seed {0} seems to have been rounded, as by jq or a spreadsheet; write the true one in its place"
    )]
    RoundedSeed(u64),
    /// The file lacks the game with this index, or any game.
    #[error("the file holds no game{}", .0.map_or(String::new(), |index| format!(" with index {index}")))]
    NoSuchGame(Option<u64>),
    /// The file's one row lacks its end.
    #[error("the file holds no game, only a record that is cut off")]
    CutOff,
    /// The file lacks the strategy that was asked for.
    #[error("the file holds no game of that strategy")]
    NoSuchStrategy,
    /// One game was asked for, without saying whose.
    #[error("the file holds several strategies' games")]
    SeveralStrategies,
    /// The row's boards need a [`Grid`](crate::grid::Grid), as its rules are these.
    #[error("the game is on {0}; records::grids reads such games")]
    OtherRules(String),
    /// Lists of moves were asked for, and games may have so many.
    #[error("a record lists at most a million moves, but these games may have {0}")]
    TooManyMoves(u32),
}

impl Problem {
    pub(super) fn at(self, path: &Path, line: Option<u64>) -> RecordError {
        RecordError::File { path: path.to_owned(), line, problem: self }
    }
}
