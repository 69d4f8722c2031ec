//! Reads records under any rules, standard or not, with a [`Grid`] for each board.
//! A [`Recorder`](super::Recorder) writes both kinds.

use std::path::Path;

use super::find::find_in;
use super::merge::{compare_in, load_from};
use super::{Merged, Reader, Record, RecordError, Settings};
use crate::grid::Grid;
use crate::run::FinishedRun;
use crate::stats::Comparison;

/// As [`Reader::open`].
pub fn open(path: impl AsRef<Path>) -> Result<Reader<Grid>, RecordError> {
    Reader::of(path.as_ref())
}

/// As [`find`](super::find()).
pub fn find(
    path: impl AsRef<Path>,
    index: Option<u64>,
    strategy: Option<&str>,
) -> Result<Record<Grid>, RecordError> {
    find_in(path.as_ref(), index, strategy)
}

/// As [`Merged::read`].
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Merged<Grid>, RecordError> {
    Merged::of(paths)
}

/// As [`compare`](super::compare).
pub fn compare(paths: &[impl AsRef<Path>]) -> Result<Comparison<Grid>, RecordError> {
    compare_in(paths)
}

/// As [`load`](super::load).
pub fn load(paths: &[impl AsRef<Path>]) -> Result<Vec<FinishedRun<Grid>>, RecordError> {
    load_from(paths)
}

/// As [`Settings::read`].
pub fn settings(path: impl AsRef<Path>) -> Result<Option<Settings<Grid>>, RecordError> {
    Settings::of(path.as_ref())
}
