//! Takes stock of an unfinished file and makes it fit to append to.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use roaring::RoaringTreemap;

use super::error::{Problem, RecordError};
use super::reader::Reader;
use super::record::Record;
use crate::files::OutputFile;
use crate::files::text::decoded;
use crate::grid::AnyBoard;
use crate::run::{AlreadyPlayed, AnyStrategy};
use crate::stats::{Plan, difference};

/// The run or comparison that is to go on.
pub(super) struct Wanted<'a, B> {
    /// One for each strategy.
    pub plans: &'a [Plan],
    pub keep_moves: bool,
    /// Makes the strategy at a position.
    pub make: &'a dyn Fn(usize) -> Box<dyn AnyStrategy<B> + 'a>,
}

/// Where the whole rows of a file end.
pub(super) struct End {
    /// In bytes of text, as is the next.
    of_rows: u64,
    of_file: u64,
    has_line_break: bool,
}

/// Reads all of the file, every row of which must belong to what is `wanted`.
pub(super) fn take_stock<B: AnyBoard>(
    path: &Path,
    wanted: &Wanted<B>,
) -> Result<(AlreadyPlayed<B>, End), RecordError> {
    let (plans, games) = (wanted.plans, wanted.plans[0].games());
    let mut already = AlreadyPlayed::nothing(&plans[0], plans.len());
    let mut done = RoaringTreemap::new();
    let mut reader = Reader::of(path)?;
    let mut end = End { of_rows: 0, of_file: 0, has_line_break: true };
    let mut seed_is_proven = false;
    while let Some(record) = reader.next().transpose()? {
        let position = wanted.position_of(&record).map_err(|problem| reader.blame(problem))?;
        if record.seed_is_doubtful && record.outcome.moves > 0 && !seed_is_proven {
            // Only playing a game again can tell a rounded seed from a round one.
            let replayed = record.replay().with_boxed((wanted.make)(position)).finish();
            replayed.map_err(|_| reader.blame(Problem::RoundedSeed(record.plan.seed)))?;
            seed_is_proven = true;
        }
        let index = record.outcome.index;
        let group = already.unpaired.entry(index).or_insert_with(|| vec![None; plans.len()]);
        if done.contains(index) || group[position].replace(record.outcome).is_some() {
            return Err(reader.blame(Problem::Repeated(index)));
        }
        if group.iter().all(Option::is_some) {
            let group = already.unpaired.remove(&index).into_iter().flatten().flatten();
            already.scoreboard.add(&Vec::from_iter(group));
            done.insert(index);
        }
        already.seconds = already.seconds.max(record.seconds);
        (end.of_rows, end.has_line_break) =
            (reader.consumed_before_zeros, reader.line_is_terminated());
    }
    end.of_file = reader.consumed;
    already.pending.clear();
    let mut next = games.start;
    for index in done.iter().chain([games.end]) {
        already.pending.extend(Some(next..index).filter(|gap| !gap.is_empty()));
        next = index.saturating_add(1);
    }
    Ok((already, end))
}

impl<B: AnyBoard> Wanted<'_, B> {
    /// Which of the strategies played `record`.
    fn position_of(&self, record: &Record<B>) -> Result<usize, Problem> {
        let same_name = || self.plans.iter().position(|plan| plan.strategy == record.plan.strategy);
        let position = match record.place {
            // One strategy's rows, taken out of a comparison, are a run of their own.
            Some(place) if self.plans.len() > 1 => {
                let counts = (Some(place.total as usize), Some(self.plans.len()));
                match difference("number of strategies", counts.0, counts.1) {
                    Some(difference) => return Err(Problem::OtherRun(difference)),
                    None => place.number as usize - 1,
                }
            }
            _ => same_name().unwrap_or(0),
        };
        let plan = &self.plans[position];
        let other_list = || {
            let has = if self.keep_moves { "no" } else { "a" };
            (record.outcome.move_list.is_some() != self.keep_moves)
                .then(|| format!("it has {has} list of moves"))
        };
        let other_part =
            || difference("shard", Some(record.plan.shard), Some(plan.shard)).or_else(other_list);
        record
            .other_run(plan)
            .or_else(|| other_part().map(Problem::OtherRun))
            .map_or(Ok(position), Err)
    }
}

/// The file, open at the end of its last whole row.
pub(super) fn open_to_append(output: &mut OutputFile, end: End) -> io::Result<File> {
    let mut file = output.open_in_place()?;
    if file.metadata()?.len() != end.of_file {
        // The file is not the text that was read from it, so new rows would not match it. It is
        // closed by the end of the copy, as Windows replaces no open file.
        output.replace(|mut draft| io::copy(&mut decoded(file), &mut draft))?;
        file = output.open_in_place()?;
    }
    file.set_len(end.of_rows)?;
    file.seek(SeekFrom::End(0))?;
    if !end.has_line_break {
        file.write_all(b"\n")?;
    }
    Ok(file)
}
