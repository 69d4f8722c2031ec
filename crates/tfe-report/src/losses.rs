//! The sheets of where games are lost.

use std::collections::{BTreeMap, BTreeSet};

use tfe::stats::{FinalBoards, Losses, Place, Stage, Summary};

use crate::scores::heading;
use crate::sheet::{Column, Sheet};

/// One way to cut the game into stages.
#[derive(Clone, Copy, PartialEq)]
pub enum Staging {
    LargestTile,
    LargeTiles,
}

impl Staging {
    /// Those that say something about these runs: none if no game was lost.
    pub fn telling(summaries: &[Summary]) -> Vec<Self> {
        /// A weaker player has too few different stretches for their count to add anything.
        const LARGE_TILES_OF_STRONG_PLAY: u32 = 3;
        let losses = || summaries.iter().map(|summary| &summary.losses);
        let is_strong = |losses: &Losses| {
            losses.by_large_tiles.range(LARGE_TILES_OF_STRONG_PLAY..).next().is_some()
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
                "the share lost in one stretch of 512 in the sum, by its count of tiles from 512 up"
            }
        }
    }

    pub fn stages(self, summary: &Summary) -> &BTreeMap<u32, Stage> {
        match self {
            Self::LargestTile => &summary.losses.by_tile,
            Self::LargeTiles => &summary.losses.by_large_tiles,
        }
    }

    /// The stages to show. The opening's tiles, at which no game is lost, are left out.
    pub fn shown(self, summaries: &[Summary]) -> Vec<u32> {
        let all = || summaries.iter().flat_map(|summary| self.stages(summary));
        let first_loss = all().filter(|(_, stage)| stage.lost > 0).map(|(&key, _)| key).min();
        let first = first_loss.filter(|_| self == Self::LargestTile).unwrap_or(0);
        all()
            .map(|(&key, _)| key)
            .filter(|&key| key >= first)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    pub fn sheet(self, summaries: &[Summary]) -> Sheet {
        let keys = self.shown(summaries);
        let mut columns = vec![Column::figures(self.name(), keys.iter().map(u32::to_string))];
        for summary in summaries {
            let stages = || keys.iter().map(|key| self.stages(summary).get(key));
            let counts =
                |count: fn(&Stage) -> u64| stages().map(move |stage| stage.map_or(0, count));
            let entered = Column::counts("entered", counts(|stage| stage.entered));
            let shares = stages().map(|stage| stage.map(|stage| (stage.rate, stage.ci95)));
            let shares = Column::shares(&heading(summary, summaries, "share"), shares);
            if summaries.len() == 1 {
                columns.extend([entered, Column::counts("lost", counts(|stage| stage.lost))]);
                columns.extend(shares);
            } else {
                columns.extend(shares.into_iter().chain([entered]));
            }
        }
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
    columns.extend(Column::shares("share", kinds.iter().map(|kind| Some((kind.rate, kind.ci95)))));
    columns.push(Column::figures(
        "replay",
        kinds.iter().map(|kind| format!("--index {}", kind.index)),
    ));
    Sheet(columns)
}
