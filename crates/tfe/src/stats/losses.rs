//! Where a strategy loses its games.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::endings::{Endings, Group, Kind, LARGE_TILE, Place, Progress};
use super::plan::Plan;
use super::wilson::wilson_interval;
use crate::Board;
use crate::grid::AnyBoard;
use crate::grid::any_board::recast;

/// How many kinds of final board are listed.
const KINDS: usize = 8;

/// Where a run's games were lost. A game enters every stage from that of its first board to that of
/// its last, and only stages that some game entered are listed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Losses<B = Board> {
    /// How many games were lost: all but those that reached [`Plan::until`](super::Plan::until)
    /// or were cut off.
    pub games: u64,
    /// For each tile, the stage in which it is the largest.
    pub by_tile: BTreeMap<u32, Stage>,
    /// For each multiple of 512, the *stretch* in which the tiles' sum grows from there by 512.
    /// Where games are played until a tile, the stretch before it lasts until the tile is made.
    /// Stretches are counted under standard rules only.
    pub by_sum: BTreeMap<u32, Stage>,
    /// The stretches, pooled by how many tiles from 512 up their sum takes at least. One game
    /// enters several stretches with the same count, so these shares are per stretch.
    pub by_large_tiles: BTreeMap<u32, Stage>,
    /// The lost games, by how many tiles from 512 up stand on their last board.
    pub by_tiles_standing: BTreeMap<u32, Share>,
    /// The eight commonest kinds of final board, commonest first.
    pub final_boards: Vec<FinalBoards<B>>,
}

/// How games fared in one part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// How many entered it.
    pub entered: u64,
    /// How many of those were lost in it.
    pub lost: u64,
    /// `lost` as a share of `entered`.
    pub rate: f64,
    /// Wilson's 95% interval for that share.
    pub ci95: [f64; 2],
}

/// Some of the lost games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// How many.
    pub games: u64,
    /// Their share of the lost games.
    pub rate: f64,
    /// Wilson's 95% interval for that share.
    pub ci95: [f64; 2],
}

/// Lost games whose last boards are alike.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FinalBoards<B = Board> {
    /// Their tiles from 512 up, largest first; or just the largest, if that is smaller.
    pub tiles: Vec<u32>,
    /// Where the largest tile stands; of equals, the outermost.
    pub place: Place,
    /// How many games ended so.
    pub games: u64,
    /// Their share of the lost games.
    pub rate: f64,
    /// Wilson's 95% interval for that share.
    pub ci95: [f64; 2],
    /// The first of them, to replay.
    pub index: u64,
    /// Its last board.
    pub board: B,
}

impl<B: AnyBoard> Losses<B> {
    pub(super) fn new(endings: &Endings, plan: &Plan) -> Self {
        let games = endings.lost().map(|(.., group)| group.games).sum();
        // A game stops as it makes its tile, so it is never at risk in the stages from there on.
        let below = plan.until.map_or(u32::MAX, |tile| tile.saturating_sub(1).max(1));
        let by_exponent = stages(endings, 1..=below.ilog2(), |progress| progress.largest.into());
        let by_stretch = match plan.other_rules {
            None => stages(endings, 0..=below / LARGE_TILE, |progress| progress.stretch),
            Some(_) => BTreeMap::new(),
        };
        let mut by_large_tiles = BTreeMap::new();
        for (stretch, stage) in &by_stretch {
            let pooled = by_large_tiles.entry(stretch.count_ones()).or_insert(Stage::new(0, 0));
            *pooled = Stage::new(pooled.entered + stage.entered, pooled.lost + stage.lost);
        }
        Self {
            games,
            by_tile: by_exponent
                .into_iter()
                .map(|(exponent, stage)| (1 << exponent, stage))
                .collect(),
            by_sum: by_stretch
                .into_iter()
                .map(|(stretch, stage)| (stretch * LARGE_TILE, stage))
                .collect(),
            by_large_tiles,
            by_tiles_standing: by_tiles_standing(endings, games),
            final_boards: commonest(endings, games),
        }
    }

