//! One line of a record file, as it is written.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::rounding::may_be_rounded_by_readers;
use crate::Direction;
use crate::grid::{AnyBoard, Grid};
use crate::stats::{Outcome, Plan, Shard};

/// The format of new games that are played to their end.
pub(super) const PLAIN_FORMAT: u32 = 1;

/// The format of games with a given start or goal, which a reader of format 1 would misread.
pub(super) const STARTS_FORMAT: u32 = 2;

/// The format of games under other rules, or with a limit on their moves.
pub(super) const LATEST_FORMAT: u32 = 3;

/// How every written row begins.
pub(super) const OPENING: &[u8] = br#"{"tfe_record":"#;

/// A strategy's place in a comparison.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    /// From 1.
    pub number: u32,
    pub total: u32,
}

/// Every row names its run, so that a file is nothing but games, and survives sorting and joining.
/// Which keys are written depends on the run alone, as the columns of CSV must.
#[derive(Serialize, Deserialize)]
pub(super) struct Row<'a> {
    pub tfe_record: u32,
    pub index: u64,
    pub score: u32,
    pub moves: u32,
    pub largest_tile: u32,
    #[serde(borrow)]
    pub board: Cow<'a, str>,
    #[serde(borrow)]
    pub strategy: Cow<'a, str>,
    pub seed: u64,
    pub four_chance: f64,
    pub count: u64,
    pub shard: Shard,
    #[serde(borrow)]
    pub backend: Cow<'a, str>,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_list: Option<String>,
    pub game_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed_hex: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contender: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contenders: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save_at: Option<u32>,
    /// Null if the game did not come so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts_digest: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spawns: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_moves: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut_off: Option<bool>,
}

impl<'a> Row<'a> {
    #[inline(never)] // Other crates then use this crate's copy.
    pub fn new<B: AnyBoard>(
        plan: &'a Plan,
        place: Option<Place>,
        game: &Outcome<B>,
        backend: &'a str,
        seconds: f64,
    ) -> Self {
        let letters = |list: &Vec<Direction>| list.iter().map(|way| way.letter()).collect();
        let hex = |board: Grid| prefixed(&board.to_hex());
        let starts = plan.starts.as_ref();
        let (board, rules): (Grid, _) = (game.board.into(), plan.max_moves.map(|_| plan.rules()));
        let format = match (rules, starts, plan.until) {
            (Some(_), ..) => LATEST_FORMAT,
            (None, None, None) => PLAIN_FORMAT,
            _ => STARTS_FORMAT,
        };
        Self {
            tfe_record: format,
            index: game.index,
            score: game.score,
            moves: game.moves,
            largest_tile: board.largest_tile(),
            board: hex(board).into(),
            strategy: plan.strategy.as_str().into(),
            seed: plan.seed,
            four_chance: plan.four_chance.probability(),
            count: plan.count,
            shard: plan.shard,
            backend: backend.into(),
            seconds: (seconds * 1e4).ceil() / 1e4,
            move_list: game.move_list.as_ref().map(letters),
            game_seconds: game.time.map(|time| time.as_nanos() as f64 / 1e9),
            seed_hex: may_be_rounded_by_readers(plan.seed).then(|| format!("{:#x}", plan.seed)),
            label: plan.label.as_deref().map(Cow::from),
            fingerprint: plan.fingerprint.as_deref().map(Cow::from),
            contender: place.map(|place| place.number),
            contenders: place.map(|place| place.total),
            save_at: plan.save_at,
            saved: plan.save_at.map(|_| game.saved.map(B::into).map(hex)),
            start: starts.map(|_| hex(game.start.map_or(Grid::empty(board.size()), B::into))),
            starts: starts.map(|starts| starts.count),
            starts_digest: starts.map(|starts| prefixed(&starts.digest)),
            until: plan.until,
            size: rules.map(|rules| rules.size.to_string()),
            spawns: rules.map(|rules| rules.spawns.to_string()),
            max_moves: plan.max_moves,
            cut_off: plan.max_moves.map(|_| game.cut_off),
        }
    }

    /// The cells that hold users' own words.
    pub fn texts(&mut self) -> impl Iterator<Item = &mut Cow<'a, str>> {
        [&mut self.strategy, &mut self.backend]
            .into_iter()
            .chain(&mut self.label)
            .chain(&mut self.fingerprint)
    }
}

/// Without the prefix, pandas and spreadsheets take many hex digits for numbers and round them.
fn prefixed(digits: &str) -> String {
    ["0x", digits].concat()
}
