//! Takes stock of an unfinished file and makes it fit to append to.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use roaring::RoaringTreemap;
use tempfile::NamedTempFile;

use super::error::{Problem, RecordError};
use super::reader::Reader;
use super::row::Record;
use crate::files::text::decoded;
use crate::run::AlreadyPlayed;
use crate::stats::Plan;

/// Reads all of `file`, changing nothing unless every row belongs to `plan`.
pub(super) fn resume(
    path: &Path,
    file: &mut File,
    plan: &Plan,
    keep_moves: bool,
) -> Result<AlreadyPlayed, RecordError> {
    let system = |error: io::Error| Problem::from(error).at(path, None);
    let mut already = AlreadyPlayed::nothing(plan);
    let mut done = RoaringTreemap::new();
    let mut reader = Reader::new(path, file.try_clone().map_err(system)?);
    let (mut whole, mut terminated) = (0, true);
    while let Some(record) = reader.next().transpose()? {
        if let Some(problem) = mismatch(&record, plan, keep_moves) {
            return Err(reader.blame(problem));
        }
        if !done.insert(record.outcome.index) {
            return Err(reader.blame(Problem::Repeated(record.outcome.index)));
        }
        already.tally.add(&record.outcome);
        already.seconds = already.seconds.max(record.seconds);
        (whole, terminated) = (reader.consumed, reader.line_is_terminated());
    }
    already.pending.clear();
    let mut next = plan.games().start;
    for index in done.iter().chain([plan.games().end]) {
        already.pending.extend(Some(next..index).filter(|gap| !gap.is_empty()));
        next = index.saturating_add(1);
    }
    if reader.consumed != file.metadata().map_err(system)?.len() {
        // The file is not the text that was read from it, so new rows would not match it.
        *file = replace_with_text(path, file).map_err(system)?;
    }
    file.set_len(whole).and_then(|()| file.seek(SeekFrom::End(0))).map_err(system)?;
    if !terminated {
        file.write_all(b"\n").map_err(system)?;
    }
    Ok(already)
}

fn mismatch(record: &Record, plan: &Plan, keep_moves: bool) -> Option<Problem> {
    record.other_run(plan).or_else(|| {
        let difference = if record.plan.shard != plan.shard {
            format!("its shard is {}, not {}", record.plan.shard, plan.shard)
        } else if record.outcome.move_list.is_some() != keep_moves {
            format!("it has {} list of moves", if keep_moves { "no" } else { "a" })
        } else {
            return None;
        };
        Some(Problem::OtherRun(difference))
    })
}

fn replace_with_text(path: &Path, mut original: &File) -> io::Result<File> {
    let path = fs::canonicalize(path)?;
    let mut copy = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    original.rewind()?;
    io::copy(&mut decoded(original), &mut copy)?;
    copy.as_file().set_permissions(original.metadata()?.permissions())?;
    copy.as_file().sync_all()?;
    copy.as_file().lock().ok();
    Ok(copy.persist(path)?)
}
