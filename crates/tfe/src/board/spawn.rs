//! New tiles: where they can appear, and how one draw decides.

use std::fmt;

use crate::board::nibbles::{self, ONES};

/// The chance that a new tile is a 4. The default is the original game's 0.1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FourChance {
    probability: f64,
    /// A 16-bit draw below this makes a 4.
    pub(crate) threshold: u32,
}

impl FourChance {
    /// One tile in ten.
    pub const STANDARD: Self = Self::rounded(0.1);

    /// A chance from 0 to 1. Games play it rounded to the nearest 1/65,536.
    pub fn new(probability: f64) -> Result<Self, FourChanceError> {
        if (0.0..=1.0).contains(&probability) {
            Ok(Self::rounded(probability.abs()))
        } else {
            Err(FourChanceError)
        }
    }

    const fn rounded(probability: f64) -> Self {
        Self { probability, threshold: (probability * 65536.0 + 0.5) as u32 }
    }

    /// The chance as it was given.
    #[inline]
    pub const fn probability(self) -> f64 {
        self.probability
    }

    /// The exponent of the tile that the low half of `draw` makes.
    #[inline]
    pub(crate) const fn exponent(self, draw: u32) -> u8 {
        1 + (draw & 0xFFFF < self.threshold) as u8
    }

    /// The new tile alone, in one of the `empties` that the high half of `draw` picks.
    #[inline]
    pub(crate) const fn tile_among(self, empties: u64, draw: u32) -> u64 {
        let cell = if empties == ONES {
            1 << nibbles::shift_of((draw >> 28) as usize)
        } else {
            nibbles::pick_marked(empties, (draw >> 16) as u16)
        };
        cell << (self.exponent(draw) - 1)
    }

    /// Each tile that can appear among the `empties`, with its probability, in reading order.
    #[inline]
    pub(crate) fn tiles_among(self, empties: u64) -> impl Iterator<Item = (u64, f64)> {
        let count = f64::from(empties.count_ones());
        let (two, four) = ((1.0 - self.probability) / count, self.probability / count);
        (0..16)
            .map(move |cell| empties & 1 << nibbles::shift_of(cell))
            .filter(|&cell| cell != 0)
            .flat_map(move |cell| [(cell, two), (cell << 1, four)])
            .filter(|&(_, probability)| probability > 0.0)
    }
}

impl Default for FourChance {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// A chance that is not a number from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FourChanceError;

impl fmt::Display for FourChanceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the chance of a 4 must be a number from 0 to 1, such as 0.1")
    }
}

impl std::error::Error for FourChanceError {}

/// One way in which a new tile can appear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawn<B> {
    /// The board with the tile on it.
    pub board: B,
    /// The tile's cell, from 0 to 15 in reading order.
    pub cell: usize,
    /// 1 for a 2, and 2 for a 4.
    pub exponent: u8,
    /// The chance of this cell and this tile.
    pub probability: f64,
}

impl<B> Spawn<B> {
    #[inline]
    pub(crate) fn new(board: B, tile: u64, probability: f64) -> Self {
        let cell = tile.leading_zeros() as usize / 4;
        Self { board, cell, exponent: (tile >> nibbles::shift_of(cell)) as u8, probability }
    }
}
