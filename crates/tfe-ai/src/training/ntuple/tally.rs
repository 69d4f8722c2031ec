//! Totals of training games.

use crate::models::ntuple::history::{History, Point};

/// No game can score a twentieth of this.
const ABSURD_ERROR: f32 = 1e8;

#[derive(Default)]
pub(super) struct Tally {
    pub games: u64,
    pub moves: u64,
    score: u64,
    /// Games by the exponent of their largest tile.
    by_largest: [u64; 16],
    pub exploded: bool,
}

impl Tally {
    #[inline(always)]
    pub fn note_error(&mut self, error: f32) {
        self.exploded |= !(0.0..ABSURD_ERROR).contains(&error.abs());
    }

    pub fn add_game(&mut self, score: u64, largest_tile: u32) {
        self.games += 1;
        self.score += score;
        self.by_largest[largest_tile.ilog2() as usize] += 1;
    }

    pub fn absorb(&mut self, other: &Self) {
        self.games += other.games;
        self.score += other.score;
        self.by_largest.iter_mut().zip(other.by_largest).for_each(|(mine, theirs)| *mine += theirs);
    }

    /// These games as the next point of `history`'s curve.
    pub fn point(&self, history: &History) -> Point {
        let share = |exponent: usize| {
            self.by_largest[exponent..].iter().sum::<u64>() as f64 / self.games as f64
        };
        let reached = (9..16).map(|exponent| (1 << exponent, share(exponent)));
        Point {
            games: history.games,
            moves: history.moves,
            seconds: history.seconds,
            sample: self.games,
            mean: self.score as f64 / self.games as f64,
            reached: reached.filter(|&(_, share)| share > 0.0).collect(),
        }
    }
}
