//! The values of the four moves, and what they mean.

use tfe::Direction;

/// What a value counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// Points of the game's score.
    Points,
    /// Moves until the game ends.
    Moves,
    /// A chance from 0 to 1. Good moves may differ in the last digits only, so show them all.
    Probability,
    /// A scale of the rater's own.
    Other,
}

/// How the judge reads a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scale {
    /// The chance of a table's target under perfect play.
    #[cfg_attr(not(feature = "tables"), expect(dead_code))]
    PerfectChance,
    /// The expert's chance of lasting, in which a loss counts less the later it comes.
    Safety,
    /// How orderly a board is, from 0 to 1.
    Order,
    /// Any other, which only ranks the moves of one board.
    Own,
}

/// Where values come from and how to read them. Values of different meanings do not compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Meaning {
    /// What found them, in a word or two, such as `search`.
    pub source: &'static str,
    /// What they count.
    pub unit: Unit,
    /// The same for people, as words that can follow "the value is".
    pub text: &'static str,
    pub(crate) scale: Scale,
}

impl Meaning {
    /// A meaning from its parts.
    pub const fn new(source: &'static str, unit: Unit, text: &'static str) -> Self {
        Self { source, unit, text, scale: Scale::Own }
    }

    pub(crate) const fn on(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }
}

/// A [`Rater`](crate::Rater)'s view of one board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// In the order of [`Direction::ALL`]; higher is better. An illegal move has `None`, and so may
    /// a legal one that the rater knows nothing of.
    pub values: [Option<f32>; 4],
    /// What these values mean. The next rating may have another meaning.
    pub meaning: Meaning,
}

impl Rating {
    /// A rating from its parts.
    pub const fn new(values: [Option<f32>; 4], meaning: Meaning) -> Self {
        Self { values, meaning }
    }

    /// The move with the highest value, and the first in [`Direction::ALL`] among equals.
    /// Any number beats one that is not a number.
    pub fn best(&self) -> Option<Direction> {
        let mut best: Option<(Direction, f32)> = None;
        for (direction, value) in Direction::ALL.into_iter().zip(self.values) {
            if let Some(value) = value
                && best.is_none_or(|(_, highest)| {
                    value > highest || highest.is_nan() && !value.is_nan()
                })
            {
                best = Some((direction, value));
            }
        }
        best.map(|(direction, _)| direction)
    }
}
