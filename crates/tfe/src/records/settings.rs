//! What a file says of how its games were played, for resuming without being told again.

use std::collections::BTreeMap;
use std::path::Path;

use super::error::RecordError;
use super::reader::Reader;
use crate::Board;
use crate::grid::{AnyBoard, Grid};
use crate::stats::Plan;

/// The settings of the run or comparison that wrote a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings<B = Board> {
    /// The plan of the first row.
    pub plan: Plan,
    /// Each strategy's plan if the rows are from a comparison, and show them all.
    pub contenders: Option<Vec<Plan>>,
    /// The boards that the games start on, if the rows show them all.
    pub starts: Option<Vec<B>>,
    /// Whether the rows have lists of moves.
    pub keeps_moves: bool,
}

impl Settings {
    /// Reads only as many rows as it needs. `None` if there is none.
    pub fn read(path: impl AsRef<Path>) -> Result<Option<Self>, RecordError> {
        Self::of(path.as_ref())
    }
}

impl<B: AnyBoard> Settings<B> {
    pub(super) fn of(path: &Path) -> Result<Option<Self>, RecordError> {
        let mut reader = Reader::<B>::of(path)?;
        let Some(first) = reader.next().transpose()? else { return Ok(None) };
        let (plan, keeps_moves) = (first.plan.clone(), first.outcome.move_list.is_some());
        let contender_count = first.place.map_or(0, |place| place.total.into());
        let start_count = plan.starts.as_ref().map_or(0, |starts| starts.count);
        let empty = B::of(Grid::empty(plan.rules().size));
        let (mut contenders, mut starts) = (BTreeMap::new(), BTreeMap::new());
        for record in [Ok(first)].into_iter().chain(reader) {
            let record = record?;
            if let Some(turn) = record.outcome.index.checked_rem(start_count) {
                starts.insert(turn, record.outcome.start.unwrap_or(empty));
            }
            if let Some(place) = record.place {
                contenders.entry(place.number).or_insert(record.plan);
            }
            if contenders.len() as u64 >= contender_count && starts.len() as u64 >= start_count {
                break;
            }
        }
        let (contenders, starts) =
            (if_all(contenders, contender_count), if_all(starts, start_count));
        Ok(Some(Self { plan, contenders, starts, keeps_moves }))
    }
}

fn if_all<K, V>(found: BTreeMap<K, V>, count: u64) -> Option<Vec<V>> {
    (count > 0 && found.len() as u64 == count).then(|| found.into_values().collect())
}
