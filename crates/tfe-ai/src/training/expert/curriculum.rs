//! Where episodes start.
//!
//! The game is cut into stages by the sum of the tiles. An episode plays through one stage, and the
//! board that it ends on is a start for the next. So every stage is practised from boards that the
//! player itself arrives at, and the crowded ones can be practised far more often than games meet them.

use std::collections::VecDeque;

use tfe::{Bitboard, Board, GameRng};

use super::unfamiliar::{after_a_mishap, in_a_formation};
use crate::arena::Arena;

/// How much the sum grows in a stage.
pub(crate) const STAGE_LENGTH: u32 = 256;

/// Stages part this far beyond a multiple of their length, where the large merges are over.
const STAGE_OFFSET: u32 = 96;

/// Up to 65536. Larger tiles look no different to the network.
pub(crate) const STAGES: usize = 256;

/// The most tiles from 256 up that stand in a stage.
pub(crate) const MOST_CROWDING: usize = STAGES.ilog2() as usize;

/// A stage keeps only its newest starts, so that they follow the player as it improves.
const STARTS_KEPT: usize = 64;

/// Each further large tile makes a stage this many times as likely to be practised.
const CROWDING_FACTOR: f32 = 2.2;

/// Beyond 32768 every stage repeats an earlier one with one more tile, and fewer games get there.
const LATE_STAGE_SHARE: f32 = 0.5;

/// Likewise on a smaller board, beyond the tile for which only so many cells were left free.
const SMALL_LATE_STAGE_SHARE: f32 = 0.25;
const FEWEST_FREE_CELLS: u32 = 8;

/// Where a start comes from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Own,
    /// An own start, rearranged.
    Formation,
    /// Where an episode from any of the foreign starts ended.
    Foreign,
    Mishap,
    /// The same, in a stage that people play, and not one that needs practice.
    MishapOfPeople,
}

const SOURCES: [Source; 5] =
    [Source::Own, Source::Formation, Source::Foreign, Source::Mishap, Source::MishapOfPeople];

/// The running total of the shares of the [`SOURCES`], in per cent.
#[derive(Clone, Copy)]
pub(crate) struct Mix([u32; SOURCES.len()]);

impl Mix {
    pub const FOR_PLAYING: Self = Self([80, 89, 94, 96, 100]);
    /// A judge is mostly asked about other people's boards.
    pub const FOR_JUDGING: Self = Self([35, 55, 60, 70, 100]);
}

/// Whose play led to a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// The player's own, from the start of a game.
    Own,
    /// On the way, its tiles were arranged as other players have them.
    Foreign,
}

#[derive(Clone, Copy)]
pub(crate) struct Episode {
    pub stage: usize,
    pub origin: Origin,
    /// An afterstate.
    pub start: Bitboard,
}

impl Episode {
    /// How much the sum must grow for the episode to be passed.
    pub fn length(self) -> u32 {
        let end = (self.stage as u32 + 1) * STAGE_LENGTH + STAGE_OFFSET;
        end.saturating_sub(Board::from(self.start).tile_sum())
    }

    /// How many tiles from 256 up stand at its start.
    pub fn crowding(self) -> usize {
        self.stage.count_ones() as usize
    }
}

pub(crate) struct Curriculum {
    pub arena: Arena,
    /// The player's own starts for each stage, and then the foreign ones.
    pools: Vec<VecDeque<Bitboard>>,
}

impl Curriculum {
    pub fn new(arena: Arena) -> Self {
        Self { arena, pools: vec![VecDeque::new(); 2 * STAGES] }
    }

    /// At most so many starts of each pool, each after that pool's number, for a file.
    pub fn to_pairs(&self, most: usize) -> Vec<[u64; 2]> {
        let pools = (0..).zip(&self.pools);
        let pairs = pools.flat_map(|(pool, starts)| {
            starts.iter().take(most).rev().map(move |start| [pool, start.0])
        });
        pairs.collect()
    }

    pub fn from_pairs(arena: Arena, pairs: &[[u64; 2]]) -> Self {
        let mut curriculum = Self::new(arena);
        for &[pool, start] in pairs {
            curriculum.add(pool as usize, Bitboard(start));
        }
        curriculum
    }

    pub fn draw(&self, count: usize, mix: Mix, rng: &mut GameRng) -> Vec<Episode> {
        let (by_need, by_people) =
            (self.lottery(|stage| self.weight(stage)), self.lottery(weight_among_people));
        let draw_one = |_| {
            let ticket = rng.below(100);
            let source = SOURCES[mix.0.partition_point(|&running| running <= ticket)];
            let lottery = if source == Source::MishapOfPeople { &by_people } else { &by_need };
            let ticket = rng.below(lottery[STAGES - 1]);
            let stage = lottery.partition_point(|&running| running <= ticket);
            let own = self.pick(stage, rng);
            let own = own.unwrap_or_else(|| self.arena.spawn(Bitboard(0), rng));
            let start = match source {
                Source::Own => return Episode { stage, origin: Origin::Own, start: own },
                Source::Formation => in_a_formation(&self.arena, own, rng),
                Source::Foreign => self.pick(STAGES + stage, rng).unwrap_or(own),
                Source::Mishap | Source::MishapOfPeople => after_a_mishap(&self.arena, own, rng),
            };
            Episode { stage, origin: Origin::Foreign, start }
        };
        (0..count).map(draw_one).collect()
    }

    /// Takes in the afterstate on which `episode` was passed.
    pub fn pass(&mut self, episode: Episode, end: Bitboard) {
        let first_pool = if episode.origin == Origin::Own { 0 } else { STAGES };
        if episode.stage + 1 < STAGES {
            self.add(first_pool + episode.stage + 1, end);
        }
    }

    fn add(&mut self, pool: usize, start: Bitboard) {
        if let Some(starts) = self.pools.get_mut(pool) {
            starts.truncate(STARTS_KEPT - 1);
            starts.push_front(start);
        }
    }

    fn pick(&self, pool: usize, rng: &mut GameRng) -> Option<Bitboard> {
        let starts = &self.pools[pool];
        starts.get(rng.below(starts.len() as u32) as usize).copied()
    }

    /// The running total of the weights of the stages that have been reached.
    fn lottery(&self, weight: impl Fn(usize) -> u32) -> [u32; STAGES] {
        let mut total = 0;
        std::array::from_fn(|stage| {
            total += if stage == 0 || !self.pools[stage].is_empty() { weight(stage) } else { 0 };
            total
        })
    }

    fn weight(&self, stage: usize) -> u32 {
        let (crowding, is_late, late_share) = if self.arena.frame.is_full() {
            // With fewer than two large tiles a board gets no easier, and eight stand in one stage only.
            (stage.count_ones().clamp(2, 7), stage >= STAGES / 2, LATE_STAGE_SHARE)
        } else {
            let most = (self.arena.rules.size.cells() as u32).saturating_sub(FEWEST_FREE_CELLS);
            // Two more keep the smallest weight a whole number.
            (2 + stage.count_ones().min(most), stage >= 2.max(1 << most), SMALL_LATE_STAGE_SHARE)
        };
        let share = if is_late { late_share } else { 1.0 };
        (0..crowding).fold(share, |weight, _| weight * CROWDING_FACTOR) as u32
    }
}

/// People's games end about as often between any tile and its double.
fn weight_among_people(stage: usize) -> u32 {
    (4 * STAGES / (stage + 1)) as u32
}
