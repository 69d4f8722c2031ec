//! The sheets of where games are lost.

use std::collections::{BTreeMap, BTreeSet};

use tfe::stats::{Place, Share, Stage};

use crate::on_grids::{FinalBoards, Losses, Summary};
use crate::sheet::{Column, Sheet};

/// One way to cut the game into stages.
#[derive(Clone, Copy, PartialEq)]
pub enum Staging {
    LargestTile,
    LargeTiles,
}

/// The games that were lost in one stage, as a share `of` so many.
pub struct Toll {
    of: u64,
    lost: u64,
    pub rate: f64,
    pub ci95: [f64; 2],
}

impl Staging {
    /// Those that say something about these runs: none if no game was lost.
    pub fn telling(summaries: &[Summary]) -> Vec<Self> {
        /// With fewer, the count adds nothing to the largest tile.
        const LARGE_TILES_OF_STRONG_PLAY: u32 = 3;
        let losses = || summaries.iter().map(|summary| &summary.losses);
        let is_strong = |losses: &Losses| {
            losses.by_tiles_standing.range(LARGE_TILES_OF_STRONG_PLAY..).next().is_some()
        };
        if losses().all(|losses| losses.games == 0) {
            Vec::new()
        } else if losses().any(is_strong) {
            vec![Self::LargestTile, Self::LargeTiles]
        } else {
            vec![Self::LargestTile]
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::LargestTile => "largest tile",
            Self::LargeTiles => "large tiles",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::LargestTile => "the share lost of the games that entered each stage",
            Self::LargeTiles => {
                "the share of the lost games that ended with so many tiles from 512 up standing"
            }
        }
    }

    pub fn stages(self, Summary { losses, .. }: &Summary) -> BTreeMap<u32, Toll> {
        let of_entrants = |(&key, &Stage { entered, lost, rate, ci95, .. })| {
            (key, Toll { of: entered, lost, rate, ci95 })
        };
        let of_losses = |(&key, &Share { games, rate, ci95, .. })| {
            (key, Toll { of: losses.games, lost: games, rate, ci95 })
        };
        match self {
            Self::LargestTile => losses.by_tile.iter().map(of_entrants).collect(),
            Self::LargeTiles => losses.by_tiles_standing.iter().map(of_losses).collect(),
        }
    }

    /// The stages to show. The opening's tiles, at which no game is lost, are left out.
    pub fn shown(self, summaries: &[Summary]) -> Vec<u32> {
        let all = || summaries.iter().flat_map(|summary| self.stages(summary));
        let first_loss = all().filter(|(_, stage)| stage.lost > 0).map(|(key, _)| key).min();
        let first = first_loss.filter(|_| self == Self::LargestTile).unwrap_or(0);
        all()
            .map(|(key, _)| key)
            .filter(|&key| key >= first)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// A row for each stage and each strategy that entered it.
    pub fn sheet(self, summaries: &[Summary]) -> Sheet {
        let entrants = |key: u32| {
            summaries
                .iter()
                .filter_map(move |summary| Some((key, summary, self.stages(summary).remove(&key)?)))
        };
        let rows: Vec<_> = self.shown(summaries).into_iter().flat_map(entrants).collect();
        let stages = || rows.iter().map(|(.., stage)| stage);
        let mut columns =
            vec![Column::figures(self.name(), rows.iter().map(|(key, ..)| key.to_string()))];
        if summaries.len() > 1 {
            columns.push(Column::words(
                "strategy",
                rows.iter().map(|(_, summary, _)| summary.plan.name()),
            ));
        }
        if self == Self::LargestTile {
            columns.push(Column::counts("entered", stages().map(|stage| stage.of)));
        }
        columns.push(Column::counts("lost", stages().map(|stage| stage.lost)));
        columns.extend(Column::shares("share", stages().map(|stage| (stage.rate, stage.ci95))));
        Sheet(columns)
    }
}

/// Such as "2048 1024 512".
pub fn tiles(kind: &FinalBoards) -> String {
    kind.tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
}

pub fn place(kind: &FinalBoards) -> &'static str {
    match kind.place {
        Place::Corner => "in a corner",
        Place::Edge => "on an edge",
        _ => "in the middle",
    }
}

pub fn final_boards(kinds: &[FinalBoards]) -> Sheet {
    let mut columns = vec![
        Column::words("top tiles", kinds.iter().map(tiles)),
        Column::words("the largest", kinds.iter().map(|kind| place(kind).to_owned())),
        Column::counts("games", kinds.iter().map(|kind| kind.games)),
    ];
    columns.extend(Column::shares("share", kinds.iter().map(|kind| (kind.rate, kind.ci95))));
    columns.push(Column::figures(
        "replay",
        kinds.iter().map(|kind| format!("--index {}", kind.index)),
    ));
    Sheet(columns)
}
