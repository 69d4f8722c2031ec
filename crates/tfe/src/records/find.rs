//! Picks one game out of a file.

use std::cmp::Reverse;
use std::io::Read;
use std::path::Path;

use super::error::{Problem, RecordError};
use super::reader::Reader;
use super::record::{Record, agree};
use crate::grid::{AnyBoard, Grid};

/// The record of game `index`, or else of the best game.
///
/// Among several strategies' games, `strategy` chooses by name or label. In a file of one strategy
/// another name will do as well, since a bot or its weights can have moved, unless the game has a
/// list of moves and so needs no player.
pub fn find(
    path: impl AsRef<Path>,
    index: Option<u64>,
    strategy: Option<&str>,
) -> Result<Record, RecordError> {
    find_in(path.as_ref(), index, strategy)
}

pub(super) fn find_in<B: AnyBoard>(
    path: &Path,
    index: Option<u64>,
    strategy: Option<&str>,
) -> Result<Record<B>, RecordError> {
    choose(Reader::of(path)?, path, index, strategy)
}

/// As [`find`], in records that need not be a file's.
pub(crate) fn find_in_text(
    text: impl Read,
    index: Option<u64>,
    strategy: Option<&str>,
) -> Result<Record<Grid>, RecordError> {
    choose(Reader::of_text(text), Path::new(""), index, strategy)
}

fn choose<B: AnyBoard>(
    mut records: Reader<B, impl Read>,
    path: &Path,
    index: Option<u64>,
    strategy: Option<&str>,
) -> Result<Record<B>, RecordError> {
    let is_named = |record: &Record<B>| {
        strategy.is_some_and(|name| {
            name == record.plan.strategy || Some(name) == record.plan.label.as_deref()
        })
    };
    let rank = |record: &Record<B>| {
        (is_named(record), record.outcome.score, Reverse(record.outcome.index))
    };
    let same_player = |first: &Record<B>, second: &Record<B>| {
        first.plan.strategy == second.plan.strategy && agree(first.place, second.place)
    };
    let (mut found, mut mixed) = (None::<Record<B>>, false);
    let mut is_empty = true;
    for record in records.by_ref() {
        let record = record?;
        is_empty = false;
        if index.is_none_or(|index| index == record.outcome.index) {
            mixed |= found.as_ref().is_some_and(|other| !same_player(other, &record));
            if found.as_ref().is_none_or(|best| rank(&record) > rank(best)) {
                found = Some(record);
            }
        }
    }
    let problem = match (found, strategy) {
        (None, _) if is_empty && records.ends_in_cut_row => Problem::CutOff,
        (None, _) => Problem::NoSuchGame(index),
        (Some(record), Some(_)) if is_named(&record) => return Ok(record),
        (Some(record), Some(_)) if !mixed && record.outcome.move_list.is_none() => {
            return Ok(record);
        }
        (Some(record), None) if !mixed => return Ok(record),
        (Some(_), None) => Problem::SeveralStrategies,
        (Some(_), Some(_)) => Problem::NoSuchStrategy,
    };
    Err(problem.at(path, None))
}
