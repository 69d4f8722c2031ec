//! Adds up the shards of one strategy, and finds what is missing from them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use roaring::RoaringTreemap;

use super::record::Record;
use crate::grid::AnyBoard;
use crate::stats::{Plan, Shard, Summary, Tally, printable};

pub(super) struct Shards<'a> {
    /// The run of the first row, with the first fingerprint of any row.
    pub plan: Plan,
    /// The file that `plan` is from.
    pub source: &'a Path,
    tally: Tally,
    seen: RoaringTreemap,
    parts: BTreeMap<u32, Part<'a>>,
    backends: BTreeSet<String>,
}

struct Part<'a> {
    path: &'a Path,
    games: u64,
    seconds: f64,
    /// The first game that came twice, and the file in which it came again.
    repeat: Option<(u64, &'a Path)>,
}

impl<'a> Shards<'a> {
    pub fn new(plan: Plan, source: &'a Path) -> Self {
        let (tally, seen, parts, backends) = Default::default();
        Self { plan, source, tally, seen, parts, backends }
    }

    pub fn has_game(&self, index: u64) -> bool {
        self.seen.contains(index)
    }

    /// Counts a record of this run, which is in `path`.
    pub fn add(&mut self, record: &Record<impl AnyBoard>, path: &'a Path) {
        if self.plan.fingerprint.is_none() && record.plan.fingerprint.is_some() {
            (self.plan.fingerprint, self.source) = (record.plan.fingerprint.clone(), path);
        }
        let fresh = Part { path, games: 0, seconds: 0.0, repeat: None };
        let part = self.parts.entry(record.plan.shard.number()).or_insert(fresh);
        if !self.seen.insert(record.outcome.index) {
            part.repeat.get_or_insert((record.outcome.index, path));
            return;
        }
        part.games += 1;
        part.seconds = part.seconds.max(record.seconds);
        self.tally.add(&record.outcome);
        if !self.backends.contains(&record.backend) {
            self.backends.insert(record.backend.clone());
        }
    }

    /// Names each shard that is repeated, missing or cut short.
    pub fn faults(&self) -> Vec<String> {
        let total = self.plan.shard.total();
        let (mut faults, mut previous) = (Vec::new(), 0);
        for (&number, part) in &self.parts {
            faults.extend(self.missing(previous + 1, number - 1));
            previous = number;
            let (path, games) = (part.path.display(), part.games);
            if let Some((index, again)) = part.repeat {
                let again = again.display();
                faults.push(format!("shard {number}/{total} is repeated: game {index} of {path} comes again in {again}"));
            }
            let expected = self.games_of(number).end - self.games_of(number).start;
            if games < expected {
                faults.push(format!("shard {number}/{total} is cut short: {path} has {games} of its {expected} games"));
            }
        }
        if previous < total {
            faults.extend(self.missing(previous + 1, total));
        }
        faults
    }

    fn games_of(&self, number: u32) -> Range<u64> {
        Shard::new(number, self.plan.shard.total())
            .map_or(0..0, |shard| shard.slice_of(self.plan.count))
    }

    /// With more shards than games, some shards are rightly empty: the gaps are told by games.
    fn missing(&self, from: u32, to: u32) -> Option<String> {
        let total = self.plan.shard.total();
        let holds_games = from <= to && self.games_of(from).start < self.games_of(to).end;
        holds_games.then(|| match to - from {
            0 => format!("shard {from}/{total} is missing"),
            1 => format!("shards {from}/{total} and {to}/{total} are missing"),
            _ => format!("shards {from}/{total} to {to}/{total} are missing"),
        })
    }

    pub fn summary<B: AnyBoard>(&self) -> Summary<B> {
        let seconds = self.parts.values().map(|part| part.seconds).sum();
        let backends = Vec::from_iter(self.backends.iter().map(String::as_str)).join("+");
        let plan = Plan { shard: Shard::WHOLE, ..self.plan.clone() };
        Summary::new(plan, &self.tally, seconds, &printable(&backends))
    }
}
