//! Where lessons start.
//!
//! The game is cut into stages by the sum of the tiles. A lesson plays through one stage, and the
//! board that it ends on is a start for the next. So every stage is practised from boards that the
//! player itself arrives at, and the crowded ones can be practised far more often than games meet them.

use std::collections::VecDeque;

use tfe::{Bitboard, Board, FourChance, GameRng};

/// How much the sum grows in a stage.
const STAGE_LENGTH: u32 = 256;

/// Stages part this far beyond a multiple of their length, where the large merges are over.
const STAGE_OFFSET: u32 = 96;

/// Up to 65536. Larger tiles look no different to the network.
const STAGES: usize = 256;

/// A stage keeps only its newest starts, so that they follow the player as it improves.
const STARTS_KEPT: usize = 256;

/// Each further large tile makes a stage this many times as likely to be practised.
const CROWDING_FACTOR: f32 = 2.2;

/// Beyond 32768 every stage repeats an earlier one with one more tile, and fewer games get there.
const LATE_STAGE_SHARE: f32 = 0.5;

/// One lesson in so many has its tiles put in a snake, as people arrange them. Self-play alone
/// would know only the shape that it happened on first.
const SNAKE_ODDS: u32 = 10;

/// Cells from the largest tile to the smallest: three wide, and four wide.
const SNAKES: [[usize; 16]; 2] = [
    [0, 1, 2, 6, 5, 4, 8, 9, 10, 14, 13, 12, 15, 11, 7, 3],
    [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12],
];

#[derive(Clone, Copy)]
pub(crate) struct Lesson {
    pub stage: usize,
    /// An afterstate.
    pub start: Bitboard,
}

impl Lesson {
    /// How much the sum must grow for the lesson to be passed.
    pub fn length(self) -> u32 {
        let end = (self.stage as u32 + 1) * STAGE_LENGTH + STAGE_OFFSET;
        end.saturating_sub(sum_of_tiles(self.start))
    }

    /// How many tiles from 256 up stand at its start.
    pub fn crowding(self) -> usize {
        self.stage.count_ones() as usize
    }
}

pub(crate) struct Curriculum {
    starts: Vec<VecDeque<Bitboard>>,
}

impl Curriculum {
    pub fn new() -> Self {
        Self { starts: vec![VecDeque::new(); STAGES] }
    }

    /// Every start with its stage, in the order that [`add_start`](Self::add_start) rebuilds.
    #[cfg(feature = "tables")]
    pub fn starts(&self) -> impl Iterator<Item = (usize, Bitboard)> {
        let stages = self.starts.iter().enumerate();
        stages.flat_map(|(stage, starts)| starts.iter().rev().map(move |&start| (stage, start)))
    }

    pub fn draw(&self, count: usize, rng: &mut GameRng) -> Vec<Lesson> {
        let mut total = 0;
        let running_weights = Vec::from_iter((0..STAGES).map(|stage| {
            total += if stage == 0 || !self.starts[stage].is_empty() { weight(stage) } else { 0 };
            total
        }));
        let draw_one = |_| {
            let ticket = rng.below(total);
            let stage = running_weights.partition_point(|&running| running <= ticket);
            let starts = &self.starts[stage];
            let start = match starts.get(rng.below(starts.len() as u32) as usize) {
                None => Bitboard(0).spawn(FourChance::STANDARD, rng),
                Some(&start) if rng.below(SNAKE_ODDS) == 0 => in_a_snake(start, rng),
                Some(&start) => start,
            };
            Lesson { stage, start }
        };
        (0..count).map(draw_one).collect()
    }

    /// Takes in an afterstate on which the stage before was passed.
    pub fn add_start(&mut self, stage: usize, start: Bitboard) {
        if let Some(starts) = self.starts.get_mut(stage) {
            starts.truncate(STARTS_KEPT - 1);
            starts.push_front(start);
        }
    }
}

fn weight(stage: usize) -> u32 {
    // With fewer than two large tiles a board gets no easier, and eight stand in one stage only.
    let crowding = stage.count_ones().clamp(2, 7);
    let share = if stage < STAGES / 2 { 1.0 } else { LATE_STAGE_SHARE };
    (0..crowding).fold(share, |weight, _| weight * CROWDING_FACTOR) as u32
}

fn sum_of_tiles(board: Bitboard) -> u32 {
    Board::from(board).grid().as_flattened().iter().sum()
}

fn in_a_snake(board: Bitboard, rng: &mut GameRng) -> Bitboard {
    let mut exponents = board.exponents();
    exponents.sort_unstable();
    let snake = SNAKES[rng.below(SNAKES.len() as u32) as usize];
    let placed = snake.into_iter().zip(exponents.into_iter().rev());
    Bitboard(placed.map(|(cell, exponent)| u64::from(exponent) << (4 * cell)).sum())
}
