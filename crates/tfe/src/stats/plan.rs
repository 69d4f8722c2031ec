//! Which games a run consists of.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::FourChance;

/// Everything that decides a run's games. Equal plans give equal digests.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The strategy's name in summaries and records.
    pub strategy: String,
    /// The seed that all games share.
    pub seed: u64,
    /// The chance that a new tile is a 4.
    #[serde(serialize_with = "as_probability")]
    pub four_chance: FourChance,
    /// The games of the whole run, numbered from 0.
    pub count: u64,
    /// The slice of them to play.
    pub shard: Shard,
}

fn as_probability<S: Serializer>(chance: &FourChance, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(chance.probability())
}

impl Plan {
    /// The indices of the games to play.
    pub fn games(&self) -> Range<u64> {
        self.shard.slice_of(self.count)
    }
}

/// One of several equal slices of a run, written `I/N` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    total: u32,
}

impl Shard {
    /// The whole run, `1/1`.
    pub const WHOLE: Self = Self { number: 1, total: 1 };

    /// Slice `number` of `total`.
    pub fn new(number: u32, total: u32) -> Result<Self, ShardError> {
        if (1..=total).contains(&number) { Ok(Self { number, total }) } else { Err(ShardError) }
    }

    /// Which slice this is, from 1.
    pub const fn number(self) -> u32 {
        self.number
    }

    /// How many slices there are.
    pub const fn total(self) -> u32 {
        self.total
    }

    /// The indices of its games in a run of `count`.
    pub fn slice_of(self, count: u64) -> Range<u64> {
        let boundary = |slices: u32| {
            (u128::from(count) * u128::from(slices)).div_ceil(self.total.into()) as u64
        };
        boundary(self.number - 1)..boundary(self.number)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.total)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (number, total) = text.split_once('/').ok_or(ShardError)?;
        let parse = |part: &str| part.trim().parse().map_err(|_| ShardError);
        Self::new(parse(number)?, parse(total)?)
    }
}

impl Serialize for Shard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Shard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// Numbers or text that name no shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N with I from 1 to N, such as 2/8")]
#[non_exhaustive]
pub struct ShardError;
