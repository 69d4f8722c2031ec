//! Sorts the rows of many files by the strategy that played them.

use std::path::Path;

use super::error::RecordError;
use super::reader::Reader;
use super::record::{Record, agree};
use super::row::Place;
use super::shards::Shards;
use crate::grid::AnyBoard;

/// Which rows belong together.
#[derive(Clone, Copy)]
pub(super) enum Grouping {
    /// All of them.
    OneRun,
    /// Those with the same place in one comparison, or without places, the same name.
    ByPlace,
    /// Those of one player, whichever runs and comparisons they are from.
    ByPlayer,
}

/// One strategy's rows, with what the caller keeps of them.
pub(super) struct Pile<'a, T> {
    pub shards: Shards<'a>,
    pub kept: T,
    pub place: Option<Place>,
    /// The positions of the first and the latest file that added to it.
    first_file: usize,
    latest_file: usize,
}

/// Reads each file once, and hands each record to `keep` with its pile's `kept`. There is at least
/// one pile, and each is one whole run.
pub(super) fn sort<'a, B: AnyBoard, T>(
    paths: &'a [impl AsRef<Path>],
    grouping: Grouping,
    nothing_kept: impl Fn() -> T,
    mut keep: impl FnMut(&mut T, Record<B>),
) -> Result<Vec<Pile<'a, T>>, RecordError> {
    let mut piles: Vec<Pile<T>> = Vec::new();
    let (mut faults, mut empty) = (Vec::new(), Vec::new());
    for (file, path) in paths.iter().map(AsRef::as_ref).enumerate() {
        let mut reader = Reader::of(path)?;
        let mut is_empty = true;
        while let Some(record) = reader.next().transpose()? {
            is_empty = false;
            let position = grouping.pile_for(&record, file, &piles).unwrap_or_else(|| {
                let (shards, place) = (Shards::new(record.plan.clone(), path), record.place);
                piles.push(Pile {
                    shards,
                    kept: nothing_kept(),
                    place,
                    first_file: file,
                    latest_file: file,
                });
                piles.len() - 1
            });
            let pile = &mut piles[position];
            if let Some(problem) = record.other_run(&pile.shards.plan) {
                faults.push(format!(
                    "{} as in {}",
                    reader.blame(problem),
                    pile.shards.source.display()
                ));
                break;
            }
            pile.latest_file = file;
            pile.shards.add(&record, path);
            keep(&mut pile.kept, record);
        }
        let rest = if reader.ends_in_cut_row { ", only a record that is cut off" } else { "" };
        empty.extend(is_empty.then(|| format!("{} holds no game{rest}", path.display())));
    }
    for pile in &piles {
        let whose = if piles.len() > 1 { pile.shards.plan.name() + ": " } else { String::new() };
        faults.extend(pile.shards.faults().iter().map(|fault| format!("{whose}{fault}")));
    }
    // An empty file may be the cause of a fault, but is none by itself: its shard may have no game.
    if piles.is_empty() || !faults.is_empty() {
        return Err(RecordError::NotOneRun([faults, empty].concat()));
    }
    piles.sort_by_key(|pile| (pile.first_file, pile.place.map(|place| place.number)));
    Ok(piles)
}

impl Grouping {
    /// `None` if `record`, from the file at position `file`, starts a pile.
    fn pile_for<T>(
        self,
        record: &Record<impl AnyBoard>,
        file: usize,
        piles: &[Pile<T>],
    ) -> Option<usize> {
        let find = |fits: &dyn Fn(&Pile<T>) -> bool| piles.iter().position(fits);
        let first = || find(&|_| true);
        let same_name = |pile: &Pile<T>| pile.shards.plan.strategy == record.plan.strategy;
        match (self, record.place) {
            (Self::OneRun, _) => first(),
            (Self::ByPlace, None) => {
                // A comparison without places shows by having its strategies in one file.
                let is_rival = |pile: &Pile<T>| {
                    pile.latest_file == file && record.plan.other_games(&pile.shards.plan).is_none()
                };
                find(&same_name).or_else(|| first().filter(|_| find(&is_rival).is_none()))
            }
            (Self::ByPlace, Some(place)) => find(&|pile| {
                pile.place.map_or(same_name(pile), |known| known.number == place.number)
            }),
            (Self::ByPlayer, _) => {
                let same_player = |pile: &Pile<T>| {
                    same_name(pile)
                        && record.accepts(pile.shards.plan.fingerprint.as_deref())
                        && agree(pile.place, record.place)
                };
                // A file that has the same games again is another run of that player.
                let lacks_it = |pile: &Pile<T>| {
                    pile.shards.plan.label == record.plan.label
                        && record.other_run(&pile.shards.plan).is_none()
                        && !pile.shards.has_game(record.outcome.index)
                };
                find(&|pile| pile.latest_file == file && same_player(pile))
                    .or_else(|| find(&|pile| same_player(pile) && lacks_it(pile)))
            }
        }
    }
}
