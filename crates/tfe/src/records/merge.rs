//! What finished records add up to, without playing.

use std::mem;
use std::path::Path;

use super::error::RecordError;
use super::record::Record;
use super::sorter::{Grouping, Pile, sort};
use crate::Board;
use crate::grid::{AnyBoard, Grid};
use crate::run::{FinishedRun, SavedBoards, Schedule};
use crate::stats::{Comparison, Outcome, Side, Summary};

/// The summary of the whole run that these files hold, exactly as if it had been played in one go.
///
/// The error names each shard that is missing, repeated, cut short or from another run.
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Summary, RecordError> {
    Ok(sort::<Board, _>(paths, Grouping::OneRun, || (), |(), _| {})?[0].shards.summary())
}

/// Like [`merge`], for the shards of a run or of a comparison, whichever the files hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged<B = Board> {
    /// The run; of a comparison, the first strategy's.
    pub summary: Summary<B>,
    /// The boards that this run saved.
    pub saved: SavedBoards<B>,
    /// The comparison, if the files hold one.
    pub comparison: Option<Comparison<B>>,
}

impl Merged {
    /// Reads each of the files once, or twice if they hold a comparison whose rows name no places.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, RecordError> {
        Self::of(paths)
    }
}

impl<B: AnyBoard> Merged<B> {
    pub(super) fn of(paths: &[impl AsRef<Path>]) -> Result<Self, RecordError> {
        let keep = |(side, saved): &mut (Side, SavedBoards<B>), record: Record<B>| {
            saved.add(&record.outcome);
            // A plain run needs no memory for each game.
            if record.place.is_some() {
                side.add(&record.outcome);
            }
        };
        let mut piles =
            sort(paths, Grouping::ByPlace, || (Side::default(), SavedBoards::new()), keep)?;
        let saved = mem::replace(&mut piles[0].kept.1, SavedBoards::new());
        let (summary, has_places) = (piles[0].shards.summary(), piles[0].place.is_some());
        let comparison = match piles.len() {
            1 => None,
            _ if has_places => Some(paired(piles, |(side, _)| side)?),
            _ => Some(compare_in(paths)?),
        };
        Ok(Self { summary, saved, comparison })
    }
}

/// Compares the strategies whose whole runs these files hold, in the order in which they appear.
///
/// A file may hold a run, a comparison, or a shard of either. All must be of the same games.
pub fn compare(paths: &[impl AsRef<Path>]) -> Result<Comparison, RecordError> {
    compare_in(paths)
}

pub(super) fn compare_in<B: AnyBoard>(
    paths: &[impl AsRef<Path>],
) -> Result<Comparison<B>, RecordError> {
    let keep = |side: &mut Side, record: Record<B>| side.add(&record.outcome);
    paired(sort(paths, Grouping::ByPlayer, Side::default, keep)?, |side| side)
}

fn paired<B: AnyBoard, T>(
    piles: Vec<Pile<T>>,
    side_of: impl Fn(T) -> Side,
) -> Result<Comparison<B>, RecordError> {
    let sides = piles.into_iter().map(|pile| (pile.shards.summary(), side_of(pile.kept)));
    Comparison::of_sides(sides.collect()).map_err(RecordError::NotComparable)
}

/// The whole runs that these files hold, one for each strategy, with every game in memory.
pub fn load(paths: &[impl AsRef<Path>]) -> Result<Vec<FinishedRun>, RecordError> {
    load_from(paths)
}

pub(super) fn load_from<B: AnyBoard>(
    paths: &[impl AsRef<Path>],
) -> Result<Vec<FinishedRun<B>>, RecordError> {
    let finished = |Pile { shards, kept: mut games, .. }: Pile<Vec<Outcome<B>>>| {
        games.sort_unstable_by_key(|game| game.index);
        let Summary { plan, seconds, backend, .. } = shards.summary::<B>();
        let empty = B::of(Grid::empty(plan.rules().size));
        let used = plan.starts.as_ref().map_or(0, |starts| starts.count as usize);
        let starts = games.iter().take(used).map(|game| game.start.unwrap_or(empty)).collect();
        FinishedRun { schedule: Schedule::new(plan, starts), games, seconds, backend }
    };
    let keep = |games: &mut Vec<Outcome<B>>, record: Record<B>| games.push(record.outcome);
    Ok(sort(paths, Grouping::ByPlayer, Vec::new, keep)?.into_iter().map(finished).collect())
}
