//! What finished records add up to, without playing.

use std::path::Path;

use super::error::RecordError;
use super::record::Record;
use super::sorter::{Grouping, Pile, sort};
use crate::Board;
use crate::run::{FinishedRun, SavedBoards, Schedule};
use crate::stats::{Comparison, Outcome, Side, Summary};

/// The summary of the whole run that these files hold, exactly as if it had been played in one go.
///
/// The error names each shard that is missing, repeated, cut short or from another run.
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Summary, RecordError> {
    Ok(sort(paths, Grouping::OneRun, |(), _| {})?[0].shards.summary())
}

/// Like [`merge`], for the shards of a run or of a comparison, whichever the files hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The run; of a comparison, the first strategy's.
    pub summary: Summary,
    /// The boards that this run saved.
    pub saved: SavedBoards,
    /// The comparison, if the files hold one.
    pub comparison: Option<Comparison>,
}

impl Merged {
    /// Reads each of the files once.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, RecordError> {
        let keep = |(side, saved): &mut (Side, SavedBoards), record: Record| {
            saved.add(&record.outcome);
            // A plain run needs no memory for each game.
            if record.place.is_some() {
                side.add(&record.outcome);
            }
        };
        let mut piles = sort(paths, Grouping::ByPlace, keep)?;
        let (summary, saved) = (piles[0].shards.summary(), std::mem::take(&mut piles[0].kept.1));
        let sides: Vec<_> =
            piles.into_iter().map(|pile| (pile.shards.summary(), pile.kept.0)).collect();
        let comparison = (sides.len() > 1).then(|| Comparison::of_sides(sides));
        Ok(Self {
            summary,
            saved,
            comparison: comparison.transpose().map_err(RecordError::NotComparable)?,
        })
    }
}

/// Compares the strategies whose whole runs these files hold, in the order in which they appear.
///
/// A file may hold a run, a comparison, or a shard of either. All must be of the same games.
pub fn compare(paths: &[impl AsRef<Path>]) -> Result<Comparison, RecordError> {
    let piles =
        sort(paths, Grouping::ByPlayer, |side: &mut Side, record| side.add(&record.outcome))?;
    let sides = piles.into_iter().map(|pile| (pile.shards.summary(), pile.kept));
    Comparison::of_sides(sides.collect()).map_err(RecordError::NotComparable)
}

/// The whole runs that these files hold, one for each strategy, with every game in memory.
pub fn load(paths: &[impl AsRef<Path>]) -> Result<Vec<FinishedRun>, RecordError> {
    let finished = |Pile { shards, kept: mut games, .. }: Pile<Vec<Outcome>>| {
        games.sort_unstable_by_key(|game| game.index);
        let Summary { plan, seconds, backend, .. } = shards.summary();
        let used = plan.starts.as_ref().map_or(0, |starts| starts.count as usize);
        let starts =
            games.iter().take(used).map(|game| game.start.unwrap_or(Board::EMPTY)).collect();
        FinishedRun { schedule: Schedule::new(plan, starts), games, seconds, backend }
    };
    let keep = |games: &mut Vec<Outcome>, record: Record| games.push(record.outcome);
    Ok(sort(paths, Grouping::ByPlayer, keep)?.into_iter().map(finished).collect())
}
