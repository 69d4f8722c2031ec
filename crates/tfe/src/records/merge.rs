//! Joins the shards of a run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use roaring::RoaringTreemap;

use super::error::RecordError;
use super::reader::Reader;
use super::row::Record;
use crate::stats::{Plan, Shard, Summary, Tally};

/// The summary of the whole run that these files hold, exactly as if it had been played in one go.
///
/// The error names each shard that is missing, repeated, cut short or from another run.
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Summary, RecordError> {
    let mut merger = Merger::default();
    for path in paths {
        merger.read(path.as_ref())?;
    }
    merger.finish()
}

#[derive(Default)]
struct Merger<'a> {
    /// The run of the first row, and its file.
    reference: Option<(Plan, &'a Path)>,
    tally: Tally,
    seen: RoaringTreemap,
    shards: BTreeMap<u32, Part<'a>>,
    backends: BTreeSet<String>,
    empty: Vec<&'a Path>,
    faults: Vec<String>,
}

struct Part<'a> {
    path: &'a Path,
    games: u64,
    seconds: f64,
    repeated: bool,
}

impl<'a> Merger<'a> {
    fn read(&mut self, path: &'a Path) -> Result<(), RecordError> {
        let mut reader = Reader::open(path)?;
        let mut is_empty = true;
        while let Some(record) = reader.next().transpose()? {
            is_empty = false;
            let (plan, first) = self.reference.get_or_insert_with(|| (record.plan.clone(), path));
            if let Some(problem) = record.other_run(plan) {
                self.faults.push(format!("{} as in {}", reader.blame(problem), first.display()));
                break;
            }
            self.add(record, path);
        }
        if is_empty {
            self.empty.push(path);
        }
        Ok(())
    }

    fn add(&mut self, record: Record, path: &'a Path) {
        let (shard, index) = (record.plan.shard, record.outcome.index);
        let fresh = Part { path, games: 0, seconds: 0.0, repeated: false };
        let part = self.shards.entry(shard.number()).or_insert(fresh);
        if self.seen.insert(index) {
            part.games += 1;
            part.seconds = part.seconds.max(record.seconds);
            self.tally.add(&record.outcome);
            self.backends.insert(record.backend);
        } else if !std::mem::replace(&mut part.repeated, true) {
            let (first, again) = (part.path.display(), path.display());
            self.faults.push(format!(
                "shard {shard} is repeated: game {index} of {first} comes again in {again}"
            ));
        }
    }

    fn finish(mut self) -> Result<Summary, RecordError> {
        let empty = self.empty.iter().map(|path| format!("{} holds no game", path.display()));
        let Some((plan, _)) = self.reference else {
            return Err(RecordError::NotOneRun(empty.collect()));
        };
        let total = plan.shard.total();
        // With more shards than games, some shards are rightly empty: the gaps are told by games.
        let games_of =
            |number| Shard::new(number, total).map_or(0..0, |shard| shard.slice_of(plan.count));
        let mut missing = |from: u32, to: u32| {
            if from <= to && games_of(from).start < games_of(to).end {
                self.faults.push(if from == to {
                    format!("shard {from}/{total} is missing")
                } else if from + 1 == to {
                    format!("shards {from}/{total} and {to}/{total} are missing")
                } else {
                    format!("shards {from}/{total} to {to}/{total} are missing")
                });
            }
        };
        let mut previous = 0;
        for &number in self.shards.keys() {
            missing(previous + 1, number - 1);
            previous = number;
        }
        if previous < total {
            missing(previous + 1, total);
        }
        for (&number, part) in &self.shards {
            let expected = games_of(number).end - games_of(number).start;
            if part.games < expected {
                let (path, games) = (part.path.display(), part.games);
                self.faults.push(format!("shard {number}/{total} is cut short: {path} has {games} of its {expected} games"));
            }
        }
        if !self.faults.is_empty() {
            self.faults.extend(empty);
            return Err(RecordError::NotOneRun(self.faults));
        }
        let seconds = self.shards.values().map(|part| part.seconds).sum();
        let backends = Vec::from_iter(self.backends).join("+");
        Ok(Summary::new(Plan { shard: Shard::WHOLE, ..plan }, &self.tally, seconds, &backends))
    }
}