    pub(super) fn recast<C: AnyBoard>(self) -> Losses<C> {
        let Self { games, by_tile, by_sum, by_large_tiles, by_tiles_standing, final_boards } = self;
        let recast = |FinalBoards::<B> { tiles, place, games, rate, ci95, index, board }| {
            FinalBoards { tiles, place, games, rate, ci95, index, board: recast(board) }
        };
        let final_boards = final_boards.into_iter().map(recast).collect();
        Losses { games, by_tile, by_sum, by_large_tiles, by_tiles_standing, final_boards }
    }
}

impl Stage {
    fn new(entered: u64, lost: u64) -> Self {
        Self {
            entered,
            lost,
            rate: lost as f64 / entered as f64,
            ci95: wilson_interval(lost, entered),
        }
    }
}

/// The stages that `number` tells apart. Progress outside `played` counts for the nearest inside.
fn stages(
    endings: &Endings,
    played: RangeInclusive<u32>,
    number: impl Fn(Progress) -> u32,
) -> BTreeMap<u32, Stage> {
    #[derive(Clone, Copy, Default)]
    struct Flow {
        began: u64,
        lost: u64,
        stopped: u64,
    }
    let stage = |progress| number(progress).max(*played.start()).min(*played.end());
    let mut flows: BTreeMap<u32, Flow> = BTreeMap::new();
    for (progress, _, group) in endings.lost() {
        flows.entry(stage(progress)).or_default().lost += group.games;
    }
    for (&progress, games) in &endings.stopped {
        flows.entry(stage(progress)).or_default().stopped += games;
    }
    for (&progress, games) in &endings.given {
        flows.entry(stage(progress)).or_default().began += games;
    }
    let ended: u64 = flows.values().map(|flow| flow.lost + flow.stopped).sum();
    let mut playing = ended - endings.given.values().sum::<u64>();
    let last = flows.keys().next_back().copied().unwrap_or(0);
    let mut stages = BTreeMap::new();
    for number in *played.start()..=last {
        let Flow { began, lost, stopped } = flows.get(&number).copied().unwrap_or_default();
        // Only an edited record can hold a game that ends before its start.
        let entered = (playing + began).max(lost + stopped);
        stages.extend((entered > 0).then(|| (number, Stage::new(entered, lost))));
        playing = entered - lost - stopped;
    }
    stages
}

fn by_tiles_standing(endings: &Endings, lost: u64) -> BTreeMap<u32, Share> {
    let mut counts: BTreeMap<u32, u64> = BTreeMap::new();
    for (.., group) in endings.lost() {
        let standing = group.board.tiles().filter(|&tile| tile >= LARGE_TILE).count();
        *counts.entry(standing as u32).or_default() += group.games;
    }
    let share = |games| Share {
        games,
        rate: games as f64 / lost as f64,
        ci95: wilson_interval(games, lost),
    };
    counts.into_iter().map(|(standing, games)| (standing, share(games))).collect()
}

fn commonest<B: AnyBoard>(endings: &Endings, lost: u64) -> Vec<FinalBoards<B>> {
    let mut kinds: BTreeMap<Kind, Group> = BTreeMap::new();
    endings.lost().for_each(|(_, kind, group)| kinds.entry(kind).or_default().absorb(group));
    let mut kinds: Vec<_> = kinds.into_iter().collect();
    kinds.sort_by_key(|(_, group)| (Reverse(group.games), group.index));
    let listed = |(kind, Group { games, index, board }): (Kind, Group)| FinalBoards {
        tiles: kind
            .exponents
            .iter()
            .filter(|&&exponent| exponent > 0)
            .map(|exponent| 1 << exponent)
            .collect(),
        place: kind.place,
        games,
        rate: games as f64 / lost as f64,
        ci95: wilson_interval(games, lost),
        index,
        board: B::of(board),
    };
    kinds.into_iter().take(KINDS).map(listed).collect()
}
